#include "ui/match/setup_form.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/lines.h"

namespace petri::ui {

void SetupForm::apply(const MatchSettings& preset) {
  rule = to_string(preset.universe.rule);
  pieces = std::to_string(preset.pieces);
  generations = std::to_string(preset.generations_per_round);
  rounds = std::to_string(preset.round_limit);
  income = std::to_string(preset.income);
  hill_bonus = std::to_string(preset.hill_bonus);
  forecast_limit = preset.forecast_limit == 0 ? "" : std::to_string(preset.forecast_limit);
  banked = preset.banked ? 1 : 0;
  const auto size_for = [](const MatchSettings& each) {
    return each.classic() ? "" : fmt::format("{}x{}", each.universe.board.width, each.universe.board.height);
  };
  if (!preset.classic() || std::ranges::any_of(match_presets(), [&](const MatchPreset& each) {
        return size == size_for(each.settings);
      }))
    size = size_for(preset);
  if (!preset.classic()) edges = 0;
  if (std::ranges::any_of(match_presets(), [&](const MatchPreset& each) {
        return step_time == std::to_string(usual_step_milliseconds(each.settings));
      }))
    step_time = std::to_string(usual_step_milliseconds(preset));
}

bool SetupForm::matches(const MatchSettings& preset) const {
  SetupForm applied;
  applied.apply(preset);
  // The classic presets suit any board.
  if (!preset.classic() && (size != applied.size || edges != applied.edges)) return false;
  return rule == applied.rule && pieces == applied.pieces && generations == applied.generations &&
         rounds == applied.rounds && income == applied.income && hill_bonus == applied.hill_bonus &&
         forecast_limit == applied.forecast_limit && banked == applied.banked;
}

bool SetupForm::fits_window() const {
  return folded(size).empty();
}

std::string SetupForm::default_name(Seat seat) const {
  const int choice = seats[index_of(seat)].choice;
  const std::string_view kind = choice == person_choice ? "Player" : seat_choices[choice].label;
  const bool numbered = choice == person_choice || choice == seats[index_of(other(seat))].choice;
  return numbered ? fmt::format("{} {}", kind, number_of(seat)) : std::string(kind);
}

bool ParsedSetup::has_problem_in(const std::string& field) const {
  return std::ranges::find(problems, &field, &Problem::field) != problems.end();
}

ParsedSetup read_form(const SetupForm& form, double width, double height) {
  ParsedSetup reading;
  const auto read = [&](const std::string& field, auto parse) {
    try {
      parse(field);
    } catch (const InputError& error) {
      reading.problems.push_back({&field, error.what()});
    }
  };
  const auto read_number = [&](const std::string& field, const SettingRange& range, int& value) {
    read(field, [&](const std::string& typed) { value = range.parse(typed); });
  };

  for (const Seat seat : both_seats) {
    const SetupForm::SeatFields& fields = form.seats[index_of(seat)];
    Contestant& contestant = reading.setup.contestants[index_of(seat)];
    contestant = {std::string(without_blanks_around(fields.name)),
                  std::string(seat_choices[fields.choice].player)};
    if (contestant.name.empty()) contestant.name = form.default_name(seat);
    if (fields.choice != program_choice) continue;
    contestant.player += fields.command;
    if (folded(fields.command).empty()) {
      reading.problems.push_back({&fields.command, "type the command that starts the program"});
    }
  }

  MatchSettings& settings = reading.setup.settings;
  read(form.rule, [&](const std::string& typed) {
    const Rule rule = parse_rule(typed);
    validate(MatchSettings{{rule, settings.universe.board}});
    settings.universe.rule = rule;
  });
  const Edges edges = form.edges == 0 ? Edges::torus : Edges::plane;
  if (form.fits_window()) {
    int cell_pixels = default_cell_pixels;
    read_number(form.cell_pixels, cell_pixels_range, cell_pixels);
    settings.universe.board = board_to_fit(width, height, cell_pixels, edges, settings.universe.rule);
  } else {
    read(form.size, [&](const std::string& typed) {
      Rect size;
      try {
        size = parse_size(typed);
      } catch (const InputError&) {
        throw InputError("write the board's size as WIDTHxHEIGHT, such as 96x54, or leave it blank");
      }
      settings.universe.board = {edges, size.width, size.height};
      validate(settings);
    });
  }
  read_number(form.pieces, pieces_range, settings.pieces);
  read_number(form.generations, generations_range, settings.generations_per_round);
  read_number(form.rounds, round_limit_range, settings.round_limit);
  read_number(form.income, income_range, settings.income);
  read_number(form.hill_bonus, hill_bonus_range, settings.hill_bonus);
  // The settings take 0 for no limit, but a person who types "0 a turn" means the opposite.
  constexpr SettingRange typed_forecasts{forecast_limit_range.name, 1, forecast_limit_range.most};
  if (!folded(form.forecast_limit).empty())
    read_number(form.forecast_limit, typed_forecasts, settings.forecast_limit);
  settings.banked = form.banked != 0;
  if (reading.problems.empty()) read(form.rounds, [&](const std::string&) { validate(settings); });
  reading.setup.hints = form.hints;
  reading.setup.forecasts = form.forecasts;
  if (!folded(form.clock).empty()) read_number(form.clock, clock_range, reading.setup.clock_seconds);
  if (folded(form.step_time) == "0") {
    reading.setup.step_milliseconds = 0;
  } else {
    read_number(form.step_time, step_time_range, reading.setup.step_milliseconds);
  }
  return reading;
}

}  // namespace petri::ui
