#pragma once

#include <chrono>

#include "game/learn/puzzle.h"

namespace petri {

using Day = std::chrono::sys_days;

/// The date on this machine's calendar.
Day today();

/// Five ideas take turns.
Idea daily_idea(Day day);
/// The same puzzle on every machine.
Puzzle daily_puzzle(Day day);

}  // namespace petri
