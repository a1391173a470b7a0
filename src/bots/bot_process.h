#pragma once

#include <sys/types.h>

#include <string>

#include "bots/descriptor.h"

namespace petri::bots {

struct Pipe {
  /// Throws MachineError.
  Pipe();

  Descriptor reading;
  Descriptor writing;
};

/// A shell command under a guardian process, which ends all that the command started when the command
/// exits, when this object goes, or when Petri dies in any way.
class BotProcess {
 public:
  /// Throws MachineError.
  explicit BotProcess(const std::string& command);
  BotProcess(const BotProcess&) = delete;
  BotProcess& operator=(const BotProcess&) = delete;
  /// Closes the command's input, and gives it a second to exit by itself.
  ~BotProcess();

  /// Neither blocks, and writing never raises SIGPIPE.
  int input() const { return input_.writing.number(); }
  int output() const { return output_.reading.number(); }

  /// Ends everything at once. Returns the command's exit status as a shell reports it, or -1 if it was
  /// still running.
  int kill();

 private:
  int wait();

  Pipe input_;
  Pipe output_;
  Pipe lifeline_;
  pid_t guardian_ = -1;
};

}  // namespace petri::bots
