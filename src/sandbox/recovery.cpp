#include "sandbox/recovery.h"

#include <fmt/format.h>
#include <sys/file.h>

#include <utility>

#include "sandbox/recipe_file.h"
#include "system/files.h"

namespace petri::sandbox {

namespace fs = std::filesystem;

Recovery::Recovery(fs::path folder, bool adopt) : folder_(std::move(folder)) {
  constexpr int slots = 64;
  std::error_code error;
  fs::create_directories(folder_, error);
  bool adopted = false;
  for (int slot = 1; slot <= slots; ++slot) {
    const fs::path file = folder_ / fmt::format("{}.cbor", slot);
    const bool used = fs::exists(file, error);
    if (!used && lock_) continue;
    OpenFile lock(std::fopen((folder_ / fmt::format("{}.lock", slot)).c_str(), "we"));
    if (!lock || flock(fileno(lock.get()), LOCK_EX | LOCK_NB) != 0) continue;
    found_work_ |= used;
    if (used && (!adopt || adopted)) continue;
    adopted = used;
    lock_ = std::move(lock);
    file_ = file;
  }
}

std::optional<Recipe> Recovery::adopted() const {
  std::error_code error;
  if (!lock_ || !fs::exists(file_, error)) return std::nullopt;
  try {
    return decode_recipe(read_file(file_, std::size_t{8} << 30));
  } catch (const InputError& problem) {
    const fs::path aside = set_aside(file_);
    throw InputError(fmt::format("unsaved work could not be recovered: {}; it is now {:?}", problem.what(),
                                 aside.string()));
  }
}

void Recovery::keep(Recipe recipe) {
  if (!lock_) throw MachineError(fmt::format("cannot write in {:?}", folder_.string()));
  std::future<void> earlier = std::move(writing_);
  if (earlier.valid()) earlier.wait();
  writing_ = std::async(std::launch::async, [file = file_, recipe = std::move(recipe)] {
    write_user_file(file, encode_recipe(recipe));
  });
  if (earlier.valid()) earlier.get();
}

void Recovery::forget() {
  if (writing_.valid()) std::exchange(writing_, {}).wait();
  std::error_code error;
  if (lock_) fs::remove(file_, error);
}

bool Recovery::busy() const {
  return writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

}  // namespace petri::sandbox
