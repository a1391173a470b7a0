#include "app/window.h"
#include "base/detachable_jobs.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "game/match/record.h"
#include "game/remote/move_text.h"
#include "system/machine.h"
#include "ui/sandbox/census_rows.h"

namespace petri {
namespace {

class WindowCommand final : public cli::Command {
 public:
  Help help() const override {
    return {"", "Run, watch and play Conway's Life. Without a command, Petri opens its window.",
            "petri --soup 16384x16384"};
  }

  void declare(cli::Arguments& arguments) override { input_.declare(arguments); }

  int run(const std::stop_token& interrupt) override {
    WindowRequest request{.engine = input_.engine(), .options = input_.engine_options(interrupt)};
    const std::string& file = input_.file();
    std::error_code ignored;
    if (ui::is_search_result_file(file)) {
      request.census = std::filesystem::absolute(file, ignored);
    } else if (remote::has_move_text(file)) {
      request.invitation = remote::read_moves(file, remote::exchange_folder());
    } else if (is_record_name(file) || remote::is_move_text_file(file)) {
      request.record = std::filesystem::absolute(file, ignored);
    } else if (input_.names_file() && file != "-") {
      // The window reads a file, so that progress and any refusal are seen even without a terminal.
      request.path = std::filesystem::absolute(file, ignored);
      request.open = [this](const Task& task) { return open_file(task); };
    } else if (input_.has_settings()) {
      request.open = [opened = std::make_shared<OpenedPattern>(input_.open({interrupt}))](const Task&) {
        return std::move(*opened);
      };
    }
    try {
      open_window(request, input_.device(), interrupt);
    } catch (const MachineError&) {
      // The window did not open, so report a bad file here.
      if (!request.path.empty() && !tried_file_) input_.open({interrupt});
      throw;
    }
    return exit_code_;
  }

 private:
  OpenedPattern open_file(const Task& task) {
    tried_file_ = true;
    try {
      return input_.open(task);
    } catch (const InputError& error) {
      print_notice(error.what());
      exit_code_ = cli::exit_code::bad_input;
      throw;
    }
  }

  cli::Input input_;
  bool tried_file_ = false;
  int exit_code_ = cli::exit_code::done;
};

void join_in_window(const std::shared_ptr<remote::Exchange>& exchange, const std::stop_token& interrupt) {
  open_window({.options = {.max_memory = default_memory_budget()}, .invitation = exchange}, {}, interrupt);
}

}  // namespace
}  // namespace petri

int main(int argc, char** argv) {
  auto commands = petri::cli::named_commands(petri::join_in_window);
  commands.push_back(std::make_unique<petri::WindowCommand>());
  return petri::exit_despite_detached_jobs(petri::cli::run_command_line(commands, argc, argv));
}
