#pragma once

#include <tbb/cache_aligned_allocator.h>

#include <stop_token>
#include <vector>

#include "engines/cpu/strip.h"
#include "engines/cpu/survey.h"
#include "engines/cpu/workers.h"
#include "life/board.h"

namespace petri::cpu {

/// A torus or a plane as columns of words, in two copies: a pass reads one and writes the other.
class DenseBoard final : public Surveyed {
 public:
  using Words = std::vector<Word, tbb::cache_aligned_allocator<Word>>;

  explicit DenseBoard(const Universe& universe);

  static double bytes_needed(const Universe& universe);
  std::size_t bytes() const { return (words_.size() + spare_.size()) * sizeof(Word); }
  const Kernel& kernel() const { return kernel_; }

  /// All the cells, for checkpoints.
  Words& words() { return words_; }

  void clear();
  /// Gives `cell`, which lies on the board, that state if it is dead.
  void place(Point cell, State state);
  /// `area` lies on the board, and `cells` within it.
  void write(const Rect& area, const Cells& cells);
  /// Steps one pass of at most `most` generations and returns how many, or 0 if it was stopped.
  Generation step(Generation most, Generation from, const Workers& workers, const std::stop_token& stop = {});

 private:
  /// Cells that a column at the edge of a torus borrows from the other side.
  struct Patch {
    Coord column = 0;
    int to_bit = 0;
    Word mask = 0;
    Coord from_column = 0;
    int from_bit = 0;
  };

  void for_each_block(const Rect& area, const Visit& visit) const override;

  Coord column_of(Coord x) const { return floor_div(x - origin_, core); }
  Coord left_of(Coord column) const { return origin_ + column * core; }
  /// The index of a word. Columns beyond the edges are one dead column.
  std::ptrdiff_t index_of(Coord column, int plane, Coord y) const;

  void plan_patches(Coord from_x, Coord to_x);
  void fill(Strip& strip, int lane, Coord column, Coord y, Rows rows) const;
  void erase_outside(Strip& strip, Coord first_column, Rows rows) const;
  /// Fetches rows of the strip at that column and y, so that the wait hides behind the arithmetic.
  void prefetch(Point strip, int from_row, int to_row) const;
  void step_strip(Strip& strip, Coord first_column, Coord y, int height, int depth, Generation from);

  Kernel kernel_;
  Rect area_;
  bool wraps_;
  Coord origin_;  // The x of column 0.
  Coord columns_;
  std::ptrdiff_t pitch_;  // Words in one plane of one column.
  Words words_;
  Words spare_;
  std::vector<Patch> patches_;
};

}  // namespace petri::cpu
