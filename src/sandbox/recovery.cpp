#include "sandbox/recovery.h"

#include <fmt/format.h>

#include <utility>

#include "sandbox/recovery_file.h"
#include "system/files.h"

namespace petri::sandbox {

namespace fs = std::filesystem;

Recovery::Recovery(fs::path folder, bool adopt) : folder_(std::move(folder)) {
  take_slot(adopt);
}

void Recovery::take_slot(bool adopt) {
  constexpr int slots = 64;
  std::error_code error;
  const FileLock earlier = std::exchange(lock_, {});
  bool adopted = false;
  for (int slot = 1; slot <= slots; ++slot) {
    const fs::path file = folder_ / fmt::format("{}.cbor", slot);
    const bool used = fs::exists(file, error);
    if (!used && lock_) continue;
    FileLock lock(folder_ / fmt::format("{}.lock", slot));
    if (!lock) continue;
    found_work_ |= used;
    if (used && (!adopt || adopted)) continue;
    adopted = used;
    lock_ = std::move(lock);
    file_ = file;
  }
}

std::optional<SavedWork> Recovery::adopted() const {
  std::error_code error;
  if (!lock_ || !fs::exists(file_, error)) return std::nullopt;
  try {
    return decode_work(read_file(file_, std::size_t{8} << 30));
  } catch (const InputError& problem) {
    const fs::path aside = set_aside(file_);
    throw InputError(fmt::format("unsaved work could not be recovered: {}; it is now {:?}", problem.what(),
                                 aside.string()));
  }
}

void Recovery::keep(SavedWork work) {
  if (!lock_) throw MachineError(fmt::format("cannot write in {:?}", folder_.string()));
  writing_.start(
      [file = file_, kept = std::move(work)](const Task&) { write_user_file(file, encode_work(kept)); });
}

void Recovery::forget() {
  writing_.cancel();
  wait();
  check();
  std::error_code error;
  if (lock_) fs::remove(file_, error);
}

}  // namespace petri::sandbox
