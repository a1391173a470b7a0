#include <fmt/format.h>
#include <gmock/gmock.h>

#include "game/bots/playing.h"
#include "game/bots/protocol.h"
#include "support/samples.h"

namespace petri::test {
namespace {

using testing::HasSubstr;

TEST(Levels, PlayLegallyUnderAnySettings) {
  const std::vector<MatchSettings> all{
      {parse_universe("OctagonMajority:T40,20"), 30, 20, 2},
      {parse_universe("B2/SImmigration:P16,17"), 100'000, 1, 2},
      {parse_universe("B/SMajority:T16,16"), 9, 3, 0},
      {parse_universe("B345/S012345678Majority:T18,33"), 1, 100'000, 1},
      {parse_universe("OctagonImmigration:P4096,18"), 700, 4, 2},
      {parse_universe("B36/S23Majority:P18,17"), 100'000, 100'000, 2, true, 1000, 100},
      {parse_universe("OctagonMajority:T48,256"), 1, 1, 2, true, 1},
  };
  for (const MatchSettings& settings : all) {
    for (const char* level : {"medium", "hard", "expert", "loner", "hoverer", "camper"}) {
      const Match match = play({settings, {level, "easy"}, {.move_seconds = 0.05}});
      EXPECT_EQ(match.result()->reason, "") << level << " under " << to_string(settings.universe);
    }
  }
}

TEST(Levels, UseManyPiecesOnTheLargestBoard) {
  const MatchSettings settings{parse_universe("LifeMajority:T4096"), 100'000, 100'000, 2};
  const PlayerView view{
      settings, Seat::second, 2, 100'000, Soup{{-99, -99, 300, 300}, 0.1, 1, true}.cells(), {9, 100'000}};
  for (const char* level : {"easy", "medium", "hard"}) {
    const Move move = std::get<Move>(make_player(level, unhurried)->choose(view, {}));
    EXPECT_EQ(objection_to(move, view), std::nullopt) << level;
    EXPECT_GT(move.size(), 20'000U) << level;
  }
}

TEST(Levels, ASeedReproducesAMatch) {
  const Series series{
      {.pieces = 20, .round_limit = 2}, {"hard", "medium"}, {.seed = 7, .move_seconds = 1000}};
  const std::vector<Round> rounds = play(series).rounds();
  EXPECT_TRUE(play(series).rounds() == rounds);
  EXPECT_FALSE(play(series, 1).rounds() == rounds);
}

TEST(Levels, EachBeatsTheOneBelowAndHardBeatsTheScriptedPlans) {
  EXPECT_GE(tally_of({{}, {"medium", "easy"}, unhurried, true}, 10).wins[0], 8);
  EXPECT_EQ(tally_of({{}, {"hard", "medium"}, unhurried}, 1).wins[0], 1);
}

TEST(Levels, AStopCancelsTheSearch) {
  std::stop_source stopped;
  stopped.request_stop();
  for (const char* spec : {"easy", "medium", "hard", "expert", "exec:sort"}) {
    EXPECT_THROW(make_player(spec)->choose({.pieces = {60, 60}}, stopped.get_token()), Cancelled) << spec;
  }
}

TEST(Players, AnUnknownOneIsRefused) {
  for (const char* spec : {"", "master", "exec:", "exec:  ", "human"}) {
    EXPECT_THROW(make_player(spec), InputError) << spec;
  }
}

TEST(Series, TheIntervalIsWilsons) {
  const Tally::Share share = Tally{{80, 18}, 2}.first_share();
  EXPECT_DOUBLE_EQ(share.value, 0.81);
  EXPECT_NEAR(share.low, 0.7222, 1e-4);
  EXPECT_NEAR(share.high, 0.8749, 1e-4);
}

TEST(Series, AlternatingSeatsKeepsResultsByEntrant) {
  const Series series{{}, {"easy", "exec:exit"}, {}, true};
  EXPECT_EQ(play(series, 1).result()->winner, Seat::second);
  EXPECT_EQ(by_entrant(*play(series, 1).result(), series.swapped(1)).winner, Seat::first);
}

TEST(Series, AGameReportsProgressAtEachTurn) {
  const Series series{{.round_limit = 2}, {"easy", "easy"}};
  std::vector<double> shares;
  play_game(series, 0, *make_cpu_engine(series.settings.universe, {.threads = 1}),
            {{}, [&](double share) { shares.push_back(share); }});
  EXPECT_THAT(shares, testing::ElementsAre(0.0, 0.0, 0.5, 0.5));
}

TEST(Protocol, ATurnIsOneLineOfVersion1) {
  Cells cells{{-20, 3}, {-19, 3}};
  cells.set({7, 0}, second_player);
  EXPECT_EQ(bots::write_turn({{}, Seat::first, 2, 30, cells, {45, 52}}),
            R"({"protocol":1,"you":1,"round":2,"round_limit":8,"generation":30,"generations_per_round":30,)"
            R"("rule":"LifeMajority","board":{"x":-48,"y":-27,"width":96,"height":54,"wrap":true},)"
            R"("zone":{"x":-48,"y":-27,"width":96,"height":54},)"
            R"("pieces":[45,52],"cells":[[[-20,3],[-19,3]],[[7,0]]]})"
            "\n");
}

TEST(Protocol, AnswersAreReadAsLanguagesWriteThem) {
  for (const char* line : {R"({"place":[[-10,4]]})", "\xef\xbb\xbf{ \"place\" : [ [-10.0, 4e0] ] }\r",
                           R"({"note":{"a":[[[[1]]]]},"place":[[-10,4]]})"}) {
    EXPECT_EQ(std::get<Move>(bots::parse_answer(line)), (Move{{-10, 4}})) << line;
  }
  for (const std::string& line : std::vector<std::string>{
           "", "[]", "null", "{}", R"({"place":null})", R"({"place":[1,2]})", R"({"place":[[1]]})",
           R"({"place":[[1,2,3]]})", R"({"place":[[1.5,2]]})", R"({"place":[["1",2]]})",
           R"({"place":[[1,2,[3]]]})", R"({"place":[[1e999,2]]})", "\xff\xfe", std::string(1 << 20, '[')}) {
    EXPECT_TRUE(std::holds_alternative<Forfeit>(bots::parse_answer(line))) << line.substr(0, 40);
  }
}

}  // namespace
}  // namespace petri::test
