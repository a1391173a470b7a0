#include <fmt/format.h>

#include "engines/reference/reference_engine.h"
#include "game/bots/levels.h"
#include "game/bots/playing.h"
#include "game/bots/rollouts.h"
#include "game/match/draft.h"

namespace petri::test {
namespace {

using Search = Move (*)(const PlayerView&, bots::SearchContext&, int effort);

/// The searches are called directly, because `expert` as a player stops after two seconds on a busy machine.
Move move_of(Search search, const PlayerView& view, int effort, std::uint64_t seed) {
  bots::SearchContext context(scramble(seed), unhurried.move_seconds, {});
  return search(view, context, effort);
}

int expert_wins_of_twenty(Search rival, int rival_effort) {
  const MatchSettings duel = preset_named("duel");
  ReferenceEngine engine(duel.universe);
  int wins = 0;
  for (int game = 0; game < 20; ++game) {
    const Seat seat = both_seats[game % 2];
    Match match(duel);
    while (!match.result()) {
      const std::uint64_t seed = 100 * game + 2 * match.round();
      match.submit(seat, move_of(bots::expert_move, match.view(seat), 30'000, seed));
      match.submit(other(seat), move_of(rival, match.view(other(seat)), rival_effort, seed + 1));
      match.finish_round(evolve_round(match, engine));
    }
    wins += match.result()->winner == seat;
  }
  return wins;
}

TEST(Expert, BeatsTheSameSearchThatAssumesAPass) {
  EXPECT_GE(expert_wins_of_twenty(bots::loner_move, 30'000), 14);
}

TEST(Expert, BeatsAPlayerWhoOnlyReadsTheForecast) {
  EXPECT_GE(expert_wins_of_twenty(bots::hoverer_move, 30), 17);
}

TEST(Expert, ASeedReproducesAMove) {
  const PlayerView view = Match(preset_named("harvest")).view(Seat::second);
  const Move move = move_of(bots::expert_move, view, 4000, 1);
  EXPECT_FALSE(move.empty());
  EXPECT_EQ(move_of(bots::expert_move, view, 4000, 1), move);
  EXPECT_NE(move_of(bots::expert_move, view, 4000, 2), move);
}

TEST(Hoverer, BeatsMediumAtHarvest) {
  EXPECT_GE(tally_of({preset_named("harvest"), {"hoverer", "medium"}, unhurried, true}, 4).wins[0], 3);
}

TEST(Ladder, EveryRungIsAPlayerRatedAboveTheOneBelow) {
  for (std::size_t rung = 2; rung <= ladder.size(); ++rung) {
    EXPECT_GT(rating_of(fmt::format("rung{}", rung)).value(),
              rating_of(fmt::format("rung{}", rung - 1)).value());
  }
  EXPECT_EQ(rating_of(fmt::format("rung{}", ladder.size())), rating_of("expert"));
}

TEST(Rollouts, GiveTheMarginsThatTheRulesGive) {
  // Odd and even corners, tied births, both kinds of edge, and a board too wide to share a vector.
  for (const char* universe : {"LifeMajority:T16,16", "B36/S23Majority:T18,19", "B36/S23Immigration:P22,17",
                               "OctagonMajority:T18,18", "OctagonMajority:P48,16", "B34/S34Majority:T48,21",
                               "LifeMajority:T50,16"}) {
    const MatchSettings settings{parse_universe(universe), 9, 19, 3, true, 9, 2};
    const Rect area = settings.universe.board.area();
    const PlayerView view{settings, Seat::second, 2, 19, Soup{area, 0.3, 5, true}.cells(), {9, 9}};
    const bots::Arena arena{settings.universe, view.cells, area, area};
    bots::SearchContext context(1, unhurried.move_seconds, {});
    const auto grown = [&](Move move) {
      while (move.size() < 9) {
        const Point cell = context.point_in(area);
        if (arena.is_free(cell) && std::ranges::count(move, cell) == 0) move.push_back(cell);
      }
      return move;
    };
    const Move move = grown({});
    std::vector<Move> rival_moves(11);
    std::ranges::generate(rival_moves, [&] { return grown({context.one_of(move)}); });

    std::vector<int> margins(rival_moves.size());
    bots::Rollouts(view, arena, settings.generations_per_round).margins(move, rival_moves, margins);
    ReferenceEngine engine(settings.universe);
    for (std::size_t index = 0; index < rival_moves.size(); ++index) {
      const Cells end = forecast(view, merge_moves(rival_moves[index], move).placed, engine);
      EXPECT_EQ(margins[index], lead_of(view.seat, points_of(end, settings))) << universe << ", " << index;
    }
  }
}

}  // namespace
}  // namespace petri::test
