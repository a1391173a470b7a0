#pragma once

#include "ui/sandbox/action.h"
#include "ui/sandbox/export_dialog.h"
#include "ui/sandbox/new_board_dialog.h"

namespace petri::ui {

/// The File menu and its questions: new, open, save, export, and unsaved work on the way out.
class FileMenu {
 public:
  explicit FileMenu(Session& session);

  Actions menu();
  void draw_dialogs();
  void open(const std::filesystem::path& path);
  bool may_close();

 private:
  void choose(FileRequest::Kind kind);
  void save_here();
  void save(const std::filesystem::path& path, bool despite_losses);
  void draw_losses();
  void draw_closing();
  void draw_description();

  Session& session_;
  NewBoardDialog new_board_;
  ExportDialog export_;
  FileDialog files_;
  FileRequest::Kind choosing_ = FileRequest::Kind::open;
  std::filesystem::path saved_path_;
  bool describing_ = false;

  bool warning_of_losses_ = false;
  std::filesystem::path lossy_path_;
  std::vector<std::string> losses_;

  bool asking_to_close_ = false;
  bool close_once_saved_ = false;
  bool leaving_ = false;
};

/// The name of the board's file, or else of its pattern; empty if it has neither.
std::string title_of(const Status& status);

}  // namespace petri::ui
