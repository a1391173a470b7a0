#pragma once

#include <array>
#include <cstdint>

#include "engines/cpu/program.h"
#include "life/rule.h"

namespace petri::cpu {

/// Boards are stored as columns of words, with `core` cells in the low bits of each word. For a pass, a word
/// gains `halo` cells from either side. Each generation spoils one cell at both ends, so it can then run
/// `halo` generations without looking at any other column.
inline constexpr int halo = 8;
inline constexpr int core = 64 - 2 * halo;
inline constexpr Word core_columns = (Word{1} << core) - 1;
inline constexpr int most_lanes = 8;
inline constexpr int words_per_cache_line = 8;
/// Columns are moved this many rows at a time, so counts of rows are rounded up to a multiple of it.
inline constexpr int grain = 4;

/// The columns in which stored words changed, and those in which they now have a cell.
struct Trace {
  Word changed = 0;
  Word occupied = 0;
};

/// The vector code for one rule on this machine. It works on lines: `lanes` words, aligned as a vector,
/// with one line for each plane of each row.
struct Kernel {
  /// Picks the widest vectors that the machine has.
  explicit Kernel(const Rule& rule);

  /// Steps `count` rows in place, at least one, reading one more row above and below. `even_cells` and
  /// `odd_ties` are lines with those inputs of the circuit, for the first row.
  void (*step)(Word* rows, int count, const Word* even_cells, const Word* odd_ties,
               const Program& program) = nullptr;
  /// Gives each word of `middle` its halo.
  void (*join)(Word* to, const Word* left, const Word* middle, const Word* right, int count) = nullptr;
  /// Turns one column for each lane, `pitch` words apart, into lines `stride` words apart, and back.
  void (*interleave)(const Word* columns, int pitch, Word* lines, int stride, int count) = nullptr;
  void (*separate)(Word* columns, int pitch, const Word* lines, int stride, int count) = nullptr;
  /// Stores the `kept` columns of each word's core in `after`, and compares them with `before`.
  Trace (*store)(const Word* from, Word kept, const Word* before, Word* after, int count) = nullptr;

  const char* instructions = nullptr;
  int lanes = 1;
  int planes = 1;
  Program program;  // For a rule that has no code of its own.
};

}  // namespace petri::cpu
