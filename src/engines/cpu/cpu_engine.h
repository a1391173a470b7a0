#pragma once

#include "life/engine.h"

namespace petri {

extern const EngineKind cpu_kind;

/// The bit-sliced, vectorised and threaded engine, for every rule and plain board. Throws OverBudget if a
/// bounded board does not fit the memory budget.
std::unique_ptr<Engine> make_cpu_engine(const Universe& universe, const EngineOptions& options = {});

/// The vector instructions that the engine uses on this machine, such as "AVX2".
std::string cpu_vector_instructions();

}  // namespace petri
