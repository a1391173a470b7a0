#include <set>

#include "game/learn/puzzle_progress.h"
#include "game/learn/puzzle_solver.h"
#include "learn_support.h"

namespace petri {
namespace {

using namespace test;
using std::chrono::days;

constexpr Day new_year = std::chrono::year(2027) / 1 / 1;

TEST(DailyPuzzles, OfAYearAreSolvableNotTrivialAndVaried) {
  std::set<std::vector<Point>> scenes;
  std::set<Idea> ideas;
  for (Day day = new_year; day < new_year + days(365); day += days(1)) {
    SCOPED_TRACE((day - new_year).count());
    const Puzzle puzzle = daily_puzzle(day);
    EXPECT_EQ(puzzle.idea, daily_idea(day));
    EXPECT_EQ(objection_to(puzzle.solution, puzzle.view()), std::nullopt);
    EXPECT_EQ(puzzle.shortfall(run_on_reference(puzzle, puzzle.solution)), "");
    PuzzleSolver solver(puzzle);
    for (std::size_t left_out = 0; left_out < puzzle.solution.size(); ++left_out) {
      Move fewer = puzzle.solution;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(left_out));
      EXPECT_FALSE(solver.solves(fewer));
    }
    EXPECT_FALSE(solver.solves({}));
    if (!puzzle.tool()) {
      const std::vector<Move> moves = plausible_moves(puzzle);
      EXPECT_LE(8 * std::ranges::count_if(moves, [&](const Move& move) { return solver.solves(move); }),
                moves.size());
    }
    scenes.insert(puzzle.cells.points());
    ideas.insert(puzzle.idea);
  }
  EXPECT_GE(scenes.size(), 360U);
  EXPECT_EQ(ideas.size(), 5U);
}

/// Friends on different releases and systems compare their solutions, so a date's puzzle must not change.
TEST(DailyPuzzles, AreTheSameOnEveryMachine) {
  Day day = new_year;
  for (const Point first_piece : {Point{4, -1}, {-2, -2}, {-5, 6}, {1, 1}, {-2, -8}}) {
    EXPECT_EQ(daily_puzzle(day).solution.front(), first_piece);
    day += days(1);
  }
}

TEST(DailyPuzzles, ExistForAClockThatIsFarOff) {
  for (const int year : {1901, 1969, 2400}) {
    const Puzzle puzzle = daily_puzzle(std::chrono::year(year) / 6 / 1);
    EXPECT_TRUE(PuzzleSolver(puzzle).solves(puzzle.solution));
  }
}

using Streak = WithSettings;

TEST_F(Streak, CountsEachDayOnceAndEndsWithAMissedDay) {
  EXPECT_FALSE(daily_is_solved(new_year, *settings));
  EXPECT_EQ(daily_streak(new_year, *settings), 0);
  for (const int day : {0, 0, 1, 2, 2}) note_daily_solved(new_year + days(day), *settings);
  relaunch();
  EXPECT_TRUE(daily_is_solved(new_year + days(2), *settings));
  EXPECT_FALSE(daily_is_solved(new_year + days(3), *settings));
  EXPECT_EQ(daily_streak(new_year + days(3), *settings), 3);
  EXPECT_EQ(daily_streak(new_year + days(4), *settings), 0);
  note_daily_solved(new_year + days(4), *settings);
  EXPECT_EQ(daily_streak(new_year + days(4), *settings), 1);
}

TEST_F(Streak, SurvivesADateThatStepsBackAndRecoversFromAWrongClock) {
  for (const int day : {0, 1, 0, 2}) note_daily_solved(new_year + days(day), *settings);
  EXPECT_EQ(daily_streak(new_year + days(2), *settings), 3);
  for (const int day : {9000, 3, 4}) note_daily_solved(new_year + days(day), *settings);
  EXPECT_EQ(daily_streak(new_year + days(4), *settings), 2);
}

TEST_F(Streak, EndsIfTheSolutionIsShownBeforeItIsFound) {
  note_daily_solved(new_year, *settings);
  note_daily_shown(new_year, *settings);
  EXPECT_EQ(daily_streak(new_year, *settings), 1);
  note_daily_shown(new_year + days(1), *settings);
  EXPECT_EQ(daily_streak(new_year + days(1), *settings), 0);
  note_daily_solved(new_year + days(1), *settings);
  EXPECT_TRUE(daily_is_solved(new_year + days(1), *settings));
  EXPECT_EQ(daily_streak(new_year + days(1), *settings), 0);
}

}  // namespace
}  // namespace petri
