#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "system/descriptor.h"

namespace petri {

Descriptor open_for_reading(const std::filesystem::path& path) {
  return Descriptor(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

std::optional<std::size_t> size_of_file(const Descriptor& file) {
  struct stat status{};
  if (fstat(file.number(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

bool make_private_folder(const std::filesystem::path& folder) {
  const auto make = [&] { return mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST; };
  return make() ||
         (errno == ENOENT && folder.has_parent_path() && make_private_folder(folder.parent_path()) && make());
}

Descriptor open_for_locking(const std::filesystem::path& path) {
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
}

bool try_to_lock(const Descriptor& file) {
  return flock(file.number(), LOCK_EX | LOCK_NB) == 0;
}

}  // namespace petri
