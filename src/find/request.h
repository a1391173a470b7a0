#pragma once

// What can be asked of Find. docs/find.md defines each request for users.

#include <optional>
#include <variant>

#include "analysis/points.h"

namespace petri::find {

/// A pattern that is exactly `target` some generations later.
struct Predecessor {
  Cells target;
  Generation generations = 1;
  std::optional<Coord> margin;  // How far it may lie outside the target's box; by default generations + 1.
  bool smallest = false;
};

/// The cells of one generation whose state is given.
struct KnownCells {
  Cells alive;
  Cells dead;
};

/// A still life, an oscillator or a ship whose generations 0 to period - 1 lie in `box`.
struct Periodic {
  Rect box;
  Generation period = 1;
  Point move;
  std::string symmetry = "C1";
  std::vector<KnownCells> known;  // From generation 0 on.
  bool smallest = false;
};

/// Gliders that become `target` and nothing else, in any phase, place and orientation.
struct Collision {
  Cells target;
  int gliders = 2;
};

/// Places for all of `catalysts` together, where each changes the reaction and is whole at `generations`.
struct Catalyst {
  Cells reaction;
  std::vector<Cells> catalysts;
  Generation generations = 100;
  std::optional<Generation> recovery;  // The most generations on end for which a catalyst may be disturbed.
};

/// The colours and marks of the rule and of the cells are ignored.
struct Request {
  Universe universe;
  std::variant<Predecessor, Periodic, Collision, Catalyst> wanted;
  /// The generation in which the results start. Only its parity matters, and only under a flashing rule.
  Generation generation = 0;
};

}  // namespace petri::find
