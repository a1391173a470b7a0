#include <fmt/ranges.h>

#include <thread>

#include "base/stopwatch.h"
#include "game/match/match_support.h"
#include "game/match/unfinished.h"
#include "game/play/match_session.h"
#include "game/remote/move_file.h"
#include "support/impostor_engine.h"
#include "support/shell.h"

namespace petri {
namespace {

using namespace petri::test;
using testing::HasSubstr;

thread_local bool this_thread_has_chosen = false;

/// Places a block on a row of its own in each round, unless its name says otherwise.
class ScriptedPlayer final : public Player {
 public:
  explicit ScriptedPlayer(std::string spec) : spec_(std::move(spec)) {}

  Answer choose(const PlayerView& view, const std::stop_token& stop) override {
    while (spec_ == "hangs" && !stop.stop_requested())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    this_thread_has_chosen = true;
    if (spec_ == "throws") throw MachineError("it broke");
    return block_at({view.seat == Seat::first ? -14 : 12, -11 + 4 * view.round});
  }

 private:
  std::string spec_;
};

class Session : public testing::Test {
 protected:
  void start() { session = std::make_unique<MatchSession>(MatchStart(setup), services, file); }

  void reopen() {
    session.reset();
    ReferenceEngine engine(setup.settings.universe);
    session = std::make_unique<MatchSession>(MatchStart(read_record(file), engine), services, file);
  }

  void start_remote(const std::shared_ptr<remote::Exchange>& exchange) {
    ReferenceEngine engine(setup.settings.universe);
    MatchStart resumed(*exchange->record(), engine);
    resumed.exchange = exchange;
    session = std::make_unique<MatchSession>(std::move(resumed), services, file);
  }

