#pragma once

#include "game/record.h"

namespace petri {

/// An engine that plays a record as it steps, placing each round's pieces when their generation comes.
/// `inner` has the record's universe. The moves are not checked.
std::unique_ptr<Engine> make_replay_engine(const Record& record, std::unique_ptr<Engine> inner);

}  // namespace petri
