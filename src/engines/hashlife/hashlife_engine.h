#pragma once

#include <optional>

#include "life/engine.h"

namespace petri {

extern const EngineKind hashlife_kind;

/// Why HashLife cannot run this universe, as a one-line message; nothing if it can.
std::optional<std::string> hashlife_refusal(const Universe& universe);

/// Throws InputError with the refusal. Work is reused best when each advance() is a power of two that divides
/// the generations stepped since load(), as in 64, 64, 128, 256.
std::unique_ptr<Engine> make_hashlife_engine(const Universe& universe, const EngineOptions& options = {});

}  // namespace petri
