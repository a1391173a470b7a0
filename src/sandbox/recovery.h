#pragma once

#include <filesystem>
#include <future>

#include "sandbox/history.h"
#include "system/files.h"

namespace petri::sandbox {

/// Keeps one window's unsaved work in a file, for the next to find after a crash. Each window locks a
/// numbered slot of the folder, so a file whose slot is free was left behind.
class Recovery {
 public:
  /// Takes a slot, one with work left in it if there is any and `adopt` is set. Without a usable folder it
  /// has none, and keep() says so.
  Recovery(std::filesystem::path folder, bool adopt);

  /// Whether some slot held work left behind, adopted or not.
  bool found_work() const { return found_work_; }
  /// The adopted work. A damaged file is set aside, and InputError says where.
  std::optional<Recipe> adopted() const;
  /// Moves to a free slot, so that adopted work which could not be used is still there next time.
  void leave() { *this = Recovery(folder_, false); }

  /// Starts writing in the background, then throws whatever made the write before it fail.
  void keep(Recipe recipe);
  void forget();
  bool busy() const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path file_;
  OpenFile lock_;
  bool found_work_ = false;
  std::future<void> writing_;
};

}  // namespace petri::sandbox
