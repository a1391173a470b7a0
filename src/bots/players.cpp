#include "bots/players.h"

#include <fmt/format.h>

#include <map>

#include "bots/exec_player.h"
#include "bots/levels.h"
#include "game/match_setup.h"
#include "life/text.h"

namespace petri {
namespace {

using Level = std::function<Move(const PlayerView&, bots::Thought&)>;

constexpr int hard_effort = 10'000;

Level trying(int rollouts) {
  return [rollouts](const PlayerView& view, bots::Thought& thought) {
    return bots::medium_move(view, thought, rollouts);
  };
}

Level climbing(int effort) {
  return [effort](const PlayerView& view, bots::Thought& thought) {
    return bots::hard_move(view, thought, effort);
  };
}

/// Hard's search, with every piece in the first round or in the last. A good game punishes both.
Level all_at_once(bool first) {
  return [first](const PlayerView& view, bots::Thought& thought) {
    const bool now = view.round == (first ? 1 : view.settings.round_limit);
    return bots::searched_move(view, thought, hard_effort, now ? view.own_pieces() : 0);
  };
}

Level find_level(std::string_view spec) {
  const std::map<std::string, Level> levels{{"easy", bots::easy_move},
                                            {"medium", trying(300)},
                                            {"hard", climbing(hard_effort)},
                                            {"rusher", all_at_once(true)},
                                            {"hoarder", all_at_once(false)},
                                            {"rung1", bots::easy_move},
                                            {"rung2", trying(1)},
                                            {"rung3", trying(5)},
                                            {"rung4", trying(12)},
                                            {"rung5", trying(28)},
                                            {"rung6", trying(300)},
                                            {"rung7", climbing(330)},
                                            {"rung8", climbing(900)}};
  const auto found = levels.find(folded(spec));
  return found == levels.end() ? nullptr : found->second;
}

class BuiltInPlayer final : public Player {
 public:
  BuiltInPlayer(Level level, const BotOptions& options) : level_(std::move(level)), options_(options) {}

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
        fmt::format("{} is not a player; use easy, medium, hard or exec:COMMAND, or rung1 to rung{}",
                    in_quotes(spec), ladder.size()));
  }
}

std::unique_ptr<Player> make_player(std::string_view spec, const BotOptions& options) {
  validate_player(spec);
  if (Level level = find_level(spec)) return std::make_unique<BuiltInPlayer>(std::move(level), options);
  return std::make_unique<bots::ExecPlayer>(std::string(spec.substr(program_prefix.size())),
                                            options.move_seconds);
}

}  // namespace petri
