#include "match_support.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri {
namespace {

using namespace test;

std::string sample_record(std::string_view from = {}, std::string_view to = {}) {
  std::string text = read_file(source_path("tests/game/match/samples/version-1.json"), 1 << 20);
  return text.replace(text.find(from), from.size(), to);
}

auto damage_is_named(std::string_view from, std::string_view to, const std::string& words) {
  return refused_with([&] { replay_on_reference(parse_record(sample_record(from, to))); }, words);
}

TEST(Records, VersionOneOpensWhole) {
  const Record record = parse_record(sample_record());
  EXPECT_EQ(record.setup, (MatchSetup{small_match(9, 4, 2), {{{"Ada"}, {"Zoë", "easy"}}}, 7, 100}));
  EXPECT_EQ(replay_on_reference(record).result(), (MatchResult{Seat::first, {{8, 3}}, 2, Ending::rounds}));
  EXPECT_THAT(write_record(record), testing::HasSubstr(R"("version": 3)"));
  EXPECT_EQ(parse_record(write_record(record)), record);
}

TEST(Records, VersionTwoOpensWhole) {
  const std::string text = read_file(source_path("tests/game/match/samples/version-2.json"), 1 << 20);
  const Record record = parse_record(text);
  MatchSettings settings = preset_named("harvest");
  settings.round_limit = 2;
  EXPECT_EQ(record.setup.settings, settings);
  EXPECT_EQ(replay_on_reference(record).result(), record.result);
  EXPECT_TRUE(record.rounds[0].hinted[0]);
  EXPECT_EQ(parse_record(write_record(record)), record);
}

TEST(Records, VersionThreeOpensWhole) {
  const std::string text = read_file(source_path("tests/game/match/samples/version-3.json"), 1 << 20);
  const Record record = parse_record(text);
  EXPECT_EQ(record.setup.settings.forecast_limit, 3);
  EXPECT_EQ(record.setup.clock_seconds, 45);
  EXPECT_EQ(record.turn.seconds_used, 12);
  EXPECT_EQ(record.turn.forecasts_used, 2);
  EXPECT_EQ(replay_on_reference(record).round(), 2);
  EXPECT_EQ(write_record(record), text);
}

TEST(Records, AnEditorsHabitsChangeNothing) {
  const Record clean = parse_record(sample_record());
  EXPECT_EQ(parse_record("\xEF\xBB\xBF" + sample_record(",\n", ",\r\n\r\n\t") + "\r\n"), clean);
  EXPECT_EQ(parse_record(sample_record("\"seed\"", "\"note\": [1], \"seed\"")), clean);
}

TEST(Records, DamageIsRefusedWithItsPlaceAndCause) {
  EXPECT_TRUE(damage_is_named("[5,0]", "[-5,0]", "round 1: player 2 placed a piece outside the zone"));
  EXPECT_TRUE(damage_is_named("[0,5]", "[-9,0]", "round 2: player 1 placed a piece on the live cell"));
  EXPECT_TRUE(damage_is_named("[0,5]", "[0,5],[9,5]", "round 2: player 1 placed too many"));
  EXPECT_TRUE(damage_is_named("[0,5]", "[0,5.5]", "round 2: player 1's entry in \"moves\" must be a list"));
  EXPECT_TRUE(damage_is_named("[0,5]", "[0,18446744073709551615]", "round 2: player 1's entry"));
  EXPECT_TRUE(damage_is_named("[[12,-5]]", "null", "round 2: player 2's move is missing"));
  EXPECT_TRUE(
      damage_is_named("[4,3]", "[4,9]", "round 1: the record's score is 4 to 9, but its moves give 4 to 3"));
  EXPECT_TRUE(
      damage_is_named("\"winner\":1", "\"winner\":2", "round 2: the record claims a win for player 2"));
  EXPECT_TRUE(
      damage_is_named("\"round_limit\":2", "\"round_limit\":1", "round 2: the match had already ended"));
  EXPECT_TRUE(damage_is_named("\"round_limit\":2", "\"round_limit\":3", "an unfinished match"));
  EXPECT_TRUE(damage_is_named("\"pieces\":9", "\"pieces\":0", "pieces per player"));
  EXPECT_TRUE(damage_is_named("\"pieces\":9,", "", "has no \"pieces\""));
  EXPECT_TRUE(damage_is_named("\"version\": 1", "\"version\": 4", "version 4"));
  EXPECT_TRUE(damage_is_named("\"seed\": 7", "\"seed\" 7", "line 5"));
  EXPECT_TRUE(damage_is_named("\"seed\": 7", "\"seed\": 1e999", "too large"));
  EXPECT_TRUE(damage_is_named("\"seed\": 7", "\"draft\": [[0,0]]", "nobody is to move"));
  EXPECT_TRUE(damage_is_named("petri-match", "other", "not a match record"));
  EXPECT_TRUE(refused_with([] { parse_record(std::string(1'000'000, '[')); }, "nested"));
}

TEST(Records, EveryTruncationIsRefused) {
  const std::string text = sample_record();
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_THROW(parse_record(text.substr(0, size)), InputError) << size;
  }
}

TEST(Records, ResumingKeepsAPendingMoveHiddenAndTheDraftWhole) {
  Match match(small_match());
  match.submit(Seat::first, block_at({-5, 0}));
  Record record = record_of(match, {.contestants = {{{"\"%s\n"}, {"bad \xFF byte"}}}});
  record.turn.draft = {{3, 3}};
  const Record saved = parse_record(write_record(record));
  EXPECT_EQ(saved.turn.draft, record.turn.draft);
  EXPECT_EQ(saved.setup.contestants[0].name, "\"%s\n");
  Match resumed = replay_on_reference(saved);
  EXPECT_EQ(resumed.view(Seat::second), Match(small_match()).view(Seat::second));
  resumed.submit(Seat::second, {});
  EXPECT_EQ(resumed.cells().points(), block_at({-5, 0}));
}

}  // namespace
}  // namespace petri
