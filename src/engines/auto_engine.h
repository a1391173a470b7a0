#pragma once

#include "engines/chooser.h"

namespace petri {

/// An engine that keeps its board on one of the chooser's, starting with `first`, and moves it to another
/// when that is faster or the present one fails. kind() and device() are those of the present one. With
/// `compared` it moves only after a failure.
std::unique_ptr<Engine> make_auto_engine(EngineChooser chooser, std::unique_ptr<Engine> first, bool compared);

}  // namespace petri
