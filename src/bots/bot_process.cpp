#include "bots/bot_process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include "bots/guardian.h"
#include "life/error.h"

namespace petri::bots {
namespace {

MachineError cannot_start() {
  return MachineError(fmt::format("cannot start a bot: {}; close some programs and try again",
                                  std::generic_category().message(errno)));
}

}  // namespace

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw cannot_start();
  reading = Descriptor(ends[0]);
  writing = Descriptor(ends[1]);
}

BotProcess::BotProcess(const std::string& command) {
  // The guardian keeps every signal blocked, so it runs none of Petri's handlers and outlives a Ctrl+C.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  guardian_ = fork();
  if (guardian_ == 0) {
    become_guardian(command.c_str(), input_.reading.number(), output_.writing.number(),
                    lifeline_.reading.number());
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (guardian_ < 0) throw cannot_start();
  // The reading ends of the other two stay open here, which is what rules out SIGPIPE.
  output_.writing = Descriptor();
  for (const int end : {input(), output()}) fcntl(end, F_SETFL, O_NONBLOCK);
}

BotProcess::~BotProcess() {
  input_.writing = Descriptor();
  wait();
}

int BotProcess::kill() {
  [[maybe_unused]] const ssize_t written = write(lifeline_.writing.number(), "!", 1);
  return wait();
}

int BotProcess::wait() {
  lifeline_.writing = Descriptor();
  int status = 0;
  if (guardian_ < 0) return -1;
  while (waitpid(guardian_, &status, 0) < 0 && errno == EINTR) continue;
  guardian_ = -1;
  return WIFEXITED(status) && WEXITSTATUS(status) != status_still_running ? WEXITSTATUS(status) : -1;
}

}  // namespace petri::bots
