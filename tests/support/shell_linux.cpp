#include <sys/wait.h>

#include <cstdlib>

#include "support/shell.h"

namespace petri::test {

int run_script(const std::string& script) {
  const int status = std::system(script.c_str());
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::filesystem::path temporary_folder() {
  return std::filesystem::temp_directory_path();
}

}  // namespace petri::test
