#include "app/window.h"
#include "cli/commands.h"
#include "cli/input.h"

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
    if (input_.has_settings()) {
      OpenedPattern opened = input_.open(interrupt);
      request.pattern = std::move(opened.pattern);
      request.notices = std::move(opened.notices);
      if (input_.file() != "-" && opened.format != Format::apgcode) request.path = input_.file();
    }
    open_window(std::move(request), interrupt);
    return cli::exit_code::done;
  }

 private:
  cli::Input input_;
};

}  // namespace
}  // namespace petri

int main(int argc, char** argv) {
  auto commands = petri::cli::headless_commands();
  commands.push_back(std::make_unique<petri::WindowCommand>());
  return petri::cli::run_command_line(commands, argc, argv);
}
