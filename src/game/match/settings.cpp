#include "game/match/settings.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"

namespace petri {
namespace {

InputError outside_range(const SettingRange& range, std::string_view given) {
  return InputError(fmt::format("{} must be a whole number from {} to {}, not {}", range.name,
                                with_commas(range.least), with_commas(range.most), given));
}

}  // namespace

int SettingRange::checked(std::int64_t value) const {
  if (value < least || value > most) throw outside_range(*this, std::to_string(value));
  return static_cast<int>(value);
}

int SettingRange::parse(std::string_view typed) const {
  const std::string text = folded(typed);
  std::string digits = text;
  std::erase(digits, ',');
  const auto value = parse_number<std::int64_t>(digits);
  // "1,000" is a thousand, but "1,5" is not fifteen.
  if (!value || (digits != text && with_commas(*value) != text)) {
    throw outside_range(*this, text.empty() ? "blank" : in_quotes(typed));
  }
  return checked(*value);
}

void validate(const MatchSettings& settings) {
  const auto& [rule, board] = settings.universe;
  if (!board.bounded()) throw InputError("a match needs a bounded board; use a torus or a plane");
  if (!board.plain())
    throw InputError(fmt::format("a match is not played on a {}; use a torus or a plane", kind_of(board)));
  board_width_range.checked(board.width);
  board_height_range.checked(board.height);
  if (board.width % 2 != 0) {
    throw InputError(
        fmt::format("the board's width must be even, so that the halves are equal, not {}", board.width));
  }
  if (!rule.two_colours()) {
    Rule coloured = with_colouring(rule, Colouring::majority);
    if (!coloured.two_colours()) coloured = life_rule(Colouring::majority);
    throw InputError(fmt::format("a match needs a two-colour rule; use {} in place of {}",
                                 to_string(coloured), to_string(rule)));
  }
  validate(settings.universe);
  pieces_range.checked(settings.pieces);
  generations_range.checked(settings.generations_per_round);
  round_limit_range.checked(settings.round_limit);
  income_range.checked(settings.income);
  hill_bonus_range.checked(settings.hill_bonus);
  forecast_limit_range.checked(settings.forecast_limit);
  if (settings.round_limit == 0 && (settings.banked || settings.income != 0))
    throw InputError("a match with banked points or an income needs a round limit");
}

Board board_to_fit(double width, double height, int cell_pixels, Edges edges, const Rule& rule) {
  const auto side = [&](double pixels, const SettingRange& range, bool even) {
    const auto cells = static_cast<Coord>(std::clamp<double>(pixels / cell_pixels, range.least, range.most));
    return even ? cells - cells % 2 : cells;
  };
  return {edges, side(width, board_width_range, true), side(height, board_height_range, rule.octagonal())};
}

std::vector<MatchPreset> match_presets() {
  // docs/balance.md tells how the numbers of Duel, Harvest and Octagons were chosen.
  return {
      {"Duel",
       "Five quick rounds for the hill, with three forecasts a turn.",
       {.universe = {life_rule(Colouring::majority), Board::torus(16, 16)},
        .pieces = 6,
        .generations_per_round = 8,
        .round_limit = 5,
        .banked = true,
        .income = 6,
        .hill_bonus = 2,
        .forecast_limit = 3}},
      {"Harvest",
       "Points are banked every round, and the hill counts double.",
       {.universe = {life_rule(Colouring::majority), Board::torus(40, 24)},
        .pieces = 10,
        .generations_per_round = 20,
        .round_limit = 8,
        .banked = true,
        .income = 10,
        .hill_bonus = 1}},
      {"Octagons",
       "Life blooms briefly here. Points are banked every round.",
       {.universe = {octagon_rule(Colouring::majority), Board::torus(40, 24)},
        .pieces = 12,
        .generations_per_round = 4,
        .round_limit = 8,
        .banked = true,
        .income = 10,
        .hill_bonus = 1}},
      {"Standard", "Up to eight rounds to build, raid and defend.", {}},
      {"Quick", "Three short rounds.", {.pieces = 25, .generations_per_round = 20, .round_limit = 3}},
      {"Single turn",
       "One hidden move each, then a long run.",
       {.pieces = 40, .generations_per_round = 200, .round_limit = 1}},
  };
}

MatchSettings preset_named(std::string_view name) {
  for (const MatchPreset& preset : match_presets()) {
    if (folded(name) == folded(preset.name.substr(0, preset.name.find(' ')))) return preset.settings;
  }
  throw InputError(fmt::format("{} is not a preset; use duel, harvest, octagons, standard, quick or single",
                               in_quotes(name)));
}

}  // namespace petri
