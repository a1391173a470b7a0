#pragma once

#include <string>
#include <string_view>

#include "system/descriptor.h"

namespace petri {

// Exit statuses as a shell reports them.
inline constexpr int status_cannot_run = 126;
inline constexpr int status_not_found = 127;
inline constexpr int status_signalled = 128;  // Plus the signal's number.

/// A shell command under a guardian process, which ends all that the command started when the command
/// exits, when this object goes, or when Petri dies in any way.
class ChildProcess {
 public:
  /// Throws MachineError.
  explicit ChildProcess(const std::string& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Closes the command's input, and gives it a second to exit by itself.
  ~ChildProcess();

  /// Waits at most `seconds` for the command to read or print. Removes from `input` what it was given, and
  /// appends to `output` what it printed. Returns false once it has closed its output.
  bool exchange(std::string_view& input, std::string& output, double seconds);

  /// Ends everything at once. Returns the command's exit status as a shell reports it, or -1 if it was
  /// still running.
  int kill();

 private:
  struct Pipe {
    Pipe();

    Descriptor reading;
    Descriptor writing;
  };

  int wait();

  Pipe input_;
  Pipe output_;
  Pipe lifeline_;
  int guardian_ = -1;  // Its process number.
};

}  // namespace petri
