#pragma once

#include "analysis/local_rule.h"

namespace petri {

/// A board's cells, taken apart.
struct Ash {
  std::vector<Cycle> objects;  // Phase 0 is as they lie on the board.
  std::vector<Points> rest;    // Groups of cells that do not repeat when they are alone.
};

/// Steps `engine` by `span` generations, and on to an even one, and takes its board apart. Cells that came
/// near each other in that time are studied together, and periods up to `longest` are found. `scratch` has
/// the infinite board. Throws Cancelled.
Ash take_apart(Engine& engine, Generation span, Generation longest, Engine& scratch, const LocalRule& rule,
               const std::stop_token& stop);

/// The same for an engine that has reached `fate`. Ships are let fly until they are clear of everything else,
/// and are then put back.
Ash settled_ash(Engine& engine, const Fate& fate, Engine& scratch, const LocalRule& rule,
                const std::stop_token& stop);

}  // namespace petri
