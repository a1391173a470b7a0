#pragma once

namespace petri {

// Exit statuses as a POSIX shell reports them.
inline constexpr int status_cannot_run = 126;
inline constexpr int status_not_found = 127;
inline constexpr int status_signalled = 128;  // Plus the signal's number.

/// The guardian's exit status if it had to kill the command.
inline constexpr int status_still_running = 255;

/// Makes a newly forked process run `command` in a shell, kill all that it started, and exit with its status.
/// The end comes when the shell exits, a second after `lifeline` closes, or at once on a byte from it. Every
/// signal must be blocked.
[[noreturn]] void become_guardian(const char* command, int input, int output, int lifeline);

}  // namespace petri
