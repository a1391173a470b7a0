#include "game/learn/ladder.h"

#include <fmt/format.h>

#include "game/bots/players.h"
#include "learn_support.h"
#include "system/files.h"

namespace petri {
namespace {

using namespace test;

class Ladder : public WithSettings {
 protected:
  /// A match against that rung, with a seed of its own, which `loser` has resigned.
  Record resigned_by(Seat loser, std::size_t rung = 0) {
    MatchSetup setup = ladder_match(rung, *settings);
    setup.seed = ++matches;
    Match match(setup.settings);
    match.forfeit(loser, "resigned");
    return record_of(match, setup);
  }
  int points() const { return own_rating(*settings).points; }

  std::uint64_t matches = 0;
};

TEST(Elo, PaysMoreForBeatingAStrongerRival) {
  EXPECT_EQ(rating_after({1000, 20}, 1000, 1).points, 1016);
  EXPECT_EQ(rating_after({1000, 20}, 1000, 0.5).points, 1000);
  EXPECT_EQ(rating_after({1000, 20}, 1400, 1).points, 1029);
  EXPECT_EQ(rating_after({1000, 20}, 1400, 0).points, 997);
  EXPECT_EQ(rating_after({1000, 0}, 1000, 0).points, 968);
  EXPECT_EQ(rating_after({105, 0}, 100, 0).points, 100);
}

TEST(Elo, TheLevelsAreRatedAndPeopleAndProgramsAreNot) {
  for (const char* player : {"easy", "medium", "hard", "expert"}) EXPECT_TRUE(rating_of(player)) << player;
  for (const char* player : {"human", "remote", "exec:easy"}) EXPECT_FALSE(rating_of(player)) << player;
}

TEST_F(Ladder, AWinRaisesTheRatingOnceAndResigningLowersIt) {
  const Record won = resigned_by(Seat::second);
  const int expected = rating_after({}, *rating_of("rung1"), 1).points;
  EXPECT_EQ(rate_match(won, *settings), fmt::format("Rating {} (+{})", expected, expected - Rating{}.points));
  rate_match(resigned_by(Seat::first), *settings);
  const int after_loss = points();
  EXPECT_LT(after_loss, expected);

  relaunch();
  EXPECT_EQ(rate_match(parse_record(write_record(won)), *settings),
            "Not rated: this match was counted before.");
  EXPECT_EQ(points(), after_loss);
  EXPECT_EQ(own_rating(*settings).matches, 2);
}

TEST_F(Ladder, ThePersonMaySitInEitherSeatAndADrawCounts) {
  Record record = resigned_by(Seat::first, ladder.size() - 1);
  std::swap(record.setup.contestants[0], record.setup.contestants[1]);
  rate_match(record, *settings);
  const int after_win = points();
  EXPECT_GT(after_win, Rating{}.points);

  record = resigned_by(Seat::first, ladder.size() - 1);
  record.result->winner.reset();
  rate_match(record, *settings);
  EXPECT_GT(points(), after_win);
}

TEST_F(Ladder, OnlyAFairFinishedDuelAgainstTheComputerCounts) {
  const std::vector<std::pair<std::function<void(Record&)>, std::string>> spoilers{
      {[](Record& record) { record.rounds[0].hinted[0] = true; }, "Not rated: you took a hint."},
      {[](Record& record) { record.setup.retried = true; }, "Not rated: this was a retry."},
      {[](Record& record) { record.result.reset(); }, ""},
      {[](Record& record) { ++record.setup.settings.forecast_limit; }, ""},
      {[](Record& record) { record.setup.contestants[0].player = "hard"; }, ""},
      {[](Record& record) { record.setup.contestants[1].player = human_player; }, ""},
      {[](Record& record) { record.setup.contestants[1].player = remote_player; }, ""},
      {[](Record& record) { record.setup.contestants[1].player = "exec:true"; }, ""}};
  for (const auto& [spoil, news] : spoilers) {
    Record record = resigned_by(Seat::second);
    spoil(record);
    EXPECT_EQ(rate_match(record, *settings), news);
    EXPECT_FALSE(note_ladder_win(record, *settings));
  }
  EXPECT_FALSE(settings->unsaved());
}

TEST_F(Ladder, IsClimbedOneRungAtATime) {
  EXPECT_FALSE(note_ladder_win(resigned_by(Seat::first), *settings));
  EXPECT_FALSE(note_ladder_win(resigned_by(Seat::second, 1), *settings));
  for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
    EXPECT_TRUE(note_ladder_win(resigned_by(Seat::second, rung), *settings));
    EXPECT_FALSE(note_ladder_win(resigned_by(Seat::second, rung), *settings));
  }
  EXPECT_EQ(rungs_beaten(*settings), ladder.size());
}

TEST_F(Ladder, KeepsTheProgressOfRelease2) {
  Record unfinished_then = resigned_by(Seat::second);
  unfinished_then.setup.settings = preset_named("harvest");
  EXPECT_TRUE(note_ladder_win(unfinished_then, *settings));
  EXPECT_EQ(rate_match(unfinished_then, *settings), "");

  write_file(file, read_file(source_path("tests/game/learn/samples/all-solved-2.0.0.json"), 1 << 20));
  settings.emplace(file);
  EXPECT_EQ(rungs_beaten(*settings), 8U);
}

}  // namespace
}  // namespace petri
