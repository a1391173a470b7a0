// How the built-in computer players choose a move.
//
// A move is any set of dead cells, so there are far too many moves to list, and Life is too chaotic for a
// formula to judge a position. The players therefore propose moves at random and judge each with a rollout:
// place the pieces on a copy of the board, run Life to the end of the match (at most 256 generations, and
// with an income at most three rounds), and count the player's lead in points. A rollout on a small board
// takes microseconds (rollouts.h). A large board is cut into windows, called arenas, that are searched one at
// a time (arena.h).
//
// The levels differ in what they propose, and in what they assume of the rival:
//
// - easy (library_levels.cpp) drops library patterns at random legal places, with no rollouts.
// - medium (library_levels.cpp) is greedy. It tries a batch of such drops, keeps the drop that gains the most
//   per piece, and repeats until the round's pieces or its rollouts are spent. It assumes that the rival
//   passes.
// - hard (hard_level.cpp) first breeds growers, which are shapes of a few cells that become large under this
//   match's rule (growers.h). It then hill-climbs: it adds, moves or removes one shape or cell, and keeps the
//   change if, against eight guesses at the rival's hidden move, it gains more than the price of the pieces
//   that it adds. That price falls until the pieces are spent. The guesses are replaced in turn, so that the
//   move does not come to depend on any one guess.
// - expert (expert_level.cpp) does not guess at random. It searches from the rival's seat to find the moves
//   that the rival might choose, and then for the best reply to those.
//
// The rungs of the ladder are mostly the same searches with fewer rollouts, and baselines.cpp has simple
// plans that test a game's balance. Effort is counted in rollouts and not in seconds, so a seed gives the
// same move on every machine unless the move time runs out.
//
// To add a player, write a function from a PlayerView to a Move (levels.h), and list it in `levels` below.

#include "game/bots/players.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/bots/exec_player.h"
#include "game/bots/levels.h"
#include "game/match/match_setup.h"

namespace petri {
namespace {

constexpr int medium_effort = 300;
constexpr int hard_effort = 10'000;
constexpr int expert_effort = 400'000;
/// A slow machine cuts the expert's search short, so that nobody waits longer.
constexpr double expert_seconds = 2;

struct Level {
  std::string_view name;
  Move (*choose)(const PlayerView&, bots::SearchContext&, int effort);
  int effort = 0;
  std::optional<int> rating;  // Measured by self-play (docs/balance.md).
};

constexpr auto levels = std::to_array<Level>({
    {"easy", bots::easy_move, 0, 600},
    {"medium", bots::medium_move, medium_effort, 1240},
    {"hard", bots::hard_move, hard_effort, 1760},
    {"expert", bots::expert_move, expert_effort, 2120},
    {"rung1", bots::easy_move, 0, 600},
    {"rung2", bots::medium_move, 5, 800},
    {"rung3", bots::medium_move, 16, 1030},
    {"rung4", bots::medium_move, medium_effort, 1240},
    {"rung5", bots::hoverer_move, 5, 1410},
    {"rung6", bots::hoverer_move, 16, 1510},
    {"rung7", bots::hard_move, 2'500, 1680},
    {"rung8", bots::expert_move, 8'000, 1880},
    {"rung9", bots::expert_move, 32'000, 2020},
    {"rung10", bots::expert_move, expert_effort, 2120},
    {"loner", bots::loner_move, expert_effort},
    {"hoverer", bots::hoverer_move, 30},
    {"camper", bots::camper_move, 300},
    {"rusher", bots::rusher_move, hard_effort},
    {"hoarder", bots::hoarder_move, hard_effort},
});

const Level* find_level(std::string_view spec) {
  const auto* const found = std::ranges::find(levels, folded(spec), &Level::name);
  return found == levels.end() ? nullptr : found;
}

class BuiltInPlayer final : public Player {
 public:
  BuiltInPlayer(const Level& level, const BotOptions& options) : level_(level), options_(options) {}

  Answer choose(const PlayerView& view, const std::stop_token& stop) override {
    const std::uint64_t seed = options_.seed ? *options_.seed : secret_seed();
    const double seconds = level_.choose == bots::expert_move
                               ? std::min(options_.move_seconds, expert_seconds)
                               : options_.move_seconds;
    bots::SearchContext context(scramble(scramble(seed) + 2 * view.round + index_of(view.seat)), seconds,
                                stop);
    return level_.choose(view, context, level_.effort);
  }

 private:
  Level level_;
  BotOptions options_;
};

}  // namespace

std::optional<int> rating_of(std::string_view player) {
  const Level* const level = find_level(player);
  return level ? level->rating : std::nullopt;
}

void validate_player(std::string_view spec) {
  if (spec.starts_with(program_prefix)) {
    if (folded(spec) == program_prefix)
      throw InputError("exec: needs a command, as in 'exec:python3 my_bot.py'");
  } else if (!find_level(spec)) {
    throw InputError(
        fmt::format("{} is not a player; use easy, medium, hard, expert or exec:COMMAND, or rung1 to rung{}",
                    in_quotes(spec), ladder.size()));
  }
}

std::unique_ptr<Player> make_player(std::string_view spec, const BotOptions& options) {
  validate_player(spec);
  if (const Level* level = find_level(spec)) return std::make_unique<BuiltInPlayer>(*level, options);
  return std::make_unique<bots::ExecPlayer>(std::string(spec.substr(program_prefix.size())),
                                            options.move_seconds);
}

}  // namespace petri
