#include "system/file_lock.h"

#include <sys/file.h>

#include <thread>

#include "system/stopwatch.h"

namespace petri {

FileLock::FileLock(const std::filesystem::path& file, double patience) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  file_.reset(std::fopen(file.c_str(), "ae"));
  for (const Stopwatch waited; file_ && flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0;) {
    if (waited.seconds() >= patience) file_.reset();
    if (file_) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace petri
