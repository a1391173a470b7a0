#include <fstream>

#include "game/match/narration.h"
#include "game/match/unfinished.h"
#include "match_support.h"
#include "support/shell.h"

namespace petri {
namespace {

using namespace test;

Match revealed_acorn(Coord side, int generations) {
  Match match({{life_rule(Colouring::majority), Board::torus(side, side)}, 60, generations, 8});
  match.submit(Seat::first, acorn({-12, 20}).points());
  match.submit(Seat::second, {});
  return match;
}

TEST(UnfinishedMatchFiles, AreKeptFromTheFirstPieceToTheEnd) {
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch / "matches";
  const std::filesystem::path file = new_unfinished_file(folder);
  Match match(small_match());
  Record record = record_of(match, {});
  keep_unfinished(file, record);
  EXPECT_TRUE(find_unfinished(folder, 3).latest.empty());

  record.turn.draft = {{-3, 0}};
  keep_unfinished(file, record);
  std::ofstream(folder / "cut.json") << "{\"format\": \"petri-m";
  const UnfinishedMatches found = find_unfinished(folder, 3);
  ASSERT_EQ(found.latest.size(), 1u);
  EXPECT_EQ(found.latest[0].record, record);
  EXPECT_THAT(found.notices, testing::ElementsAre(testing::HasSubstr("cut short")));
  EXPECT_TRUE(std::filesystem::exists(folder / "cut.json.damaged"));

  std::ofstream(folder / "later.json") << R"({"format": "petri-match", "version": 4})";
  EXPECT_THAT(find_unfinished(folder, 3).notices, testing::ElementsAre(testing::HasSubstr("later version")));
  EXPECT_TRUE(std::filesystem::exists(folder / "later.json"));

  match.forfeit(Seat::first, "resigned");
  keep_unfinished(file, record_of(match, {}));
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST(Narration, NamesTheRightPlayer) {
  const MatchSetup setup{.contestants = {{{"Ada {}"}, {"Bo %s"}}}};
  const MatchResult result{Seat::second, {{0, 1200}}, 3, Ending::elimination};
  EXPECT_EQ(tell_winner(result, setup), "Bo %s wins");
  EXPECT_EQ(tell_score(result), "1,200 to 0 in round 3");
  EXPECT_EQ(tell_ending(result, setup), "Ada {} has neither pieces nor live cells.");
  EXPECT_EQ(tell_lead(result.score.players(), setup), "Bo %s leads 1,200 to 0");
  EXPECT_EQ(tell_reveal(revealed_acorn(64, 1).rounds().back(), setup),
            "Ada {} placed 7 pieces and Bo %s placed nothing.");
}

}  // namespace
}  // namespace petri
