#include <fstream>

#include "game/checked_run.h"
#include "game/narration.h"
#include "game/playback.h"
#include "game/unfinished.h"
#include "impostor_engine.h"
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

TEST(CheckedRuns, ARightEnginePassesAndAWrongOneIsCaughtOnSmallAndHugeBoards) {
  for (const Coord side : {64, 4096}) {
    const Match match = revealed_acorn(side, 40);
    CheckedRun run(match);
    EXPECT_EQ(run.sampled(), side == 4096);
    Universe wrong = match.settings().universe;
    wrong.rule = parse_rule("B3/S234Majority");

    for (const Universe& actual : {wrong, match.settings().universe}) {
      ImpostorEngine engine(match.settings().universe, actual);
      run.begin(engine);
      while (engine.generation() < run.end()) run.approach(engine, 1000, 25);
      EXPECT_EQ(engine.generation(), 40u);
      EXPECT_EQ(run.differing_cells(engine) > 0, actual == wrong) << side;
    }
  }
}

TEST(Playbacks, EveryGenerationIsReachedInAnyOrderWithinAnyBudget) {
  std::mt19937_64 random(5);
  Match match(small_match(200, 5, 6));
  ReferenceEngine engine(match.settings().universe);
  std::array playbacks{Playback(match.settings()), Playback(match.settings(), 0)};
  std::map<Generation, Cells> boards;
  while (!match.result()) {
    for (const Seat seat : both_seats) match.submit(seat, random_move(match.view(seat), random));
    for (Playback& playback : playbacks) playback.add_round(match.reveal().placed, match.cells());
    run_round(match, engine, {},
              [&](Engine& seen) { boards[seen.generation()] = seen.read(Rect::everything()); });
  }
  ASSERT_EQ(boards.size(), 31u);
  for (const Playback& playback : playbacks) {
    playback.begin(engine);
    for (int seek = 0; seek < 100; ++seek) {
      const Generation goal = random() % boards.size();
      while (engine.generation() != goal) playback.approach(engine, goal, 1 + random() % 8);
      ASSERT_EQ(engine.read(Rect::everything()), boards[goal]) << goal;
    }
  }
}

TEST(UnfinishedMatchFiles, AreKeptFromTheFirstPieceToTheEnd) {
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch / "matches";
  const std::filesystem::path file = new_unfinished_file(folder);
  Match match(small_match());
  Record record = record_of(match, {});
  keep_unfinished(file, record);
  EXPECT_TRUE(find_unfinished(folder, 3).latest.empty());

  record.draft = {{-3, 0}};
  keep_unfinished(file, record);
  std::ofstream(folder / "cut.json") << "{\"format\": \"petri-m";
  const UnfinishedMatches found = find_unfinished(folder, 3);
  ASSERT_EQ(found.latest.size(), 1u);
  EXPECT_EQ(found.latest[0].record, record);
  EXPECT_THAT(found.notices, testing::ElementsAre(testing::HasSubstr("cut short")));
  EXPECT_TRUE(std::filesystem::exists(folder / "cut.json.damaged"));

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
  EXPECT_EQ(tell_lead(result.score, setup), "Bo %s leads 1,200 to 0");
  EXPECT_EQ(tell_reveal(revealed_acorn(64, 1), setup), "Ada {} placed 7 pieces and Bo %s placed nothing.");
}

}  // namespace
}  // namespace petri
