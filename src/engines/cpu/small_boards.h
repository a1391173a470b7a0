#pragma once

#include <memory>
#include <vector>

#include "engines/cpu/strip.h"
#include "life/board.h"
#include "life/cells/cells.h"

namespace petri::cpu {

/// Several copies of one small two-colour board, each in its own vector lane, so that stepping them all takes
/// as long as stepping one. It suits a search that tries many small changes to the same cells.
class SmallBoards {
 public:
  /// Whether a row of the board fits in one word, and its height in a Strip.
  static bool can_hold(const Board& board) { return board.width <= core && board.height <= Strip::most_rows; }

  /// The board must be a torus or a plane of even width, at least `halo` cells wide. Every copy begins as
  /// `start`.
  SmallBoards(const Universe& universe, const Cells& start);

  /// How many copies there are, which depends on the processor.
  int count() const { return kernel_->lanes; }
  /// Makes every copy the starting cells again.
  void reset();
  /// Gives `cell`, which lies on the board, that player's colour if it is dead.
  void place(int copy, Point cell, State colour);
  void step(Generation generations, Generation from);
  /// The live cells of player 1 and of player 2 within `area`, which lies on the board.
  std::array<std::uint64_t, 2> census(int copy, const Rect& area) const;

 private:
  Word columns_of(const Rect& area) const {
    return bit_range(area.x - area_.x + halo, area.right() - area_.x + halo);
  }
  void wrap_columns();

  Rect area_;
  bool wraps_;
  std::unique_ptr<Kernel> kernel_;
  std::unique_ptr<Strip> strip_;
  int stride_;  // Words in a row of lines.
  std::vector<Word> start_;
};

}  // namespace petri::cpu
