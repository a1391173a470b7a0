#pragma once

#include <memory_resource>
#include <span>

#include "engines/cpu/strip.h"

namespace petri::cpu {

/// The rows from the first set bit to the last.
inline Rows rows_in(Word bits) {
  return {std::countr_zero(bits), static_cast<int>(std::bit_width(bits))};
}

/// The infinite board's tile: as wide as a lane's core, so that one lane steps it.
struct Plot {
  static constexpr int height = 64;
  /// The columns within the halo's reach of the plot to the left, the plot itself, and the one to the right.
  static constexpr std::array<Word, 3> columns_near{core_columns >> (core - halo), core_columns,
                                                    core_columns >> (core - halo) << (core - halo)};

  Plot(Point at, int planes, std::pmr::memory_resource& memory)
      : index(at), storage(std::size_t{2} * planes, &memory) {
    words = storage.front().words.data();
    spare = words + planes * height;
  }
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;

  Rect area() const { return {index.x * core, index.y * height, core, height}; }
  CellRows rows() const { return {words, height, static_cast<int>(storage.size()) / 2}; }

  Word* words = nullptr;  // A word for each row, plane after plane.
  Extent live;
  Word due = 0;    // The rows that the next pass must compute.
  Extent changed;  // By the last pass or an edit.
  Point index;
  std::array<std::array<Plot*, 3>, 3> around{};  // By row and column, with this plot in the middle.

  // A pass writes only these, so that others can still read the plot and the pass can be abandoned.
  Word* spare = nullptr;
  Trace next;

  struct alignas(most_lanes * sizeof(Word)) Plane {
    std::array<Word, height> words{};
  };
  std::pmr::vector<Plane> storage;
};

/// Computes what the due rows of the plots hold `depth` generations after `from`.
void step_plots(std::span<Plot* const> plots, const Kernel& kernel, int depth, Generation from);

}  // namespace petri::cpu
