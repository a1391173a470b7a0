#pragma once

#include <filesystem>
#include <string>

namespace petri::test {

/// A path in the repository.
std::filesystem::path source_path(const std::string& relative);

/// A fresh folder, removed with all that it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int exit_code = 0;
  std::string output;
  std::string errors;
};

Outcome run_shell(const std::string& command);
/// What those need of each system: the exit status of a script for /bin/sh, and a folder that it can see.
int run_script(const std::string& script);
std::filesystem::path temporary_folder();

/// A path as one word for the shell.
std::string shell_word(const std::filesystem::path& path);

}  // namespace petri::test
