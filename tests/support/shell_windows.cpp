// The Windows tests run under Wine, which lets them use Linux's shell, and so bgolly.

#include <fmt/format.h>
#include <process.h>

#include <thread>

#include "support/shell.h"
#include "system/files.h"

namespace petri::test {

int run_script(const std::string& script) {
  const ScratchFolder folder;
  // Wine starts a Linux program but cannot wait for it, so the status comes back in a file.
  write_file(folder / "script",
             fmt::format("{0}\necho $? >{1}.part; mv {1}.part {1}\n", script, shell_word(folder / "status")));
  _spawnl(_P_NOWAIT, "/bin/sh", "sh", (folder / "script").generic_string().c_str(), nullptr);
  while (!std::filesystem::exists(folder / "status"))
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  return std::stoi(read_file(folder / "status", 100));
}

// Without a drive, it names the same folder on both sides.
std::filesystem::path temporary_folder() {
  return "/tmp";
}

}  // namespace petri::test
