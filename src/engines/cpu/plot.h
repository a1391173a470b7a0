#pragma once

#include <memory_resource>
#include <span>
#include <vector>

#include "engines/cpu/strip.h"

namespace petri::cpu {

/// Rows and columns that between them cover some of a plot's cells.
struct Extent {
  Rows rows;
  Word columns = 0;

  bool empty() const { return rows.empty(); }
  Extent united(const Extent& other) const { return {rows.united(other.rows), columns | other.columns}; }
};

/// The infinite board's tile: as wide as a lane's core, so that one lane steps it.
struct Plot {
  static constexpr int height = 64;
  static constexpr Rows all_rows{0, height};
  /// The columns within the halo's reach of the plot to the left, the plot itself, and the one to the right.
  static constexpr std::array<Word, 3> columns_near{core_columns >> (core - halo), core_columns,
                                                    core_columns >> (core - halo) << (core - halo)};

  Plot(Point at, int planes, std::pmr::memory_resource& memory)
      : index(at), storage(std::size_t{2} * planes * height, &memory) {
    words = storage.data();
    spare = words + planes * height;
  }
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;

  Rect area() const { return {index.x * core, index.y * height, core, height}; }

  CellRows rows() const { return {words, height, static_cast<int>(storage.size()) / (2 * height)}; }

  Word* words = nullptr;  // A word for each row, plane after plane.
  Extent live;
  Rows due;        // What the next pass must compute.
  Extent changed;  // By the last pass or an edit.
  Point index;
  std::array<std::array<Plot*, 3>, 3> around{};  // By row and column, with this plot in the middle.

  // A pass writes only these, so that others can still read the plot and the pass can be abandoned.
  Word* spare = nullptr;
  Rows stale;  // Where `spare` may differ from `words`.
  Extent next_live;
  Extent next_changed;

  std::pmr::vector<Word> storage;
};

/// Computes what the due rows of the plots hold `depth` generations after `from`.
void step_plots(std::span<Plot* const> plots, const Kernel& kernel, int depth, Generation from);

}  // namespace petri::cpu
