#include "support/shell.h"

#include <fmt/format.h>

#include <random>

#include "system/files.h"

namespace petri::test {

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(PETRI_SOURCE_FOLDER) / relative;
}

ScratchFolder::ScratchFolder() {
  do {
    path_ = temporary_folder() / fmt::format("petri-test-{}", std::random_device()());
  } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Outcome run_shell(const std::string& command) {
  const ScratchFolder folder;
  const int status = run_script(
      fmt::format("({}\n) >{} 2>{}", command, shell_word(folder / "out"), shell_word(folder / "err")));
  return {status, read_file(folder / "out", SIZE_MAX), read_file(folder / "err", SIZE_MAX)};
}

std::string shell_word(const std::filesystem::path& path) {
  std::string word = "'";
  for (const char letter : path.generic_string().substr(path.root_name().string().size()))
    word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

}  // namespace petri::test
