#pragma once

#include <optional>

#include "life/engine.h"

namespace petri::sandbox {

/// Makes an empty engine of a kind, or throws InputError or MachineError saying why it cannot.
using EngineMaker = std::function<std::unique_ptr<Engine>(EngineKind, const Universe&)>;
/// Puts cells on an empty engine.
using EngineFiller = std::function<void(Engine&)>;

/// An engine of that kind, filled.
std::unique_ptr<Engine> filled_engine(const EngineMaker& make, EngineKind kind, const Universe& universe,
                                      const EngineFiller& fill);

/// The same from whichever engine can do it, starting with `first`. If none can, throws the most telling
/// reason.
std::unique_ptr<Engine> any_filled_engine(const EngineMaker& make, EngineKind first, const Universe& universe,
                                          const EngineFiller& fill);

}  // namespace petri::sandbox
