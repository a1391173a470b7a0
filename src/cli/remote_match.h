#pragma once

#include "cli/command.h"
#include "remote/exchange.h"

namespace petri::cli {

struct RemoteOptions {
  double move_seconds = 10;
  double wait_seconds = 600;
  std::optional<std::filesystem::path> record;
  bool json = false;
};

void declare_wait(Arguments& arguments, RemoteOptions& options);

/// Plays the exchange's own seat with its computer player, reports, and returns the exit code. However it
/// ends, the same command carries on with an unfinished match.
int play_remote_match(const std::shared_ptr<remote::Exchange>& exchange, const RemoteOptions& options,
                      const std::stop_token& interrupt);

}  // namespace petri::cli
