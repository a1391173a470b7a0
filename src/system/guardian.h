#pragma once

namespace petri {

/// The guardian's exit status if it had to kill the command.
inline constexpr int status_still_running = 255;

/// Makes a newly forked process run `command` in a shell, kill all that it started, and exit with its status.
/// The end comes when the shell exits, a second after `lifeline` closes, or at once on a byte from it. Every
/// signal must be blocked.
[[noreturn]] void become_guardian(const char* command, int input, int output, int lifeline);

}  // namespace petri
