#include "game/learn/puzzle_progress.h"
#include "game/learn/puzzle_solver.h"
#include "learn_support.h"
#include "life/transform.h"
#include "system/files.h"

namespace petri {
namespace {

using namespace test;
using testing::HasSubstr;

std::span<const Puzzle> after_the_tutorial() {
  return all_puzzles().subspan(tutorial_length);
}

const Puzzle& puzzle_titled(std::string_view title) {
  const auto found = std::ranges::find(all_puzzles(), title, &Puzzle::title);
  if (found == all_puzzles().end()) throw std::out_of_range(std::string(title));
  return *found;
}

/// Calls `visit` with every way to choose `count` of the cells.
void for_each_choice(std::span<const Point> cells, std::size_t count,
                     const std::function<void(const Move&)>& visit, Move chosen = {}) {
  if (chosen.size() == count) return visit(chosen);
  chosen.emplace_back();
  for (std::size_t index = 0; index < cells.size(); ++index) {
    chosen.back() = cells[index];
    for_each_choice(cells.subspan(index + 1), count, visit, chosen);
  }
}

/// Every solution with that many pieces near the pattern.
std::vector<Move> solutions_with(std::size_t pieces, const Puzzle& puzzle) {
  PuzzleSolver solver(puzzle);
  std::vector<Move> solutions;
  for_each_choice(cells_near(puzzle.cells, 2), pieces, [&](const Move& move) {
    if (solver.solves(move)) solutions.push_back(move);
  });
  return solutions;
}

/// What becomes of the pieces on an empty board.
std::vector<Cells> run_alone(const Move& move, int generations) {
  const Puzzle empty{.solution = move, .generations = generations};
  return PuzzleSolver(empty).run(move);
}

TEST(Puzzles, EachIsSolvedByItsSolutionOnTheReferenceEngineAndNotByPassing) {
  for (const Puzzle& puzzle : all_puzzles()) {
    EXPECT_EQ(objection_to(puzzle.solution, puzzle.view()), std::nullopt) << puzzle.title;
    const std::vector<Cells> run = run_on_reference(puzzle, puzzle.solution);
    EXPECT_EQ(puzzle.shortfall(run), "") << puzzle.title;
    EXPECT_EQ(PuzzleSolver(puzzle).run(puzzle.solution), run) << puzzle.title;
    EXPECT_FALSE(PuzzleSolver(puzzle).solves({})) << puzzle.title;
  }
}

TEST(Puzzles, AreGroupedByIdeaAndEachIdeaIsTaught) {
  EXPECT_TRUE(std::ranges::is_sorted(all_puzzles(), {}, &Puzzle::idea));
  EXPECT_EQ(std::ranges::count(all_puzzles(), Idea::basics, &Puzzle::idea), tutorial_length);
  for (const Puzzle& puzzle : after_the_tutorial()) {
    EXPECT_GE(std::ranges::count(all_puzzles(), puzzle.idea, &Puzzle::idea), 3) << puzzle.title;
    EXPECT_EQ(std::ranges::count(all_puzzles(), puzzle.title, &Puzzle::title), 1) << puzzle.title;
    EXPECT_NE(about(puzzle.idea).nudge, "");
    EXPECT_NE(about(puzzle.idea).explanation, "");
  }
}

TEST(Puzzles, NoneYieldsToFewerPiecesOrToMostGuesses) {
  for (const Puzzle& puzzle : after_the_tutorial()) {
    for (std::size_t pieces = 1; pieces < std::min<std::size_t>(puzzle.solution.size(), 3); ++pieces) {
      if (puzzle.own_half_only) break;  // The cells near the pattern are out of reach.
      EXPECT_THAT(solutions_with(pieces, puzzle), testing::IsEmpty()) << puzzle.title;
    }
    if (puzzle.solution.size() > 2 && !puzzle.tool()) continue;
    PuzzleSolver solver(puzzle);
    const std::vector<Move> moves = plausible_moves(puzzle);
    const auto solving = std::ranges::count_if(moves, [&](const Move& move) { return solver.solves(move); });
    EXPECT_LE(4 * solving, moves.size()) << puzzle.title;
    if (puzzle.tool()) {
      EXPECT_GT(solving, 0) << puzzle.title;
    }
  }
}

TEST(Puzzles, EverySolutionWithFewPiecesUsesTheIdea) {
  const auto crowds_orange = [](const Cells& board) {
    return std::ranges::any_of(board.points(), [&](Point cell) {
      return board.get(cell) == second_player &&
             board.cropped(Rect::between(cell, cell).grown(1)).population() > 4;
    });
  };
  for (const Puzzle& puzzle : after_the_tutorial()) {
    if (puzzle.idea > Idea::seed) continue;  // The later ideas are part of the goal; see the next test.
    const std::vector<Move> solutions = solutions_with(puzzle.solution.size(), puzzle);
    EXPECT_FALSE(solutions.empty()) << puzzle.title;
    for (const Move& move : solutions) {
      const Cells alone = run_alone(move, puzzle.generations).back();
      const bool used = puzzle.idea == Idea::spark ? run_alone(move, 1).back().empty()
                        : puzzle.idea == Idea::seed
                            ? alone.population() + puzzle.cells.population() < puzzle.least_own
                            : std::ranges::any_of(PuzzleSolver(puzzle).run(move), crowds_orange);
      EXPECT_TRUE(used) << puzzle.title;
    }
  }
}

TEST(Puzzles, RefuseAMoveThatGetsRidOfOrangeWithoutTheIdea) {
  for (const auto& [title, objection] : {std::pair{"Steal the block", "none of its cells turned blue"},
                                         {"Finish the fishhook", "blue was harmed"},
                                         {"Eat the glider", "blue was harmed"},
                                         {"Snipe the block", "not clean"}}) {
    const Puzzle& puzzle = puzzle_titled(title);
    PuzzleSolver solver(puzzle);
    std::vector<Move> moves;
    if (puzzle.tool()) {
      moves = plausible_moves(puzzle);
    } else {
      const std::vector<Point> near = cells_near(puzzle.cells, 2);
      for_each_choice(near, 3, [&](const Move& move) { moves.push_back(move); });
    }
    EXPECT_TRUE(std::ranges::any_of(moves, [&, words = objection](const Move& move) {
      return puzzle.shortfall(solver.run(move)).ends_with(words);
    })) << title;
  }
  const Puzzle& table = puzzle_titled("Block on table");
  const Point corner = table.cells.bounds().corner();
  EXPECT_THAT(table.shortfall(PuzzleSolver(table).run({corner + Point{1, -1}})), HasSubstr("touches"));
  EXPECT_THAT(table.shortfall(PuzzleSolver(table).run(block_at(corner + Point{1, -3}))),
              HasSubstr("stand still"));
}

TEST(Puzzles, AnEaterSurvivesItsMeal) {
  const Puzzle& puzzle = puzzle_titled("Eat the glider");
  const std::vector<Cells> run = run_on_reference(puzzle, puzzle.solution);
  const auto whole = [&](const Cells& board) {
    return std::ranges::all_of(puzzle.solution, [&](Point cell) { return board.get(cell) == first_player; });
  };
  EXPECT_FALSE(std::ranges::all_of(run, whole));
  EXPECT_TRUE(whole(run.back()));
  EXPECT_EQ(run.back().census().players()[1], 0U);
}

TEST(Puzzles, OnlyAGliderMakesAGliderShotEvenAcrossTheEdge) {
  const Puzzle& puzzle = puzzle_titled("Snipe the block");
  const Board board = puzzle.view().settings.universe.board;
  const auto shortfall_of = [&](std::string_view picture, Point middle) {
    std::array run{puzzle.cells, Cells()};
    run.front().overlay(landed(cells_marked(picture, '*', first_player).moved(middle), board));
    return puzzle.shortfall(run);
  };
  EXPECT_EQ(shortfall_of("***/*/.*", {-5, 0}), "");
  EXPECT_EQ(shortfall_of(".*/**/*.*", {-5, 9}), "");
  EXPECT_THAT(shortfall_of(".**/**/.*", {-5, 0}), HasSubstr("not a glider"));
}

using SolvedPuzzles = WithSettings;

TEST_F(SolvedPuzzles, OfEarlierReleasesStaySolved) {
  write_file(file, read_file(source_path("tests/game/learn/samples/all-solved-2.0.0.json"), 1 << 20));
  settings.emplace(file);
  const auto solved = [&](const Puzzle& puzzle) { return is_solved(puzzle, *settings); };
  EXPECT_EQ(std::ranges::count_if(all_puzzles(), solved), tutorial_length + 24);

  note_solved(puzzle_titled("Eat the glider"), *settings);
  relaunch();
  EXPECT_EQ(std::ranges::count_if(all_puzzles(), solved), tutorial_length + 25);
}

}  // namespace
}  // namespace petri
