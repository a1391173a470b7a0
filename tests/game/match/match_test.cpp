#include "game/match/draft.h"
#include "game/match/match_driver.h"
#include "life/transform.h"
#include "match_support.h"

namespace petri {
namespace {

using namespace test;

TEST(Settings, DefaultsAndPresetsAreValid) {
  const MatchSettings defaults;
  EXPECT_EQ(to_string(defaults.universe), "LifeMajority:T96,54");
  EXPECT_EQ(std::tuple(defaults.pieces, defaults.generations_per_round, defaults.round_limit),
            std::tuple(60, 30, 8));
  EXPECT_EQ(preset_named("standard"), defaults);
  for (const MatchPreset& preset : match_presets()) EXPECT_NO_THROW(validate(preset.settings)) << preset.name;
}

TEST(Settings, EachLimitIsEnforcedByName) {
  const auto refuses = [](const MatchSettings& settings, const std::string& words) {
    return refused_with([&] { Match match(settings); }, words);
  };
  const Rule rule = life_rule(Colouring::majority);
  EXPECT_TRUE(refuses({{rule, {}}}, "bounded"));
  EXPECT_TRUE(refuses({{rule, Board::torus(17, 16)}}, "even"));
  EXPECT_TRUE(refuses({{rule, Board::torus(14, 16)}}, "width"));
  EXPECT_TRUE(refuses({{rule, Board::plane(16, 4097)}}, "height"));
  EXPECT_TRUE(refuses({{life_rule(), Board::torus(16, 16)}}, "LifeMajority"));
  EXPECT_TRUE(refuses({{octagon_rule(Colouring::majority), Board::torus(16, 17)}}, "even sides"));
  EXPECT_TRUE(refuses(small_match(0), "pieces"));
  EXPECT_TRUE(refuses(small_match(100'001), "pieces"));
  EXPECT_TRUE(refuses(small_match(1, 0), "generations"));
  EXPECT_TRUE(refuses(small_match(1, 1, 1001), "round limit"));
  EXPECT_NO_THROW(validate({{rule, Board::plane(4096, 4096)}, 100'000, 100'000, 1000}));
}

TEST(Settings, TypedNumbersMayHaveBlanksAndThousandsCommas) {
  EXPECT_EQ(pieces_range.parse(" 75 "), 75);
  EXPECT_EQ(pieces_range.parse("100,000"), 100'000);
  for (const char* typed : {"1,5", "1.5", "-3", "ten", "99999999999999999999"}) {
    EXPECT_THROW(pieces_range.parse(typed), InputError) << typed;
  }
}

TEST(Settings, TheBoardThatFitsAnAreaIsAlwaysValid) {
  const Rule rule = life_rule(Colouring::majority);
  EXPECT_EQ(board_to_fit(1460, 826, 15, Edges::torus, rule), Board::torus(96, 55));
  EXPECT_EQ(board_to_fit(1460, 826, 15, Edges::torus, octagon_rule()), Board::torus(96, 54));
  EXPECT_EQ(board_to_fit(0, 1e9, 50, Edges::plane, rule), Board::plane(16, 4096));
}

TEST(MatchRules, RoundOneIsPlayedInHalvesAndLaterRoundsAnywhere) {
  Match match(small_match());
  EXPECT_THROW(match.submit(Seat::first, {{0, 0}}), InputError);
  EXPECT_THROW(match.submit(Seat::second, {{-1, 0}}), InputError);
  play_round(match, {{-1, 0}}, {{0, 0}});
  EXPECT_EQ(match.round(), 2);
  EXPECT_EQ(match.generation(), 4u);
  EXPECT_NO_THROW(play_round(match, {{15, 7}}, {{-16, -8}}));
}

TEST(MatchRules, AnIllegalMoveIsNamedAndChangesNothing) {
  Match match(small_match(6));
  play_round(match, block_at({-5, 0}), {});
  const auto refuses = [&](const Move& move, const std::string& words) {
    return refused_with([&] { match.submit(Seat::first, move); }, words);
  };
  EXPECT_TRUE(refuses({{-5, 0}}, "live cell (-5, 0)"));
  EXPECT_TRUE(refuses({{16, 0}}, "outside the zone"));
  EXPECT_TRUE(refuses({{1, 1}, {1, 1}}, "twice"));
  EXPECT_TRUE(refuses({{1, 1}, {2, 1}, {3, 1}}, "too many"));
  EXPECT_TRUE(match.awaits(Seat::first));
  EXPECT_EQ(match.pieces(), (std::array{2, 6}));
}

TEST(MatchRules, TwoPiecesOnOneCellCancelAndBothAreSpent) {
  Match match(small_match());
  play_round(match, {}, {});
  match.submit(Seat::second, {{3, 3}, {4, 3}});
  match.submit(Seat::first, {{3, 3}, {2, 3}});
  EXPECT_EQ(match.cells(), picture({"A.B"}, {2, 3}));
  EXPECT_EQ(match.rounds().back().reveal().cancelled, (Move{{3, 3}}));
  EXPECT_EQ(match.pieces(), (std::array{18, 18}));
}

TEST(MatchRules, APlayerWithoutPiecesIsSkippedUntilNeitherHasAny) {
  Match match(small_match(4));
  play_round(match, block_at({-5, 0}), {});
  EXPECT_FALSE(match.awaits(Seat::first));
  play_round(match, {}, {{5, 0}, {6, 0}, {7, 0}, {12, 5}});
  EXPECT_EQ(match.result(), (MatchResult{Seat::first, {{4, 3}}, 2, Ending::pieces}));
}

TEST(MatchRules, EndingsApplyInTheirOrder) {
  Match spent(small_match(1, 4, 1));
  play_round(spent, {{-5, 0}}, {{5, 0}});
  EXPECT_EQ(spent.result(), (MatchResult{std::nullopt, {}, 1, Ending::pieces}));

  Match eliminated(small_match(5, 4, 1));
  play_round(eliminated, {{-2, 0}, {-5, 0}, {-8, 0}, {-11, 0}, {-14, 0}}, block_at({5, 0}));
  EXPECT_EQ(eliminated.result(), (MatchResult{Seat::second, {{0, 4}}, 1, Ending::elimination}));

  Match limited(small_match(5, 4, 1));
  play_round(limited, block_at({-5, 0}), {});
  EXPECT_EQ(limited.result(), (MatchResult{Seat::first, {{4, 0}}, 1, Ending::rounds}));
}

TEST(MatchRules, ThreeIdleRoundsRunningEndOnlyAMatchWithoutALimit) {
  for (const int limit : {0, 9}) {
    Match match(small_match(20, 1, limit));
    for (int round = 1; !match.result(); ++round) play_round(match, round == 3 ? Move{{0, 0}} : Move{}, {});
    EXPECT_EQ(match.result()->rounds, limit == 0 ? 6 : 9);
    EXPECT_EQ(match.result()->ending, Ending::rounds);
  }
}

TEST(MatchRules, WhoResignsLosesEvenWhenAhead) {
  Match match(small_match());
  play_round(match, block_at({-5, 0}), {});
  match.forfeit(Seat::first, "resigned");
  EXPECT_EQ(match.result(), (MatchResult{Seat::second, {{4, 0}}, 2, Ending::forfeit, "resigned"}));
  EXPECT_THROW(match.submit(Seat::second, {}), std::logic_error);
}

TEST(MatchRules, AStoppedRunCanBeRunAgain) {
  Match match(small_match(20, 100));
  match.submit(Seat::first, glider({-9, 0}).points());
  match.submit(Seat::second, {});
  const Cells start = match.cells();
  ReferenceEngine engine(match.settings().universe);
  std::stop_source source;
  EXPECT_THROW(evolve_round(match, engine, {source.get_token(), [&](double) { source.request_stop(); }}),
               Cancelled);
  EXPECT_EQ(match.cells(), start);
  match.finish_round(evolve_round(match, engine));
  EXPECT_EQ(match.cells(), evolved(match.settings().universe, start, 100));
}

/// Gives the same move in every round, after it has been polled `delay` times.
class SlowParticipant final : public Participant {
 public:
  explicit SlowParticipant(Move move = {}, int delay = 0) : move_(std::move(move)), delay_(delay) {}

  void ask(PlayerView) override { polls_left_ = delay_; }
  std::optional<Answer> take_answer() override {
    return polls_left_-- == 0 ? std::optional<Answer>(move_) : std::nullopt;
  }

 private:
  Move move_;
  int delay_;
  int polls_left_ = -1;
};

TEST(MatchDrivers, APlayerThatCheatsForfeitsWithTheReason) {
  MatchDriver driver(Match(small_match()),
                     {std::make_unique<SlowParticipant>(), std::make_unique<SlowParticipant>(Move{{-3, 0}})});
  ReferenceEngine engine(small_match().universe);
  driver.play_to_end(engine);
  EXPECT_EQ(driver.match().result()->winner, Seat::first);
  EXPECT_EQ(driver.match().result()->reason, "placed a piece outside the zone, at (-3, 0)");
}

TEST(MatchDrivers, WaitForASlowSeatAndAnnounceEveryChange) {
  int changes = 0;
  MatchDriver driver(Match(small_match(20, 4, 3)),
                     {std::make_unique<SlowParticipant>(Move{}, 2), std::make_unique<SlowParticipant>()},
                     [&](const Match&) { ++changes; });
  ReferenceEngine engine(small_match().universe);
  driver.play_to_end(engine, {}, [] { return false; });
  EXPECT_TRUE(driver.match().awaits(Seat::first));
  EXPECT_EQ(changes, 1);
  driver.play_to_end(engine, {}, [] { return true; });
  EXPECT_EQ(driver.match().result()->rounds, 3);
  EXPECT_EQ(changes, 9) << "two moves and a run in each round";
}

class MatchProperty : public testing::TestWithParam<int> {
 protected:
  static constexpr int matches = 10;
  std::mt19937_64 random{static_cast<std::uint64_t>(GetParam())};
};
INSTANTIATE_TEST_SUITE_P(Seeds, MatchProperty, testing::Range(1, 5));

TEST_P(MatchProperty, PiecesAreConserved) {
  for (int game = 0; game < matches; ++game) {
    Match match(random_settings(random));
    std::array<std::uint64_t, 2> spent{};
    while (!match.result()) {
      const Census before = match.cells().census();
      for (const Seat seat : both_seats) {
        if (match.awaits(seat)) match.submit(seat, random_move(match.view(seat), random));
      }
      for (const std::size_t i : {0, 1}) {
        spent[i] += match.cells().census().players()[i] - before.players()[i] +
                    match.rounds().back().reveal().cancelled.size();
        ASSERT_EQ(spent[i] + match.pieces()[i], static_cast<std::uint64_t>(match.settings().pieces));
      }
      run_on_reference(match);
    }
  }
}

TEST_P(MatchProperty, NeitherAPendingMoveNorTheOrderOfPlayShows) {
  for (int game = 0; game < matches; ++game) {
    for (Match match(random_settings(random)); !match.result(); run_on_reference(match)) {
      const Seat early = both_seats[random() % 2];
      const PlayerView before = match.view(other(early));
      const Move early_move = random_move(match.view(early), random);
      const Move late_move = random_move(before, random);
      Match swapped = match;
      if (match.awaits(early)) match.submit(early, early_move);
      if (match.awaits(other(early))) {
        ASSERT_EQ(match.view(other(early)), before);
        match.submit(other(early), late_move);
        swapped.submit(other(early), late_move);
      }
      if (swapped.awaits(early)) swapped.submit(early, early_move);
      ASSERT_EQ(swapped.view(early), match.view(early));
    }
  }
}

TEST_P(MatchProperty, AMirroredMatchIsADraw) {
  for (int game = 0; game < matches; ++game) {
    Match match(random_settings(random));
    while (!match.result()) {
      const Move move = random_move(match.view(Seat::first), random);
      // A plain reflection would swap octagons and squares; a half turn does not.
      const bool half_turn = match.settings().universe.rule.octagonal();
      Move mirrored;
      for (const Point cell : move) mirrored.push_back({-1 - cell.x, half_turn ? -1 - cell.y : cell.y});
      play_round(match, move, mirrored);
    }
    ASSERT_EQ(match.result()->winner, std::nullopt) << to_string(match.settings().universe);
  }
}

TEST_P(MatchProperty, AReplayOfARecordSavedAtAnyMomentGivesTheSameMatch) {
  for (int game = 0; game < matches / 2; ++game) {
    Match match(random_settings(random));
    while (!match.result()) {
      const Seat seat = both_seats[random() % 2];
      if (random() % 40 == 0) {
        match.forfeit(seat, "resigned");
      } else if (match.phase() == Match::Phase::running) {
        run_on_reference(match);
      } else if (match.awaits(seat)) {
        match.submit(seat, random_move(match.view(seat), random));
      }
      const Match again = replay_on_reference(parse_record(write_record(record_of(match, {}))));
      ASSERT_EQ(again.phase(), match.phase());
      ASSERT_EQ(again.view(seat), match.view(seat));
      ASSERT_EQ(again.rounds(), match.rounds());
      ASSERT_EQ(again.result(), match.result());
    }
  }
}

TEST_P(MatchProperty, ADraftStaysLegalAndUndoesToNothing) {
  Match match(random_settings(random));
  if (random() % 2) play_round(match, {{-3, 0}}, {});
  Draft draft(match.view(Seat::second));
  for (int step = 0; step < 400; ++step) {
    const Point cell{static_cast<Coord>(random() % 30) - 15, static_cast<Coord>(random() % 24) - 12};
    const auto action = random() % 20;
    if (action < 6) draft.click(cell);
    if (action >= 6 && action < 12) draft.paint(cell);
    if (action >= 12 && action < 15) draft.stamp(glider(), cell);
    if (action == 15 || action == 16) draft.undo();
    if (action == 17 || action == 18) draft.redo();
    if (action == 19) draft.clear();
    ASSERT_EQ(objection_to(draft.move(), draft.view()), std::nullopt);
    ASSERT_EQ(draft.pieces_left() + std::ssize(draft.move()), match.settings().pieces);
  }
  while (draft.can_undo()) draft.undo();
  EXPECT_TRUE(draft.pieces().empty());
}

/// Round 2, with a block of the second player at (5, 0).
Draft open_draft(int pieces, Edges edges = Edges::torus, const Rule& rule = life_rule(Colouring::majority)) {
  const MatchSettings settings{{rule, {edges, 32, 16}}, 60, 4, 8};
  return Draft({settings, Seat::first, 2, 4, cells_of_move(block_at({5, 0}), Seat::second), {pieces, 56}});
}

TEST(WebGameFaults, TheLastPieceCanBeTakenBack) {
  Draft draft = open_draft(1);
  draft.click({0, 0});
  EXPECT_EQ(draft.click({1, 0}), Obstacle::too_few_pieces);
  EXPECT_EQ(draft.click({0, 0}), Obstacle::none);
  EXPECT_EQ(draft.pieces_left(), 1);
  EXPECT_TRUE(draft.pieces().empty());
}

TEST(WebGameFaults, APatternThatCostsTooMuchIsNotPlacedAtAll) {
  Draft draft = open_draft(4);
  EXPECT_EQ(draft.stamp(glider(), {-5, 0}), Obstacle::too_few_pieces);
  EXPECT_TRUE(draft.pieces().empty());
  EXPECT_FALSE(draft.can_undo());
}

TEST(WebGameFaults, StampingOverOnesOwnNewCellsKeepsThemAndPaysOnce) {
  Draft draft = open_draft(6);
  draft.click({-5, -1});  // One of the glider's cells.
  draft.click({-5, 0});   // Its dead middle.
  EXPECT_EQ(draft.stamp(glider(), {-5, 0}), Obstacle::none);
  EXPECT_EQ(draft.stamp(glider(), {-5, 0}), Obstacle::none);
  EXPECT_EQ(draft.pieces(), picture({".o.", ".oo", "ooo"}, {-6, -1}));
  EXPECT_EQ(draft.pieces_left(), 0);
  draft.undo();
  EXPECT_EQ(draft.move(), (Move{{-5, -1}, {-5, 0}}));
}

TEST(WebGameFaults, AStampWrapsRoundATorus) {
  Draft draft = open_draft(5);
  EXPECT_EQ(draft.stamp(glider(), {15, 7}), Obstacle::none);
  EXPECT_EQ(draft.pieces(), (Cells{{15, 6}, {-16, 7}, {14, -8}, {15, -8}, {-16, -8}}));
}

TEST(WebGameFaults, ABlankSettingIsRefused) {
  for (const SettingRange& range : {board_width_range, board_height_range, cell_pixels_range, pieces_range,
                                    generations_range, round_limit_range, step_time_range}) {
    for (const char* blank : {"", "  "}) EXPECT_TRUE(refused_with([&] { range.parse(blank); }, "not blank"));
  }
}

TEST(Drafts, AStampThatMeetsAnObstaclePlacesNothing) {
  Draft plane = open_draft(60, Edges::plane);
  EXPECT_EQ(plane.stamp(glider(), {15, 7}), Obstacle::off_board);
  EXPECT_EQ(plane.stamp(glider(), {5, 0}), Obstacle::live_cell);
  EXPECT_EQ(open_draft(60).stamp(Cells{{0, 0}, {32, 0}}, {0, 5}), Obstacle::larger_than_board);
  EXPECT_TRUE(plane.pieces().empty());
  Draft opening(Match(small_match()).view(Seat::first));
  EXPECT_EQ(opening.stamp(glider(), {-16, 0}), Obstacle::other_half);
}

TEST(Drafts, StampsKeepOctagonsOnOctagons) {
  const Draft draft = open_draft(60, Edges::torus, octagon_rule(Colouring::majority));
  for (const Point centre : {Point{-5, 0}, {-4, 0}, {15, 7}, {-16, 7}}) {
    const Cells octagons = turned(Cells{{0, 2}, {1, 1}, {2, 0}}, Turn::clockwise);
    EXPECT_THAT(draft.plan(octagons, centre).cells.points(),
                testing::AllOf(testing::SizeIs(3), testing::Each(testing::Truly(has_even_parity))));
  }
}

TEST(Drafts, AStrokeOnlyPlacesOrOnlyTakesBackAndIsOneEdit) {
  Draft draft = open_draft(60);
  draft.click({3, 0});
  for (const Coord x : {4, 5, 6, 7, 4}) draft.paint({x, 0});
  EXPECT_EQ(draft.move(), (Move{{3, 0}, {4, 0}, {7, 0}}));
  draft.click({4, 0});
  for (const Coord x : {3, 2}) draft.paint({x, 0});
  EXPECT_EQ(draft.move(), (Move{{7, 0}}));
  draft.clear();
  draft.undo();
  draft.undo();
  EXPECT_EQ(draft.pieces_placed(), 3);
  draft.redo();
  EXPECT_EQ(draft.pieces_placed(), 1);
}

TEST(Drafts, TheForecastIsTheRoundInWhichTheOtherPlacesNothing) {
  Match match(small_match(20, 12));
  play_round(match, {}, block_at({5, 0}));
  Draft draft(match.view(Seat::first));
  draft.stamp(glider(), {2, -3});
  ReferenceEngine engine(match.settings().universe);
  const Cells ghost = forecast(draft.view(), draft.pieces(), engine);
  play_round(match, draft.move(), {});
  EXPECT_EQ(ghost, match.cells());
}

}  // namespace
}  // namespace petri
