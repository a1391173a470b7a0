#pragma once

#include "ui/kit/file_dialog.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// Asks what a PNG or a GIF should show and where it goes, then has the worker write it.
class ExportDialog {
 public:
  explicit ExportDialog(Session& session) : session_(session), files_(session.host.settings()) {}

  void show(bool animated);
  void draw();

 private:
  void draw_options();
  void write(const std::filesystem::path& path);

  Session& session_;
  FileDialog files_;
  bool open_ = false;
  bool animated_ = false;
  int area_ = 0;
  int size_ = 1;
  int frame_rate_ = 1;
  std::string typed_generations_ = "120";
  Generation generations_ = 0;
};

/// A file name, without an extension, for what is on the board.
std::string file_stem_for(const Status& status);

}  // namespace petri::ui
