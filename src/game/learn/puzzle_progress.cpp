#include "game/learn/puzzle_progress.h"

#include <cmath>
#include <limits>

#include "base/text.h"

namespace petri {
namespace {

// Days are counted from 1 January 1970.
constexpr const char* last_solved_setting = "daily.last_solved";
constexpr const char* last_shown_setting = "daily.last_shown";
constexpr const char* streak_setting = "daily.streak";

std::string solved_setting(const Puzzle& puzzle) {
  return "solved." + folded(puzzle.title);
}

double days_since(const char* setting, Day day, const Settings& settings) {
  return static_cast<double>(day.time_since_epoch().count()) -
         settings.number(setting, -std::numeric_limits<double>::infinity());
}

}  // namespace

bool is_solved(const Puzzle& puzzle, const Settings& settings) {
  return settings.flag(solved_setting(puzzle), false);
}

void note_solved(const Puzzle& puzzle, Settings& settings) {
  settings.set_flag(solved_setting(puzzle), true);
}

bool daily_is_solved(Day day, const Settings& settings) {
  return days_since(last_solved_setting, day, settings) == 0;
}

int daily_streak(Day day, const Settings& settings) {
  // The date steps back by a day for a traveller who flies west, and the streak should survive that.
  if (std::abs(days_since(last_solved_setting, day, settings)) > 1) return 0;
  return static_cast<int>(std::clamp(settings.number(streak_setting, 0), 0.0, 1e6));
}

void note_daily_solved(Day day, Settings& settings) {
  const double since = days_since(last_solved_setting, day, settings);
  if (since == 0 || since == -1) return;
  const bool shown = days_since(last_shown_setting, day, settings) == 0;
  settings.set_integer(streak_setting, shown ? 0 : daily_streak(day, settings) + 1);
  settings.set_integer(last_solved_setting, day.time_since_epoch().count());
}

void note_daily_shown(Day day, Settings& settings) {
  settings.set_integer(last_shown_setting, day.time_since_epoch().count());
  if (days_since(last_solved_setting, day, settings) > 0) settings.set_integer(streak_setting, 0);
}

}  // namespace petri
