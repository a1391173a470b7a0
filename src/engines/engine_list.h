#pragma once

#include <vector>

#include "life/engine.h"

namespace petri {

/// Every engine, in the order of menus.
std::vector<const EngineKind*> engine_kinds();

/// Reads an engine's name; "auto" gives null.
const EngineKind* parse_engine(std::string_view name);
/// "auto, gpu, cpu, hashlife or reference".
std::string engine_names();

/// The engine that most needs checking, as it depends on a graphics driver.
const EngineKind& default_subject();
/// The plain engine that others are checked against, unless the user picks another.
const EngineKind& default_judge();
/// A judge that keeps up with every cell of a large board.
const EngineKind& fast_judge();

}  // namespace petri
