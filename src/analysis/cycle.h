#pragma once

#include <span>

#include "analysis/repeat.h"
#include "life/engine.h"

namespace petri {

/// Live cells in reading order, which suit small patterns better than tiles do.
using Points = std::vector<Point>;

Rect box_of(const Points& points);
Points moved(Points points, Point by);
/// As near to the origin as the rule's tiling lets them lie.
Points at_origin(Points points, const Rule& rule);
Cells to_cells(const Points& points);

/// Every generation of a pattern that repeats, under a two-state rule. Phase 0 is an even generation.
struct Cycle {
  std::vector<Points> phases;
  Point shift;  // In one period.

  Coord period() const { return std::ssize(phases); }
  bool moves() const { return shift != Point{}; }
  /// The cells that many generations after phase 0, or before it.
  Points at(Coord generation) const;
  /// The same cycle, with that generation as its phase 0.
  Cycle from(Coord generation) const;
  /// The box of all phases, and of the first of the next period.
  Rect reach() const;
  Fate fate() const;
};

Cycle at_origin(Cycle cycle, const Rule& rule);

/// Nothing unless the cells come back within `longest` generations. It overwrites `scratch`, which has the
/// infinite board. Throws Cancelled.
std::optional<Cycle> find_cycle(Engine& scratch, const Points& cells, Generation longest,
                                const std::stop_token& stop = {});
/// The cycle with its shortest period.
Cycle shortest(Cycle cycle, const Rule& rule);

}  // namespace petri
