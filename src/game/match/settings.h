#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "life/board.h"
#include "life/rules/life_like.h"

namespace petri {

struct MatchSettings {
  Universe universe{life_rule(Colouring::majority), Board::torus(96, 54)};
  int pieces = 60;  // Per player, at the start.
  int generations_per_round = 30;
  int round_limit = 8;  // 0 for none.
  bool banked = false;  // Whether every round's points count, and not only the last one's.
  int income = 0;       // Pieces that each player gains before every round but the first.
  int hill_bonus = 0;   // A live cell is a point, and one on the hill that many more.
  /// How many forecasts a person may ask for in one turn. With 0, the forecast follows every click and the
  /// cursor.
  int forecast_limit = 0;

  /// The middle of the board, which lies equally in both halves.
  Rect hill() const { return Rect::centred(universe.board.width / 8 * 2, universe.board.height / 4 * 2); }
  /// Whether this is the classic game: no banked points, no income and no hill.
  bool classic() const { return !banked && income == 0 && hill_bonus == 0; }

  friend bool operator==(const MatchSettings&, const MatchSettings&) = default;
};

/// The whole numbers that a setting accepts.
struct SettingRange {
  std::string_view name;
  int least = 0;
  int most = 0;

  /// Both throw InputError naming the setting and its range.
  int checked(std::int64_t value) const;
  int parse(std::string_view typed) const;
};

inline constexpr SettingRange board_width_range{"the board's width", 16, 4096};
inline constexpr SettingRange board_height_range{"the board's height", 16, 4096};
inline constexpr SettingRange cell_pixels_range{"the cell size in pixels", 10, 50};
inline constexpr SettingRange pieces_range{"pieces per player", 1, 100'000};
inline constexpr SettingRange generations_range{"generations per round", 1, 100'000};
inline constexpr SettingRange round_limit_range{"the round limit", 0, 1000};
inline constexpr SettingRange income_range{"the income", 0, 1000};
inline constexpr SettingRange hill_bonus_range{"the hill's bonus", 0, 100};
inline constexpr SettingRange forecast_limit_range{"the forecasts per turn", 0, 100};
inline constexpr SettingRange step_time_range{"the milliseconds per generation", 10, 3'600'000};

inline constexpr int default_cell_pixels = 15;
inline constexpr int default_step_milliseconds = 100;

/// The pace at which a round is first shown. A round of few generations goes slowly, so that it can be
/// followed.
inline int usual_step_milliseconds(const MatchSettings& settings) {
  return settings.generations_per_round <= 10 ? 250 : default_step_milliseconds;
}

/// Throws InputError naming the first setting that a match cannot have.
void validate(const MatchSettings& settings);

/// The largest board for a match under `rule` that fits an area of the screen.
Board board_to_fit(double width, double height, int cell_pixels, Edges edges, const Rule& rule);

struct MatchPreset {
  std::string_view name;  // Its first word, in lower case, names it on the command line.
  std::string_view summary;
  MatchSettings settings;
};

/// In the order that the window offers them. Standard has the default settings.
std::vector<MatchPreset> match_presets();
/// Takes "duel", "harvest", "standard", "quick", "single" or "octagons". Throws InputError.
MatchSettings preset_named(std::string_view name);

}  // namespace petri
