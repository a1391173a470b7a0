#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "bots/protocol.h"
#include "bots/series.h"
#include "engines/cpu/cpu_engine.h"
#include "support/samples.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri::test {
namespace {

using testing::HasSubstr;

Match play(const Series& series, std::size_t game = 0) {
  return play_game(series, game, *make_cpu_engine(series.settings.universe, {.threads = 1}));
}

Tally tally_of(const Series& series, std::size_t games) {
  Tally tally;
  for (std::size_t game = 0; game < games; ++game) {
    const MatchResult result = by_entrant(*play(series, game).result(), series.swapped(game));
    EXPECT_EQ(result.reason, "");
    tally.add(result);
  }
  return tally;
}

std::string example_bot(const std::string& flags = "") {
  return fmt::format("exec:python3 {} {}", shell_word(source_path("examples/r_pentomino_bot.py")), flags);
}

TEST(Levels, PlayLegallyUnderAnySettings) {
  const std::vector<MatchSettings> all{
      {parse_universe("OctagonMajority:T40,20"), 30, 20, 2},
      {parse_universe("B2/SImmigration:P16,17"), 100'000, 1, 2},
      {parse_universe("B/SMajority:T16,16"), 9, 3, 0},
      {parse_universe("B345/S012345678Majority:T18,33"), 1, 100'000, 1},
      {parse_universe("OctagonImmigration:P4096,18"), 700, 4, 2},
  };
  for (const MatchSettings& settings : all) {
    for (const char* level : {"medium", "hard"}) {
      const Match match = play({settings, {level, "easy"}, {.move_seconds = 0.1}});
      EXPECT_EQ(match.result()->reason, "") << level << " under " << to_string(settings.universe);
    }
  }
}

TEST(Levels, UseManyPiecesOnTheLargestBoard) {
  const MatchSettings settings{parse_universe("LifeMajority:T4096"), 100'000, 100'000, 2};
  const PlayerView view{
      settings, Seat::second, 2, 100'000, Soup{{-99, -99, 300, 300}, 0.1, 1, true}.cells(), {9, 100'000}};
  for (const char* level : {"easy", "medium", "hard"}) {
    const Move move = std::get<Move>(make_player(level, {.move_seconds = 1000})->choose(view, {}));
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
  const BotOptions unhurried{.move_seconds = 1000};
  EXPECT_GE(tally_of({{}, {"medium", "easy"}, unhurried, true}, 10).wins[0], 8);
  for (const std::string& weaker : {std::string("medium"), example_bot(), example_bot("--hoard")}) {
    EXPECT_EQ(tally_of({{}, {"hard", weaker}, unhurried}, 1).wins[0], 1) << weaker;
  }
}

TEST(Levels, AStopCancelsTheSearch) {
  std::stop_source stopped;
  stopped.request_stop();
  for (const char* spec : {"easy", "medium", "hard", "exec:cat >/dev/null"}) {
    EXPECT_THROW(make_player(spec)->choose({.pieces = {60, 60}}, stopped.get_token()), Cancelled) << spec;
  }
}

TEST(Players, AnUnknownOneIsRefused) {
  for (const char* spec : {"", "expert", "exec:", "exec:  ", "human"}) {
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
  const Series series{{}, {"easy", "exec:true"}, {}, true};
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

std::string answering(const std::string& line) {
  return fmt::format("while read turn; do echo '{}'; done", line);
}

TEST(ExecPlayer, ForfeitsWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"exit 3", "exited with status 3"},
      {"no-such-petri-bot 2>/dev/null", "command not found"},
      {"kill -SEGV $$", "signal 11"},
      {"sleep 100 & exit 4", "exited with status 4"},
      {"exec >&-; sleep 100", "closed its output"},
      {R"(read turn; echo '{"place":[]}')", "exited with status 0"},
      {R"(printf '{"place":[]}')", "newline"},
      {"cat /dev/zero", "over 16 MiB"},
      {"yes", "invalid JSON"},
      {R"(yes '{"place":[]}')", "flooded"},
      {answering(R"({"put":[]})"), "not of the form"},
      {answering(R"({"place":[[0,0]]})"), "outside the zone"},
      {answering(R"({"place":[[-18446744073709551621,0]]})"), "outside the zone"},
      {answering(R"({"place":[[-5,0],[-5,0]]})"), "twice"},
      {answering(R"({"place":[[-5,0],[-4,0],[-5,1],[-4,1]]})"), "live cell"},
      {answering(R"({"place":[[-1,0],[-2,0],[-3,0],[-4,0],[-5,0],[-6,0],[-7,0],[-8,0],[-9,0]]})"),
       "too many"},
  };
  for (const auto& [command, reason] : cases) {
    const MatchResult result =
        *play({{.pieces = 8}, {"exec:" + command, "exec:" + answering(R"({"place":[]})")}}).result();
    EXPECT_EQ(result.ending, Ending::forfeit) << command;
    EXPECT_EQ(result.winner, Seat::second) << command;
    EXPECT_THAT(result.reason, HasSubstr(reason)) << command;
  }
}

TEST(ExecPlayer, ABotThatNeverReadsALargeBoardIsLate) {
  const PlayerView view{
      {parse_universe("LifeMajority:T512")}, Seat::first, 2, 30, Soup{{0, 0, 256, 256}}.cells()};
  EXPECT_THAT(
      std::get<Forfeit>(make_player("exec:sleep 100", {.move_seconds = 0.05})->choose(view, {})).reason,
      HasSubstr("answered late"));
  EXPECT_EQ(std::get<Move>(make_player(R"(exec:sed -u 's/.*/{"place":[]}/')")->choose(view, {})), Move{});
}

TEST(ExecPlayer, StartsOnceAndSeesItsInputClose) {
  const ScratchFolder folder;
  const std::string log = shell_word(folder / "log");
  play({{},
        {fmt::format("exec:echo start >>{0}; {1}; echo end >>{0}", log, answering(R"({"place":[]})")),
         "easy"}});
  EXPECT_EQ(read_file(folder / "log", 100), "start\nend\n");
}

class StubbornBot : public testing::Test {
 protected:
  /// Ignores signals and the end of its input, and answers once a daemon of its own is running.
  std::unique_ptr<Player> start() const {
    auto player = make_player(fmt::format(
        R"(exec:trap '' TERM HUP INT; cd {}; echo $$ >shell; (setsid sh -c 'echo $$ >daemon; exec sleep 100' &);)"
        R"(until test -s daemon; do sleep 0.01; done; echo '{{"place":[]}}'; sleep 100)",
        shell_word(folder_.path())));
    player->choose({}, {});
    return player;
  }

  int survivors() const {
    const auto lives = [&](const char* name) {
      return kill(std::stoi(read_file(folder_ / name, 100)), 0) == 0;
    };
    return lives("shell") + lives("daemon");
  }

 private:
  ScratchFolder folder_;
};

TEST_F(StubbornBot, LeavesNoProcessAfterTheMatch) {
  auto player = start();
  EXPECT_EQ(survivors(), 2);
  player.reset();
  EXPECT_EQ(survivors(), 0);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

TEST_F(StubbornBot, LeavesNoProcessWhenPetriIsKilled) {
  const pid_t petri = fork();
  if (petri == 0) {
    const auto player = start();
    raise(SIGKILL);
  }
  waitpid(petri, nullptr, 0);
  for (int wait = 0; wait < 1000 && survivors() != 0; ++wait)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_EQ(survivors(), 0);
}

}  // namespace
}  // namespace petri::test
