#pragma once

#include "cli/command.h"

namespace petri::cli {

std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_verify_command();
std::unique_ptr<Command> make_render_command();
std::unique_ptr<Command> make_match_command();
std::unique_ptr<Command> make_replay_command();
std::unique_ptr<Command> make_identify_command();
std::unique_ptr<Command> make_search_command();
std::unique_ptr<Command> make_bench_command();
std::unique_ptr<Command> make_info_command();

/// Every command that needs no display, in the order that --help lists them.
std::vector<std::unique_ptr<Command>> headless_commands();

}  // namespace petri::cli
