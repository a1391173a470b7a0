#pragma once

#include "engines/cpu/dense_board.h"
#include "game/learn/puzzle.h"

namespace petri {

/// Tries moves on a puzzle, each in a few microseconds. The puzzle must outlive the solver.
class PuzzleSolver {
 public:
  explicit PuzzleSolver(const Puzzle& puzzle);

  /// The board with the move's pieces, and then each generation.
  std::vector<Cells> run(const Move& move);
  bool solves(const Move& move);

 private:
  void place(const Move& move);

  const Puzzle& puzzle_;
  Rect area_;
  cpu::Workers one_thread_{1};
  cpu::DenseBoard start_;
  cpu::DenseBoard board_;
};

/// The dead cells within `reach` of a live one, in reading order.
std::vector<Point> cells_near(const Cells& cells, Coord reach);

/// The moves that a player who knows the puzzle's idea would choose from. If the puzzle has a tool, these are
/// all the legal places for it, turned in every way. Otherwise they are the single cells, or the close pairs,
/// that are near enough to the pattern to affect it. So a puzzle without a tool must have one piece or two.
std::vector<Move> plausible_moves(const Puzzle& puzzle);

}  // namespace petri
