#pragma once

#include "engines/cpu/program.h"
#include "engines/cpu/rows.h"
#include "life/rule.h"

namespace petri::cpu {

/// Boards are stored as columns of words, with `core` cells in the low bits of each word. For a pass, a word
/// gains `halo` cells from either side. Each generation spoils one cell at both ends, so it can then run
/// `halo` generations without looking at any other column.
inline constexpr int halo = 8;
inline constexpr int core = 64 - 2 * halo;
inline constexpr Word core_columns = (Word{1} << core) - 1;
inline constexpr int most_lanes = 8;

/// A bit for each row and each column, of up to 64, in which some cells lie.
struct Extent {
  Word rows = 0;
  Word columns = 0;

  bool empty() const { return rows == 0; }
  Extent united(const Extent& other) const { return {rows | other.rows, columns | other.columns}; }
};

/// Where stored words changed, and where they now have a cell.
struct Trace {
  Extent changed;
  Extent occupied;
};

/// A circuit's inputs other than the cells. The first two are lines, for the first row that is stepped.
struct Parities {
  const Word* even_cells = nullptr;
  const Word* ties_to_second = nullptr;
  bool odd_generation = false;
};

/// The vector code for one rule of range 1 on this machine. It works on lines: `lanes` words, aligned as a
/// vector, with one line for each plane of each row.
struct Kernel {
  /// Picks the widest vectors that the machine has.
  explicit Kernel(const Rule& its_rule);

  /// Steps `count` rows in place, at least one, reading one more row above and below. A rule with a tree has
  /// tree_step.h instead.
  void (*step)(Word* rows, int count, const Parities& parities, const Program& program) = nullptr;

  // These take whole lines, and `count` is in words.
  /// Gives each word of `middle` its halo.
  void (*join)(Word* to, const Word* left, const Word* middle, const Word* right, int count) = nullptr;
  /// Shifts each word `right` bits, and keeps the `kept` ones. `to` may be `from`.
  void (*move)(Word* to, const Word* from, int right, Word kept, int count) = nullptr;

  /// Turns one column for each lane into lines `stride` words apart, and back.
  void (*interleave)(Word* const* columns, Word* lines, int stride, int count) = nullptr;
  void (*separate)(Word* const* columns, const Word* lines, int stride, int count) = nullptr;
  /// Fills the 64 words of `after` from the cores of `from` in those rows, and from `before` in the rest.
  /// The trace is of those rows, which are aligned.
  Trace (*merge)(const Word* from, Rows rows, const Word* before, Word* after) = nullptr;

  Rule rule;
  const char* instructions = nullptr;
  int lanes = 1;
  int planes = 1;
  Program program;
};

}  // namespace petri::cpu
