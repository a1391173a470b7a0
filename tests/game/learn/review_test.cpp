#include "game/learn/review.h"

#include "game/match/match_support.h"

namespace petri {
namespace {

using namespace test;

using Advice = std::function<Move(const PlayerView&)>;

class ScriptedAdviser final : public Player {
 public:
  explicit ScriptedAdviser(Advice advice) : advice_(std::move(advice)) {}
  Answer choose(const PlayerView& view, const std::stop_token&) override { return advice_(view); }

 private:
  Advice advice_;
};

/// Each round is a pair of moves.
Record played_as(const MatchSettings& settings, const std::vector<std::array<Move, 2>>& rounds) {
  Match match(settings);
  for (const auto& [first, second] : rounds) play_round(match, first, second);
  if (!match.result()) match.forfeit(Seat::first, "resigned");
  return record_of(match, {.contestants = {{{"Ada"}, {"Easy", "easy"}}}});
}

std::optional<BetterMove> reviewed(const Record& record, const Advice& advice, Seat seat = Seat::first,
                                   const Task& task = {}) {
  ReferenceEngine engine(record.setup.settings.universe);
  return find_better_move(
      record, seat, engine, [&](const std::string&) { return std::make_unique<ScriptedAdviser>(advice); },
      task);
}

Move blinker_at(Point middle) {
  return {middle - Point{1, 0}, middle, middle + Point{1, 0}};
}

TEST(Review, FindsTheTurnWithTheLargestGainAndPlaysBothMovesOut) {
  const Record record = played_as(
      small_match(20, 8, 3),
      {{blinker_at({-12, 0}), block_at({5, 0})}, {Move{{-5, 5}}, block_at({10, -5})}, {Move{}, Move{}}});
  // A block gains one cell on the blinker. In round 2, a block and a spark beside the rival's block gain
  // eight.
  const auto found = reviewed(record, [](const PlayerView& view) {
    Move move = block_at({-8, -6});
    if (view.round == 2) move.push_back({5, -1});
    return move;
  });
  ASSERT_TRUE(found);
  EXPECT_EQ(found->round, 2);
  EXPECT_EQ(found->played.move, (Move{{-5, 5}}));
  EXPECT_EQ(found->played.frames.back().cells->census(), record.rounds[1].score);
  ASSERT_EQ(found->better.frames.size(), 9U);
  EXPECT_EQ(found->better.frames.front().points, (Score{3 + 5, 8}));
  EXPECT_EQ(tell_better_move(*found, record.setup),
            "In round 2, a better move would have given you 7 cells to Easy's 4, instead of 3 to 8.");

  const Record retry = retry_with(*found, record);
  EXPECT_TRUE(retry.setup.retried);
  Match match = replay_on_reference(retry);
  play_round(match, retry.turn.draft, *record.rounds[1].moves[1]);
  EXPECT_EQ(match.cells(), *found->better.frames.back().cells);
}

TEST(Review, JudgesAgainstTheRivalsRealMoveWhichTheAdvisersNeverSee) {
  const Record record = played_as(small_match(20, 8, 2), {{Move{}, Move{}}, {Move{}, block_at({5, 0})}});
  // Against a pass the advice would build a block. Against the real move it cancels the rival's block.
  const auto found = reviewed(record, [](const PlayerView& view) {
    EXPECT_TRUE(view.cells.empty());
    return view.round == 2 ? block_at({5, 0}) : Move{};
  });
  ASSERT_TRUE(found);
  EXPECT_EQ(found->better.reveal.cancelled.size(), 4U);
  EXPECT_EQ(found->better.frames.back().points, (Score{0, 0}));
}

TEST(Review, FindsNothingIfNoAdviceGains) {
  const Record record = played_as(small_match(20, 8, 1), {{block_at({-12, 0}), Move{}}});
  for (const Move& advice : {Move{}, block_at({-5, 0}), blinker_at({-5, 0}), Move{{-5, 0}, {-5, 0}}})
    EXPECT_FALSE(reviewed(record, [&](const PlayerView&) { return advice; }));
  EXPECT_FALSE(reviewed(played_as(small_match(), {}), [](const PlayerView&) { return block_at({-5, 0}); }));
}

TEST(Review, BorrowsNeitherPiecesNorPointsFromLaterRounds) {
  const Record saver = played_as(small_match(6, 8, 2), {{Move{}, Move{}}, {block_at({-12, 0}), Move{}}});
  EXPECT_FALSE(reviewed(saver, [](const PlayerView& view) {
    EXPECT_EQ(view.own_pieces(), view.round == 1 ? 2 : 6);
    return block_at({-5, 0});
  }));

  // Six cells in a row are still six after ten generations, and gone after twelve.
  const auto flash = [](const PlayerView& view) {
    return view.round == 1 ? Move{{-9, 0}, {-8, 0}, {-7, 0}, {-6, 0}, {-5, 0}, {-4, 0}} : Move{};
  };
  const std::array<Move, 2> opening{block_at({-12, 0}), Move{}};
  const auto gain_after = [&](int rounds) {
    std::vector<std::array<Move, 2>> moves(rounds);
    moves[0] = opening;
    return reviewed(played_as(small_match(20, 10, rounds), moves), flash).has_value();
  };
  EXPECT_TRUE(gain_after(1));
  EXPECT_FALSE(gain_after(2));
}

TEST(Review, OfALongMatchAsksOnlyAboutTheWorstTurns) {
  std::vector<std::array<Move, 2>> rounds(30);
  for (auto& moves : rounds) moves[0] = {{-12, 0}};
  rounds[20][1] = block_at({5, 0});
  std::vector<int> asked;
  reviewed(played_as(small_match(40, 2, 30), rounds), [&](const PlayerView& view) {
    asked.push_back(view.round);
    return Move{};
  });
  EXPECT_EQ(asked.size(), 2U * 8);
  EXPECT_THAT(asked, testing::Contains(21));
}

TEST(Review, StopsWhenCancelledAndRefusesAHugeMatch) {
  Record record = played_as(small_match(20, 8, 2), {{Move{}, Move{}}, {Move{}, Move{}}});
  std::stop_source source;
  int asked = 0;
  const auto interrupted = [&](const PlayerView&) {
    ++asked;
    source.request_stop();
    return Move{};
  };
  EXPECT_THROW(reviewed(record, interrupted, Seat::first, {source.get_token(), {}}), Cancelled);
  EXPECT_EQ(asked, 1);

  EXPECT_TRUE(can_review(record));
  record.setup.settings = {{life_rule(Colouring::majority), Board::torus(4096, 4096)}, 20, 1000};
  EXPECT_FALSE(can_review(record));
}

TEST(Review, OfRandomMatchesReplaysWhatWasPlayedAndGains) {
  std::mt19937_64 random(3);
  int reviews = 0;
  for (int trial = 0; trial < 20; ++trial) {
    Match match(random_settings(random));
    while (!match.result())
      play_round(match, random_move(match.view(Seat::first), random),
                 random_move(match.view(Seat::second), random));
    const Record record = record_of(match, {});
    const Seat seat = both_seats[trial % 2];
    const auto found =
        reviewed(record, [&](const PlayerView& view) { return random_move(view, random); }, seat);
    if (!found) continue;
    ++reviews;
    const Variation::Frame& played = found->played.frames.back();
    EXPECT_EQ(played.cells->census(), record.rounds[found->round - 1].score);
    EXPECT_GT(lead_of(seat, found->better.frames.back().points), lead_of(seat, played.points));
    EXPECT_EQ(replay_on_reference(retry_with(*found, record)).round(), found->round);
  }
  EXPECT_GE(reviews, 5);
}

}  // namespace
}  // namespace petri
