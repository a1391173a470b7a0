#include <fmt/ranges.h>

#include <thread>

#include "game/match_support.h"
#include "game/unfinished.h"
#include "match/match_session.h"
#include "support/impostor_engine.h"
#include "support/shell.h"
#include "system/stopwatch.h"

namespace petri {
namespace {

using namespace petri::test;
using testing::HasSubstr;

/// Places a block on a row of its own in each round, unless its name says otherwise.
class ScriptedPlayer final : public Player {
 public:
  explicit ScriptedPlayer(std::string spec) : spec_(std::move(spec)) {}

  Answer choose(const PlayerView& view, const std::stop_token& stop) override {
    while (spec_ == "hangs" && !stop.stop_requested())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (spec_ == "throws") throw MachineError("it broke");
    return block_at({view.seat == Seat::first ? -14 : 12, -11 + 4 * view.round});
  }

 private:
  std::string spec_;
};

class Session : public testing::Test {
 protected:
  void start() { session = std::make_unique<MatchSession>(MatchStory(setup), services, file); }

  void reopen() {
    session.reset();
    ReferenceEngine engine(setup.settings.universe);
    session = std::make_unique<MatchSession>(story_of(read_record(file), engine), services, file);
  }

  void until(const std::function<bool()>& done) {
    for (const Stopwatch watch; session->update(), !done();) {
      if (watch.seconds() > 60) throw std::runtime_error("gave up waiting: " + session->prompt());
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  void until(Stage stage) {
    until([&] { return session->stage() == stage; });
  }

  void take_turn(const Move& move) {
    session->start_turn();
    for (const Point cell : move) session->turn()->click(cell);
    session->finish_turn();
  }

  void run_out() {
    session->skip();
    until([&] { return session->stage() != Stage::running; });
  }

  /// Everything that the screen can ask of the session.
  std::string all_shown() {
    std::string shown =
        fmt::format("{} {} {} {} {} {} {}", session->prompt(), session->pieces_left(Seat::first),
                    session->pieces_left(Seat::second), fmt::join(session->score().players(), " "),
                    testing::PrintToString(*session->board()), session->placed() != nullptr,
                    session->populations().size());
    for (const Message& message : session->messages()) shown += message.text;
    if (HumanTurn* turn = session->turn()) {
      turn->want_forecast();
      until([&] { return turn->forecast() != nullptr; });
      shown += turn->remark() + testing::PrintToString(*turn->forecast());
    }
    return shown;
  }

  ScratchFolder scratch;
  std::filesystem::path file = scratch / "match.json";
  MatchSetup setup{small_match(20, 8, 2), {{{"Ada"}, {"Bo"}}}, 1, 10};
  MatchServices services{
      {}, [](const std::string& spec, std::uint64_t) { return std::make_unique<ScriptedPlayer>(spec); }};
  std::unique_ptr<MatchSession> session;
};

TEST_F(Session, AFinishedMatchIsKeptWithItsHintsAndReopensWithItsLogAndMoves) {
  setup.contestants[1].player = "blocks";
  services.history_folder = scratch / "history";
  start();
  session->turn()->ask_for_hint();
  for (int round = 1; round <= 2; ++round) {
    if (round == 2) {
      EXPECT_THAT(session->prompt(), HasSubstr("worth nothing"));
    }
    take_turn(block_at({-12, 3 * round - 6}));
    until(Stage::reveal);
    run_out();
  }
  session->close();
  file = services.history_folder / "match.json";
  EXPECT_EQ(read_record(file).rounds[0].hinted, (std::array{true, false}));
  reopen();
  until([&] { return std::ranges::count(session->messages(), true, &Message::detail) == 4; });
  EXPECT_THAT(all_shown(), testing::AllOf(HasSubstr("4 pieces after a hint"), HasSubstr("worth +4")));
  session->seek(8);
  until([&] { return session->placed() != nullptr; });
  EXPECT_EQ(session->placed()->population(), 8U);
}

TEST_F(Session, TheForecastPricesTheMoveAndTheCellsUnderTheCursor) {
  start();
  session->start_turn();
  HumanTurn& turn = *session->turn();
  for (const Coord x : {-9, -8}) turn.click({x, 0});
  turn.look_ahead(0);
  turn.want_forecast(Cells{{-7, 0}});
  until([&] { return turn.outlook().has_value(); });
  EXPECT_EQ(turn.outlook()->placed, Score{});
  EXPECT_EQ(turn.outlook()->considering, (Score{3, 0}));
  EXPECT_EQ(*turn.forecast(), *turn.pieces());
}

TEST_F(Session, TwoPeoplePlayFromTheFirstHandOverToTheReplay) {
  start();
  EXPECT_EQ(session->stage(), Stage::hand_over);
  take_turn(glider({-12, -5}).points());
  EXPECT_TRUE(session->covered());
  take_turn(block_at({5, 0}));
  EXPECT_EQ(session->stage(), Stage::reveal);
  EXPECT_EQ(session->score(), (Census{5, 4}));
  EXPECT_TRUE(session->board()->empty());

  session->step();
  session->step();
  until([&] { return session->generation() == 2; });
  EXPECT_FALSE(session->playing());
  session->play();
  until(Stage::hand_over);
  EXPECT_EQ(session->round(), 2);
  EXPECT_THAT(session->check_note(), HasSubstr("confirmed every cell"));

  take_turn({{10, -6}});
  take_turn({{10, -6}, {0, 6}, {1, 6}, {2, 6}});
  EXPECT_EQ(*session->cancelled(), (Cells{{10, -6}}));
  run_out();
  EXPECT_EQ(session->result(), (MatchResult{Seat::second, {{5, 7}}, 2, Ending::rounds}));
  EXPECT_EQ(session->populations().size(), 17u);

  session->seek(7);
  until([&] { return session->generation() == 7; });
  EXPECT_EQ(session->score(), (Census{5, 4}));
  session->play();
  until([&] { return !session->playing(); });
  EXPECT_EQ(session->generation(), 16u);
  session->play();
  until([&] { return session->generation() < 16; });
  session.reset();
  EXPECT_FALSE(std::filesystem::exists(file));
}

TEST_F(Session, TheReplayReachesEveryGenerationInAnyOrder) {
  setup.settings = small_match(200, 5, 4);
  start();
  std::mt19937_64 random(5);
  Match twin(setup.settings);
  ReferenceEngine engine(setup.settings.universe);
  std::map<Generation, Census> scores;
  while (!session->result()) {
    for (const Seat seat : both_seats) {
      if (!twin.awaits(seat)) continue;
      const Move move = twin.round() == 2 ? Move{} : random_move(twin.view(seat), random);
      twin.submit(seat, move);
      take_turn(move);
    }
    run_round(twin, engine, {}, [&](Engine& seen) { scores[seen.generation()] = seen.census(); });
    run_out();
  }
  EXPECT_EQ(session->result(), twin.result());
  for (int seek = 0; seek < 40; ++seek) {
    const Generation goal = random() % scores.size();
    session->seek(goal);
    until([&] { return session->pictured() && session->generation() == goal; });
    ASSERT_EQ(session->score(), scores[goal]) << goal;
  }
}

TEST_F(Session, NothingShownToTheSecondPlayerDependsOnTheFirstMoveEvenAfterResuming) {
  std::vector<std::string> seen;
  for (const Move& secret : {Move{}, acorn({-12, 0}).points()}) {
    start();
    take_turn(secret);
    std::string shown = all_shown();
    session->start_turn();
    shown += all_shown();
    reopen();
    shown += all_shown();
    session->start_turn();
    seen.push_back(shown + all_shown());
    session->finish_turn();
    EXPECT_EQ(session->placed()->points(), secret);
    session.reset();
  }
  EXPECT_EQ(seen[0], seen[1]);
}

TEST_F(Session, ADraftIsKeptAsItIsMadeAndStaysHiddenUntilItsPlayerIsBack) {
  start();
  session->start_turn();
  session->turn()->click({-3, 0});
  session->turn()->paint({-3, 0}, {-6, 0});
  until([&] { return std::filesystem::exists(file) && read_record(file).draft.size() == 4; });
  reopen();
  EXPECT_EQ(session->stage(), Stage::hand_over);
  EXPECT_EQ(session->pieces_left(Seat::first), 20);
  session->start_turn();
  EXPECT_EQ(session->pieces_left(Seat::first), 16);
}

TEST_F(Session, AMatchClosedDuringARunResumesAtItsRevealWithItsPast) {
  start();
  take_turn(block_at({-5, 0}));
  take_turn({});
  run_out();
  take_turn({});
  take_turn(block_at({5, 0}));
  session->step();
  reopen();
  EXPECT_EQ(session->stage(), Stage::reveal);
  EXPECT_EQ(session->board()->points(), block_at({-5, 0}));
  run_out();
  session->seek(3);
  until([&] { return session->generation() == 3; });
  EXPECT_EQ(session->score(), (Census{4, 0}));
  EXPECT_EQ(session->populations().size(), 17u);
}

TEST_F(Session, OnePersonNeedsNoHandOverInEitherSeat) {
  for (const Seat computer : both_seats) {
    setup.contestants[index_of(computer)].player = "blocks";
    setup.contestants[index_of(other(computer))].player = human_player;
    start();
    ASSERT_EQ(session->stage(), Stage::turn);
    session->turn()->click({computer == Seat::first ? 3 : -3, 0});
    until([&] { return !session->awaits(computer); });
    EXPECT_EQ(session->turn()->draft().pieces_placed(), 1);
    EXPECT_EQ(session->pieces_left(computer), 20);
    session->finish_turn();
    EXPECT_EQ(session->score().players()[index_of(computer)], 4u);
    session.reset();
  }
}

TEST_F(Session, AHintIsShownAndPlayedOnlyOnRequest) {
  start();
  session->start_turn();
  HumanTurn& turn = *session->turn();
  turn.click({-3, 0});
  turn.ask_for_hint();
  until([&] { return turn.hint() != nullptr; });
  EXPECT_EQ(turn.draft().move(), (Move{{-3, 0}}));
  turn.take_hint();
  EXPECT_EQ(turn.draft().move(), block_at({-14, -7}));
  turn.undo();
  EXPECT_EQ(turn.draft().move(), (Move{{-3, 0}}));
}

TEST_F(Session, AComputerThatFailsForfeitsAndOneThatHangsCanBeResignedTo) {
  setup.contestants[1].player = "throws";
  start();
  until(Stage::over);
  EXPECT_THAT(session->messages().back().text, HasSubstr("Ada wins. Bo could not move: it broke"));

  setup.contestants[1].player = "hangs";
  start();
  take_turn({});
  session->update();
  EXPECT_EQ(session->stage(), Stage::thinking);
  session->resign(Seat::first);
  EXPECT_EQ(session->result()->winner, Seat::second);
}

TEST_F(Session, AnEngineThatTheReferenceFindsWrongDoesNotDecideTheRound) {
  static const EngineKind faulty{
      .name = "faulty",
      .cost = [](const Workload&) { return Cost{}; },
      .make = [](const Universe& universe, const EngineOptions&) -> std::unique_ptr<Engine> {
        return std::make_unique<ImpostorEngine>(faulty, universe,
                                                Universe{parse_rule("B3/S2Majority"), universe.board});
      }};
  services.worker.simulation.timeline.engines.kinds.push_back(&faulty);
  start();
  take_turn(block_at({-5, 0}));
  take_turn({});
  run_out();
  EXPECT_EQ(session->board()->points(), block_at({-5, 0}));
  const auto warning = std::ranges::find_if(session->messages(), &Message::warning);
  ASSERT_NE(warning, session->messages().end());
  EXPECT_THAT(warning->text, HasSubstr("differed from the reference engine in 4 cells"));
}

TEST_F(Session, NothingWaitsForAnEngineThatIsSlowToStart) {
  static std::promise<void> compiled;
  static const std::shared_future<void> ready = compiled.get_future();
  EngineKind slow = fast_judge();
  slow.make = [](const Universe& universe, const EngineOptions& options) {
    ready.wait();
    return fast_judge().make(universe, options);
  };
  services.worker.simulation.timeline.engine = &slow;
  start();
  take_turn({{-3, 0}});
  take_turn({});
  session->play();
  session->update();
  EXPECT_THAT(session->prompt(), HasSubstr("Starting"));
  session->close();
  EXPECT_EQ(read_record(file).rounds[0].moves[0], (Move{{-3, 0}}));
  compiled.set_value();
  while (!session->closed()) std::this_thread::yield();
}

TEST_F(Session, AMatchThatCannotBeKeptSaysSoAndGoesOn) {
  file = "/dev/null/match.json";
  start();
  take_turn({{-3, 0}});
  until([&] { return session->messages().back().warning; });
  take_turn({});
  EXPECT_EQ(session->stage(), Stage::reveal);
}

}  // namespace
}  // namespace petri
