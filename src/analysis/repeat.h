#pragma once

#include <optional>

#include "analysis/fate.h"
#include "life/board.h"
#include "life/cells.h"

namespace petri {

/// The same cells again, `period` generations later and `shift` away.
struct Repeat {
  Generation period = 1;
  Point shift;

  bool moves() const { return shift != Point{}; }
  Coord stride() const { return std::max(std::abs(shift.x), std::abs(shift.y)); }
};

/// The kind, period and displacement of live cells that repeat so.
Fate fate_of(const Repeat& repeat);

/// How `later` repeats `earlier`, if it does.
std::optional<Repeat> find_repeat(const Cells& earlier, const Cells& later, Generation period,
                                  const Universe& universe);

/// Whether a repeat that happened once must go on for ever. It need not where the rule alternates, or a
/// tied birth's colour depends on the parity of x + generation.
bool must_continue(const Repeat& repeat, const Universe& universe);

/// `repeat`, or its half if that holds in every phase although must_continue() could not promise so.
/// `phase(n)` gives the cells n generations into the cycle.
template <class Phase>
Repeat shortest_seen(const Repeat& repeat, const Universe& universe, Phase phase) {
  const Repeat half{repeat.period / 2, {repeat.shift.x / 2, repeat.shift.y / 2}};
  if (repeat.period % 2 != 0 || half.shift + half.shift != repeat.shift || must_continue(half, universe)) {
    return repeat;
  }
  for (Generation n = 0; n < half.period; ++n) {
    const Cells earlier = phase(n);
    const std::optional<Repeat> seen = find_repeat(earlier, phase(n + half.period), half.period, universe);
    if (!seen || seen->shift != half.shift) return repeat;
  }
  return half;
}

}  // namespace petri
