#include "engines/cpu/small_boards.h"

#include <bit>

namespace petri::cpu {

SmallBoards::SmallBoards(const Universe& universe, const Cells& start)
    : area_(universe.board.area()),
      wraps_(universe.board.wraps()),
      kernel_(std::make_unique<Kernel>(universe.rule)),
      strip_(std::make_unique<Strip>(*kernel_)),
      stride_(kernel_->planes * kernel_->lanes) {
  const int height = static_cast<int>(area_.height);
  strip_->clear_lines({-1, height + 1});
  for (int copy = 0; copy < count(); ++copy) {
    // A Strip takes its lanes to start at an even x. Starting at an odd x swaps the parity of every cell.
    strip_->locate(copy, area_.y + area_.x, area_.x % 2 == 0 ? 0 : ~Word{0});
    start.for_each([&](Point cell, State colour) { place(copy, cell, colour); });
  }
  start_.assign(strip_->row(0), strip_->row(height));
}

void SmallBoards::reset() {
  std::ranges::copy(start_, strip_->row(0));
}

void SmallBoards::place(int copy, Point cell, State colour) {
  // Plane 0 has the live cells, and plane 1 those of them that are player 2's.
  Word* const live = strip_->row(static_cast<int>(cell.y - area_.y)) + copy;
  const Word born = Word{1} << (cell.x - area_.x + halo) & ~*live;
  *live |= born;
  if (colour == second_player) live[count()] |= born;
}

/// Fills the halo on each side of every row with the cells from the row's other end.
void SmallBoards::wrap_columns() {
  const Word columns = columns_of(area_);
  const Coord width = area_.width;
  for (Word& word : std::span(strip_->row(0), start_.size())) {
    const Word cells = word & columns;
    word = cells << width | cells | cells >> width;
  }
}

void SmallBoards::step(Generation generations, Generation from) {
  const Rows rows{0, static_cast<int>(area_.height)};
  for (Generation done = 0; done < generations; ++done) {
    if (wraps_) {
      if (done % halo == 0) wrap_columns();
      std::copy_n(strip_->row(rows.bottom - 1), stride_, strip_->row(-1));
      std::copy_n(strip_->row(0), stride_, strip_->row(rows.bottom));
    }
    strip_->step({.input = rows, .output = rows, .depth = 1, .from = from + done});
    if (!wraps_) kernel_->move(strip_->row(0), strip_->row(0), 0, columns_of(area_), rows.count() * stride_);
  }
}

std::array<std::uint64_t, 2> SmallBoards::census(int copy, const Rect& area) const {
  const Word columns = columns_of(area);
  const Word* row = strip_->row(static_cast<int>(area.y - area_.y)) + copy;
  std::uint64_t live = 0;
  std::uint64_t second = 0;
  for (Coord y = 0; y < area.height; ++y, row += stride_) {
    live += std::popcount(row[0] & columns);
    second += std::popcount(row[count()] & columns);
  }
  return {live - second, second};
}

}  // namespace petri::cpu
