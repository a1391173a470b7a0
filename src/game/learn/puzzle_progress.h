#pragma once

#include "game/learn/daily.h"
#include "system/settings.h"

namespace petri {

// What the settings remember of the puzzles.

bool is_solved(const Puzzle& puzzle, const Settings& settings);
void note_solved(const Puzzle& puzzle, Settings& settings);

bool daily_is_solved(Day day, const Settings& settings);
/// How many days running the daily puzzle was solved, up to `day` or the day before.
int daily_streak(Day day, const Settings& settings);
void note_daily_solved(Day day, Settings& settings);
/// A daily puzzle whose solution was shown can still be solved, but ends the streak.
void note_daily_shown(Day day, Settings& settings);

}  // namespace petri
