#pragma once

#include "system/files.h"

namespace petri {

/// Keeps other copies of Petri away from something, until it is destroyed or the program ends.
class FileLock {
 public:
  FileLock() = default;
  /// Makes `file`, in one of Petri's own folders, if it is missing. Gives up after `patience` seconds.
  explicit FileLock(const std::filesystem::path& file, double patience = 0);

  /// False if another holds the lock, or the file cannot be made.
  explicit operator bool() const { return file_ != nullptr; }

 private:
  OpenFile file_;
};

}  // namespace petri