  void until(const std::function<bool()>& done) {
    for (const Stopwatch watch; session->update(), !done();) {
      if (watch.seconds() > 60) throw std::runtime_error("gave up waiting: " + prompt_for(*session));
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
    session->playback().skip();
    until([&] { return session->stage() != Stage::running; });
  }

  /// Everything that the screen can ask of the session.
  std::string all_shown() {
    std::string shown = fmt::format(
        "{} {} {} {} {} {} {}", prompt_for(*session), session->pieces_left(Seat::first),
        session->pieces_left(Seat::second), fmt::join(session->playback().census().players(), " "),
        testing::PrintToString(*session->playback().board()), session->playback().placed() != nullptr,
        session->playback().runner().populations().size());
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
  std::vector<std::optional<std::uint64_t>> seeds;  // Of every computer player and hint so far.
  MatchServices services{{}, [this](const std::string& spec, std::optional<std::uint64_t> seed) {
                           seeds.push_back(seed);
                           return std::make_unique<ScriptedPlayer>(spec);
                         }};
  std::unique_ptr<MatchSession> session;
};

TEST_F(Session, AFinishedMatchIsKeptWithItsHintsAndReopensWithItsLogAndMoves) {
  setup.contestants[1].player = "blocks";
  services.history_folder = scratch / "history";
  start();
  session->turn()->ask_for_hint();
  for (int round = 1; round <= 2; ++round) {
    if (round == 2) {
      EXPECT_THAT(prompt_for(*session), HasSubstr("worth nothing"));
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
  session->playback().seek(8);
  until([&] { return session->playback().placed() != nullptr; });
  EXPECT_EQ(session->playback().placed()->population(), 8U);
}

TEST_F(Session, TheForecastPricesTheMoveAndTheCellsUnderTheCursor) {
  start();
  session->start_turn();
  HumanTurn& turn = *session->turn();
  for (const Coord x : {-9, -8}) turn.click({x, 0});
  turn.look_ahead(0);
  turn.want_forecast(Cells{{-7, 0}});
  until([&] { return turn.forecast_points().has_value(); });
  EXPECT_EQ(turn.forecast_points()->placed, Score{});
  EXPECT_EQ(turn.forecast_points()->considering, (Score{3, 0}));
  EXPECT_EQ(*turn.forecast(), *turn.pieces());
}

TEST_F(Session, LimitedForecastsAreSpentOneDraftAtATimeAndIgnoreTheCursor) {
  setup.settings.forecast_limit = 2;
  start();
  session->start_turn();
  HumanTurn& turn = *session->turn();
  const auto points_shown = [&] {
    turn.want_forecast(Cells{{-9, 1}});
    until([&] { return turn.forecast_points().has_value(); });
    return *turn.forecast_points();
  };
  for (const Coord x : {-9, -8, -7}) turn.click({x, 0});
  turn.use_forecast();
  turn.use_forecast();
  EXPECT_EQ(turn.forecasts_left(), 1);
  EXPECT_EQ(points_shown().placed, (Score{3, 0}));
  EXPECT_EQ(points_shown().considering, std::nullopt);

  turn.click({-12, 5});
  turn.want_forecast();
  EXPECT_EQ(turn.forecast(), nullptr);
  turn.use_forecast();
  turn.click({-12, -5});
  EXPECT_FALSE(turn.can_use_forecast());
  turn.undo();
  turn.undo();
  EXPECT_EQ(points_shown().placed, (Score{3, 0}));
  EXPECT_EQ(turn.forecasts_left(), 0);

  reopen();
  session->start_turn();
  EXPECT_EQ(session->turn()->forecasts_left(), 0);
  session->finish_turn();
  session->start_turn();
  EXPECT_EQ(session->turn()->forecasts_left(), 2);
}

TEST_F(Session, TwoPeoplePlayFromTheFirstHandOverToTheReplay) {
  start();
  EXPECT_EQ(session->stage(), Stage::hand_over);
  take_turn(glider({-12, -5}).points());
  EXPECT_TRUE(session->covered());
  take_turn(block_at({5, 0}));
  EXPECT_EQ(session->stage(), Stage::reveal);
  EXPECT_EQ(session->playback().census(), (Census{5, 4}));
  EXPECT_TRUE(session->playback().board()->empty());

  session->playback().step();
  session->playback().step();
  until([&] { return session->playback().generation() == 2; });
  EXPECT_FALSE(session->playback().playing());
  session->playback().play();
  until(Stage::hand_over);
  EXPECT_EQ(session->match().round(), 2);
  EXPECT_THAT(session->playback().runner().check_note(), HasSubstr("confirmed every cell"));

  take_turn({{10, -6}});
  take_turn({{10, -6}, {0, 6}, {1, 6}, {2, 6}});
  EXPECT_EQ(*session->playback().cancelled(), (Cells{{10, -6}}));
  run_out();
  EXPECT_EQ(session->match().result(), (MatchResult{Seat::second, {{5, 7}}, 2, Ending::rounds}));
  EXPECT_EQ(session->playback().runner().populations().size(), 17u);

  session->playback().seek(7);
  until([&] { return session->playback().generation() == 7; });
  EXPECT_EQ(session->playback().census(), (Census{5, 4}));
  session->playback().play();
  until([&] { return !session->playback().playing(); });
  EXPECT_EQ(session->playback().generation(), 16u);
  session->playback().play();
  until([&] { return session->playback().generation() < 16; });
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
  while (!session->match().result()) {
    for (const Seat seat : both_seats) {
      if (!twin.awaits(seat)) continue;
      const Move move = twin.round() == 2 ? Move{} : random_move(twin.view(seat), random);
      twin.submit(seat, move);
      take_turn(move);
    }
    twin.finish_round(
        evolve_round(twin, engine, {}, [&](Engine& seen) { scores[seen.generation()] = seen.census(); }));
    run_out();
  }
  EXPECT_EQ(session->match().result(), twin.result());
  for (int seek = 0; seek < 40; ++seek) {
    const Generation goal = random() % scores.size();
    session->playback().seek(goal);
    until([&] { return session->playback().pictured() && session->playback().generation() == goal; });
    ASSERT_EQ(session->playback().census(), scores[goal]) << goal;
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
    EXPECT_EQ(session->playback().placed()->points(), secret);
    session.reset();
  }
  EXPECT_EQ(seen[0], seen[1]);
}

TEST_F(Session, ADraftIsKeptAsItIsMadeAndStaysHiddenUntilItsPlayerIsBack) {
  start();
  session->start_turn();
  session->turn()->click({-3, 0});
  session->turn()->paint({-3, 0}, {-6, 0});
  until([&] { return std::filesystem::exists(file) && read_record(file).turn.draft.size() == 4; });
  reopen();
  EXPECT_EQ(session->stage(), Stage::hand_over);
  EXPECT_EQ(session->pieces_left(Seat::first), 20);
  session->start_turn();
  EXPECT_EQ(session->pieces_left(Seat::first), 16);
}

TEST_F(Session, AHalfMadeRemoteTurnSurvivesARestartAndIsNeverSent) {
  setup.contestants[1].player = remote_player;
  const auto stored = [&] { return remote::unfinished_exchanges(scratch / "remote").at(0); };
  start_remote(remote::Exchange::host(scratch / "remote", {}, setup));
  session->turn()->click({-13, 7});
  session->turn()->ask_for_hint();
  until([&] { return !stored()->record()->turn.draft.empty(); });
  for (int restart = 0; restart < 2; ++restart) {
    session.reset();
    start_remote(stored());
    EXPECT_EQ(session->turn()->draft().move(), (Move{{-13, 7}}));
    EXPECT_TRUE(session->match().rounds()[0].hinted[0]);
  }
  EXPECT_THAT(remote::write_move_file(*session->exchange()), testing::Not(HasSubstr("-13")));
  EXPECT_EQ(session->record().turn.draft, Move{});
  session->finish_turn();
  session.reset();
  start_remote(stored());
  EXPECT_EQ(session->stage(), Stage::thinking);
}

TEST_F(Session, HintsAndComputersInARemoteMatchIgnoreTheStoredSeed) {
  setup.contestants[1].player = remote_player;
  for (int match = 0; match < 2; ++match) {
    start_remote(remote::Exchange::host(scratch / "remote", {}, setup));
    session->turn()->ask_for_hint();
    until([&] { return session->turn()->hint() != nullptr; });
  }
  EXPECT_NE(seeds.at(0), seeds.at(1));
  setup.contestants[0].player = "blocks";
  start_remote(remote::Exchange::host(scratch / "remote", {}, setup));
  EXPECT_EQ(seeds.at(2), std::nullopt);
}

TEST_F(Session, AMatchClosedDuringARunResumesAtItsRevealWithItsPast) {
  start();
  take_turn(block_at({-5, 0}));
  take_turn({});
  run_out();
  take_turn({});
  take_turn(block_at({5, 0}));
  session->playback().step();
  reopen();
  EXPECT_EQ(session->stage(), Stage::reveal);
  EXPECT_EQ(session->playback().board()->points(), block_at({-5, 0}));
  run_out();
  session->playback().seek(3);
  until([&] { return session->playback().generation() == 3; });
  EXPECT_EQ(session->playback().census(), (Census{4, 0}));
  EXPECT_EQ(session->playback().runner().populations().size(), 17u);
}

TEST_F(Session, OnePersonNeedsNoHandOverInEitherSeat) {
  for (const Seat computer : both_seats) {
    setup.contestants[index_of(computer)].player = "blocks";
    setup.contestants[index_of(other(computer))].player = human_player;
    start();
    ASSERT_EQ(session->stage(), Stage::turn);
    session->turn()->click({computer == Seat::first ? 3 : -3, 0});
    until([&] { return !session->match().awaits(computer); });
    EXPECT_EQ(session->turn()->draft().pieces_placed(), 1);
    EXPECT_EQ(session->pieces_left(computer), 20);
    session->finish_turn();
    EXPECT_EQ(session->playback().census().players()[index_of(computer)], 4u);
    session.reset();
  }
}

TEST_F(Session, AComputersMoveThatArrivesWithThePersonsStartsNoSecondTurn) {
  setup.contestants[0].player = "blocks";
  const auto answered = std::make_shared<std::atomic<bool>>();
  services.worker.simulation.wake = [answered] {
    if (this_thread_has_chosen) *answered = true;
  };
  start();
  session->turn()->click({3, 0});
  // Without update(), the computer's answer lies ready until the person finishes.
  while (!*answered) std::this_thread::yield();
  session->finish_turn();
  until(Stage::reveal);
  run_out();
  EXPECT_EQ(session->turn()->draft().view().round, 2);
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
  EXPECT_EQ(session->match().result()->winner, Seat::second);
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
  EXPECT_EQ(session->playback().board()->points(), block_at({-5, 0}));
  const auto warning = std::ranges::find_if(session->messages(), &Message::warning);
  ASSERT_NE(warning, session->messages().end());
  EXPECT_THAT(warning->text, HasSubstr("differed from the reference engine in 4 cells"));
}

/// Works until it is first stepped, and from then on throws at every call.
class BreakingEngine final : public Engine {
 public:
  BreakingEngine(const EngineKind& kind, const Universe& universe)
      : Engine(universe, {}), kind_(kind), inner_(universe) {}

  const EngineKind& kind() const override { return kind_; }
  std::string device() const override { return {}; }
  Census census() override { return working().census(); }
  Rect bounds() override { return working().bounds(); }
  DensityImage sample(const View& view) override { return working().sample(view); }
  std::size_t memory_used() const override { return 0; }

 private:
  Engine& working() {
    if (broken_) throw MachineError("it broke");
    return inner_;
  }
  void clear() override { working().load(Cells()); }
  void write_cells(const Rect& area, const Cells& cells) override { working().write(area, cells); }
  Cells read_cells(const Rect& area) override { return working().read(area); }
  Generation step(Generation /*most*/, const std::stop_token& /*stop*/) override {
    broken_ = true;
    throw MachineError("it broke");
  }

  const EngineKind& kind_;
  ReferenceEngine inner_;
  bool broken_ = false;
};

TEST_F(Session, TheCpuTakesOverFromAnEngineThatFailsToStartOrToRun) {
  static EngineKind stillborn = cpu_kind;
  stillborn.make = [](const Universe&, const EngineOptions&) -> std::unique_ptr<Engine> {
    throw MachineError("it broke");
  };
  static EngineKind breaking = cpu_kind;
  breaking.make = [](const Universe& universe, const EngineOptions&) -> std::unique_ptr<Engine> {
    return std::make_unique<BreakingEngine>(breaking, universe);
  };
  for (const EngineKind* kind : {&stillborn, &breaking}) {
    services.worker.simulation.timeline.engine = kind;
    start();
    take_turn(block_at({-5, 0}));
    take_turn({});
    run_out();
    EXPECT_EQ(session->playback().board()->points(), block_at({-5, 0}));
    EXPECT_THAT(all_shown(), testing::ContainsRegex("the cpu engine takes over: .*it broke"));
  }
}

TEST_F(Session, AMatchThatNoEngineCanRunSaysSoAndCanBeTriedAgain) {
  setup.settings.universe.board = Board::torus(2048, 2048);
  services.worker.simulation.timeline.engines.options.max_memory = 1 << 19;
  start();
  take_turn(block_at({-5, 0}));
  take_turn({});
  for (int attempt = 0; attempt < 2; ++attempt) {
    session->playback().play();
    EXPECT_FALSE(session->playback().runner().failed());
    until([&] { return session->playback().runner().failed(); });
    EXPECT_FALSE(session->playback().playing());
    EXPECT_THAT(all_shown(), testing::ContainsRegex("cannot go on for now: .*memory budget"));
  }
}

TEST_F(Session, AMatchWhoseWorkerCannotStartSaysSo) {
  services.worker.simulation.timeline.engines.kinds.clear();
  start();
  until([&] { return session->messages().back().warning; });
  EXPECT_THAT(session->messages().back().text, HasSubstr("no engine is left"));
  EXPECT_TRUE(session->playback().runner().failed());
}

TEST_F(Session, NothingWaitsForAnEngineThatIsSlowToStart) {
  static std::promise<void> compiled;
  static const std::shared_future<void> ready = compiled.get_future();
  EngineKind slow = cpu_kind;
  slow.make = [](const Universe& universe, const EngineOptions& options) {
    ready.wait();
    return cpu_kind.make(universe, options);
  };
  services.worker.simulation.timeline.engine = &slow;
  start();
  take_turn({{-3, 0}});
  take_turn({});
  session->playback().play();
  session->update();
  EXPECT_THAT(prompt_for(*session), HasSubstr("Starting"));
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
