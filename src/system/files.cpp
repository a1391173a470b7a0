#include "system/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <thread>

#include "life/error.h"
#include "system/stopwatch.h"

namespace petri {
namespace {

namespace fs = std::filesystem;

InputError over_size_limit(std::size_t max_bytes) {
  return InputError(fmt::format("it is over the limit of {} MiB", max_bytes >> 20));
}

/// Returns false, with errno set, if the folder is missing and cannot be made.
bool make_private_folder(const fs::path& folder) {
  const auto make = [&] { return mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST; };
  return make() ||
         (errno == ENOENT && folder.has_parent_path() && make_private_folder(folder.parent_path()) && make());
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

InputFile::InputFile(const fs::path& path, std::size_t max_bytes, std::size_t max_pipe_bytes)
    : file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat status{};
  if (!file_ || fstat(file_.number(), &status) != 0) throw InputError(std::strerror(errno));
  if (S_ISREG(status.st_mode)) size_ = status.st_size;
  max_bytes_ = size_ ? max_bytes : max_pipe_bytes;
  if (size_ > max_bytes_) throw over_size_limit(max_bytes_);
}

std::string_view InputFile::next_block() {
  std::size_t used = 0;
  while (file_ && used < block_.size()) {
    const ssize_t count = read(file_.number(), &block_[used], block_.size() - used);
    if (count < 0) throw InputError(std::strerror(errno));
    if (count == 0) file_ = Descriptor();  // A terminal would wait for more after its end.
    used += count;
  }
  done_ += used;
  if (done_ > max_bytes_) throw over_size_limit(max_bytes_);
  return {block_.data(), used};
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  try {
    InputFile file(path, max_bytes, max_bytes);
    std::string bytes;
    bytes.reserve(file.size().value_or(0));
    for (std::string_view block; !(block = file.next_block()).empty();) bytes += block;
    return bytes;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {:?}: {}", path.string(), error.what()));
  }
}

void write_user_file(const fs::path& path, std::string_view bytes) {
  if (!make_private_folder(path.parent_path())) {
    throw MachineError(fmt::format("cannot write {:?}: {}", path.string(), std::strerror(errno)));
  }
  write_file(path, bytes);
}

FileLock::FileLock(const fs::path& path, double patience) {
  make_private_folder(path.parent_path());
  file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  for (const Stopwatch waited; file_ && flock(file_.number(), LOCK_EX | LOCK_NB) != 0;) {
    if (waited.seconds() >= patience) file_ = Descriptor();
    if (file_) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

fs::path set_aside(const fs::path& file) {
  std::error_code error;
  fs::path aside = file.string() + ".damaged";
  for (int number = 2; fs::exists(aside, error); ++number) {
    aside = file.string() + ".damaged-" + std::to_string(number);
  }
  fs::rename(file, aside, error);
  return error ? file : aside;
}

}  // namespace petri
