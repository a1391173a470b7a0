#pragma once

#include <optional>

#include "life/engine.h"

namespace petri {

struct Difference {
  std::uint64_t cells = 0;     // Those whose states differ.
  std::optional<Point> first;  // In reading order.
  Cells differing;             // The differing cells; if there are very many, only some.

  /// Adds the differences between two readings of one area.
  void add(const Cells& a, const Cells& b);
};

/// Compares every cell of two engines, a piece at a time on a bounded board.
Difference compare(Engine& a, Engine& b);

/// Flips the cell at the centre of the pattern's box, to show that a comparison can fail. Returns that cell.
Point inject_fault(Engine& engine);

struct Verdict {
  Generation generation = 0;  // The first that differs, or the last one compared.
  Difference difference;
  bool interrupted = false;
};

/// Steps both engines from `start` in many-generation passes, and narrows a difference down to its first
/// generation. `fault` is the generation at which to inject one into `subject`.
Verdict verify(Engine& subject, Engine& judge, const Pattern& start, Generation count,
               std::optional<Generation> fault, const Task& task = {});

}  // namespace petri
