#pragma once

#include <array>
#include <string>
#include <vector>

#include "game/match/match_setup.h"

namespace petri::ui {

/// Who can take a seat, in the order that the set-up screen offers them.
struct SeatChoice {
  std::string_view label;
  std::string_view player;
  std::string_view tip;
};
inline constexpr std::array<SeatChoice, 6> seat_choices{{
    {"Person", human_player, ""},
    {"Easy", "easy", "A computer player that drops patterns at random"},
    {"Medium", "medium", "A computer player that tries placements and takes the best"},
    {"Hard", "hard", "A computer player that invents its own shapes"},
    {"Expert", "expert", "A computer player that works out what you might play"},
    {"Program", program_prefix, "A bot of your own, started through the shell"},
}};
inline constexpr int person_choice = 0;
inline constexpr int easy_choice = 1;
inline constexpr int program_choice = 5;

/// The set-up screen's fields, as typed.
struct SetupForm {
  struct SeatFields {
    std::string name;  // Blank for default_name().
    int choice = person_choice;
    std::string command;
  };

  std::array<SeatFields, 2> seats;
  std::string size;  // Blank to fit the window.
  std::string cell_pixels = std::to_string(default_cell_pixels);
  int edges = 0;  // Torus or plane.
  std::string rule;
  std::string pieces;
  std::string generations;
  std::string rounds;
  std::string income;
  std::string hill_bonus;
  std::string forecast_limit;  // Blank for no limit.
  int banked = 0;
  bool hints = true;
  bool forecasts = true;
  std::string clock;  // Blank for no clock.
  std::string step_time = std::to_string(default_step_milliseconds);

  SetupForm() { apply(MatchSettings{}); }

  /// Takes a preset's rule and counts. It keeps the players and a pace that the user typed, and keeps a typed
  /// board size unless the preset needs its own.
  void apply(const MatchSettings& preset);
  bool matches(const MatchSettings& preset) const;
  /// Whether the board is sized by `cell_pixels`, and not by `size`.
  bool fits_window() const;
  std::string default_name(Seat seat) const;
};

struct ParsedSetup {
  struct Problem {
    const std::string* field;
    std::string message;
  };

  MatchSetup setup;  // Valid only if there are no problems.
  std::vector<Problem> problems;

  bool has_problem_in(const std::string& field) const;
};

/// `width` and `height` are the room for the board on screen.
ParsedSetup read_form(const SetupForm& form, double width, double height);

}  // namespace petri::ui
