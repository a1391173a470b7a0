#pragma once

#include <algorithm>

#include "engines/cpu/kernel.h"

namespace petri::cpu {

/// The rows [top, bottom).
struct Rows {
  int top = 0;
  int bottom = 0;

  constexpr bool empty() const { return bottom <= top; }
  constexpr int count() const { return bottom - top; }
  constexpr bool contains(Rows other) const {
    return other.empty() || (top <= other.top && other.bottom <= bottom);
  }
  constexpr Rows moved(int by) const { return {top + by, bottom + by}; }
  constexpr Rows grown(int by) const { return {top - by, bottom + by}; }
  constexpr Rows aligned() const { return {top & -grain, (bottom + grain - 1) & -grain}; }
  constexpr Rows intersected(Rows other) const {
    return {std::max(top, other.top), std::min(bottom, other.bottom)};
  }
  constexpr Rows united(Rows other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(top, other.top), std::max(bottom, other.bottom)};
  }
};

/// Scratch space that stays in the first-level cache while the kernel steps it. Each lane is a column of
/// words from anywhere on a board, and starts at an even x. Fill the columns, interleave them into lines,
/// step, and separate them again.
class Strip {
 public:
  static constexpr int most_rows = 256;
  /// Rows that may be used above row 0 and below `most_rows`.
  static constexpr int margin = 2 * halo;

  explicit Strip(const Kernel& kernel) : kernel_(kernel), stride_(kernel.planes * kernel.lanes) {}

  /// Row 0 of a lane's column.
  Word* column(int lane, int plane) {
    return columns_.data() + (plane * kernel_.lanes + lane) * pitch + margin;
  }
  /// The lines of row `y`, plane after plane.
  Word* row(int y) { return lines_.data() + (y + margin) * stride_; }

  void interleave(Rows rows) {
    for (int plane = 0; plane < kernel_.planes; ++plane) {
      kernel_.interleave(column(0, plane) + rows.top, pitch, row(rows.top) + plane * kernel_.lanes, stride_,
                         rows.count());
    }
  }
  void separate(Rows rows) {
    for (int plane = 0; plane < kernel_.planes; ++plane) {
      kernel_.separate(column(0, plane) + rows.top, pitch, row(rows.top) + plane * kernel_.lanes, stride_,
                       rows.count());
    }
  }
  void clear_lines(Rows rows) {
    if (!rows.empty()) std::fill(row(rows.top), row(rows.bottom), 0);
  }

  /// Says which row of the board is the lane's row 0, and which of its columns have wrapped round a torus
  /// to an x of the other parity.
  void locate(int lane, Coord y, Word swapped_columns = 0) {
    constexpr Word odd_columns = 0xaaaa'aaaa'aaaa'aaaa;
    for (const int parity : {0, 1}) {
      even_cells_[parity][lane] = (y + parity) & 1 ? odd_columns : ~odd_columns;
      ties_[parity][lane] = (parity ? ~odd_columns : odd_columns) ^ swapped_columns;
    }
  }

  void step(Rows rows, Generation from) {
    if (rows.empty()) return;
    kernel_.step(row(rows.top), rows.count(), even_cells_[rows.top & 1].data(), ties_[from & 1].data(),
                 kernel_.program);
  }

 private:
  using Line = std::array<Word, most_lanes>;

  static constexpr int pitch = most_rows + 2 * margin;

  alignas(sizeof(Line)) std::array<Word, pitch * most_planes * most_lanes> columns_;
  alignas(sizeof(Line)) std::array<Word, pitch * most_planes * most_lanes> lines_;
  alignas(sizeof(Line)) std::array<Line, 2> even_cells_{};  // By the parity of the row.
  alignas(sizeof(Line)) std::array<Line, 2> ties_{};        // By the parity of the generation.
  const Kernel& kernel_;
  int stride_;
};

}  // namespace petri::cpu
