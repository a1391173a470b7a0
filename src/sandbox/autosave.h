#pragma once

#include "sandbox/recovery/recovery.h"
#include "sandbox/sandbox.h"

namespace petri::sandbox {

/// Decides when a sandbox's unsaved work goes to its recovery file.
class Autosave {
 public:
  /// With `recover`, restore() will open any work that a crash left behind in `folder`.
  Autosave(Sandbox& sandbox, const std::filesystem::path& folder, bool recover);
  ~Autosave() { note_edits_at_risk(false); }

  /// Opens the work that a crash left behind, and returns whether there was any. Throws InputError if the
  /// recovery file is damaged.
  bool restore(const Task& task = {});
  /// Writes or removes the recovery file if that is due. Returns the seconds until the next call is needed,
  /// or nothing if all work is saved.
  std::optional<double> update();
  /// Brings the file up to date now. This is called after the window has closed, so a failure goes to
  /// standard error.
  void flush();

 private:
  std::optional<double> update_file();
  bool edited_since_write() const;
  void note_edits_at_risk(bool at_risk);
  void write();
  void note_failure(const std::function<void()>& work);

  Sandbox& sandbox_;
  Recovery recovery_;
  SharedChange kept_change_;  // Null while there is no file.
  Generation kept_generation_ = 0;
  std::shared_ptr<const Description> kept_description_;
  SharedDraft kept_draft_;
  bool edits_at_risk_ = false;  // The file lacks an edit.
  Stopwatch since_write_;
  double pause_seconds_ = 0;
  std::string failure_;  // Why the file is out of date; empty once a write succeeds.
};

}  // namespace petri::sandbox
