#pragma once

#include "cli/command.h"
#include "game/remote/exchange.h"

namespace petri::cli {

struct RemoteOptions {
  std::optional<std::uint64_t> seed;  // Secret, unless the user chose one.
  double move_seconds = 10;
  double wait_seconds = 600;
  std::optional<std::filesystem::path> record;
  bool json = false;

  /// A computer player keeps to the match's clock too.
  double seconds_to_move(int clock_seconds) const {
    return clock_seconds == 0 ? move_seconds : std::min<double>(move_seconds, clock_seconds);
  }
};

void declare_wait(Arguments& arguments, RemoteOptions& options);

/// Plays this side of a remote match with its computer player, prints the report, and returns the exit code.
/// If the match is interrupted in any way, running the same command again resumes it.
int play_remote_match(const std::shared_ptr<remote::Exchange>& exchange, const RemoteOptions& options,
                      const std::stop_token& interrupt);

}  // namespace petri::cli
