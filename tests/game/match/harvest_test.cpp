#include "match_support.h"

namespace petri {
namespace {

using namespace test;

TEST(Harvest, BanksEveryRoundAndPaysAnIncome) {
  MatchSettings settings = small_match(4, 4, 3);
  settings.banked = true;
  settings.income = 3;
  settings.hill_bonus = 1;
  Match match(settings);
  play_round(match, block_at({-12, 0}), {});
  EXPECT_EQ(match.pieces(), (std::array{3, 7}));
  play_round(match, {}, block_at({0, 0}));
  EXPECT_EQ(match.view(Seat::first).banked, (Score{8, 8}));
  play_round(match, {}, {});
  EXPECT_THAT(match.standings(), testing::ElementsAre(Score{4, 0}, Score{8, 8}, Score{12, 16}));
  EXPECT_EQ(match.result(), (MatchResult{Seat::second, {12, 16}, 3, Ending::rounds}));
  EXPECT_EQ(replay_on_reference(parse_record(write_record(record_of(match, {})))).result(), match.result());
}

TEST(Harvest, RunsToItsLastRoundEvenWithNoPiecesLeft) {
  MatchSettings settings = small_match(4, 4, 3);
  settings.banked = true;
  Match match(settings);
  while (!match.result()) play_round(match, block_at({-12, 0}), block_at({8, 0}));
  EXPECT_EQ(match.result(), (MatchResult{std::nullopt, {12, 12}, 3, Ending::rounds}));
  EXPECT_EQ(replay_on_reference(record_of(match, {})).result(), match.result());
  settings.round_limit = 0;
  EXPECT_TRUE(refused_with([&] { validate(settings); }, "round limit"));
}

}  // namespace
}  // namespace petri
