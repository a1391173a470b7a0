#pragma once

#include "sandbox/recovery/recovery.h"
#include "sandbox/sandbox.h"

namespace petri::sandbox {

/// Decides when a sandbox's unsaved work goes to its recovery file.
class Autosave {
 public:
  /// With `recover`, restore() will open any work that a crash left behind in `folder`.
  Autosave(Sandbox& sandbox, const std::filesystem::path& folder, bool recover);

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
  void write();
  void note_failure(const std::function<void()>& work);

  Sandbox& sandbox_;
  Recovery recovery_;
  SharedChange kept_change_;  // Null while there is no file.
  Generation kept_generation_ = 0;
  std::shared_ptr<const Description> kept_description_;
  SharedDraft kept_draft_;
  Stopwatch since_write_;
  double pause_seconds_ = 0;
  std::string failure_;  // Why the file is out of date; empty once a write succeeds.
};

}  // namespace petri::sandbox
