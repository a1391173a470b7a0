#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>

#include "system/descriptor.h"

namespace petri {
namespace {

HANDLE handle_of(const Descriptor& file) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(file.number()));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

Descriptor open_for_reading(const std::filesystem::path& path) {
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    errno = EISDIR;  // Windows would say that access is denied.
    return Descriptor();
  }
  return Descriptor(path == "-" ? _dup(0) : _wopen(path.c_str(), _O_RDONLY | _O_BINARY | _O_NOINHERIT));
}

std::optional<std::size_t> size_of_file(const Descriptor& file) {
  if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) return std::nullopt;
  return _filelengthi64(file.number());
}

// Folders inherit the privacy of the user's profile.
bool make_private_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  errno = error.default_error_condition().value();
  return !error;
}

Descriptor open_for_locking(const std::filesystem::path& path) {
  return Descriptor(_wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_NOINHERIT, _S_IREAD | _S_IWRITE));
}

bool try_to_lock(const Descriptor& file) {
  return LockFile(handle_of(file), 0, 0, 1, 0);
}

}  // namespace petri
