#include "bots/players.h"

#include <fmt/format.h>

#include "bots/exec_player.h"
#include "bots/levels.h"
#include "game/match_setup.h"
#include "life/text.h"

namespace petri {
namespace {

using Level = Move (*)(const PlayerView&, bots::Thought&);

Level find_level(std::string_view spec) {
  const std::string name = folded(spec);
  return name == "easy"     ? bots::easy_move
         : name == "medium" ? bots::medium_move
         : name == "hard"   ? bots::hard_move
                            : nullptr;
}

class BuiltInPlayer final : public Player {
 public:
  BuiltInPlayer(Level level, const BotOptions& options) : level_(level), options_(options) {}

  Answer choose(const PlayerView& view, const std::stop_token& stop) override {
    bots::Thought thought(scramble(scramble(options_.seed) + 2 * view.round + index_of(view.seat)),
                          options_.move_seconds, stop);
    return level_(view, thought);
  }

 private:
  Level level_;
  BotOptions options_;
};

}  // namespace

void validate_player(std::string_view spec) {
  if (spec.starts_with(program_prefix)) {
    if (folded(spec) == program_prefix)
      throw InputError("exec: needs a command, as in 'exec:python3 my_bot.py'");
  } else if (!find_level(spec)) {
    throw InputError(
        fmt::format("{} is not a player; use easy, medium, hard or exec:COMMAND", in_quotes(spec)));
  }
}

std::unique_ptr<Player> make_player(std::string_view spec, const BotOptions& options) {
  validate_player(spec);
  if (const Level level = find_level(spec)) return std::make_unique<BuiltInPlayer>(level, options);
  return std::make_unique<bots::ExecPlayer>(std::string(spec.substr(program_prefix.size())),
                                            options.move_seconds);
}

}  // namespace petri
