#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "life/geometry.h"

namespace petri {

enum class Colouring { none, majority, immigration };

/// Bit n is set when n live neighbours give birth, or let a cell survive.
struct Counts {
  std::uint16_t birth = 1 << 3;
  std::uint16_t survival = 1 << 2 | 1 << 3;

  friend constexpr bool operator==(Counts, Counts) = default;
};

/// Who lives and whose cell it is. The default is Conway's Life.
struct Rule {
  Counts counts;
  Colouring colouring = Colouring::none;
  /// Set on the octagon board, where `counts` is for the octagons and this for the small squares.
  std::optional<Counts> squares;

  constexpr bool two_colours() const { return colouring != Colouring::none; }
  constexpr bool octagonal() const { return squares.has_value(); }
  /// Whether a birth can have as many parents of one colour as of the other.
  constexpr bool has_tied_births() const {
    constexpr unsigned even_counts = 0b1'0101'0100;
    return two_colours() && ((counts.birth | (squares ? squares->birth : 0)) & even_counts) != 0;
  }
  constexpr int planes() const { return two_colours() ? 2 : 1; }

  friend constexpr bool operator==(const Rule&, const Rule&) = default;
};

constexpr Rule life_rule(Colouring colouring = Colouring::none) {
  return {Counts{}, colouring, std::nullopt};
}

/// B3/S23+B23/S14.
constexpr Rule octagon_rule(Colouring colouring = Colouring::none) {
  return {Counts{}, colouring, Counts{1 << 2 | 1 << 3, 1 << 1 | 1 << 4}};
}

/// On the octagon board, whether the cell is an octagon and not a small square.
constexpr bool is_octagon(Point cell) {
  return ((cell.x + cell.y) & 1) == 0;
}

/// Reads any accepted spelling, without a board suffix. Throws InputError naming what is unsupported.
Rule parse_rule(std::string_view text);

/// The spelling for files and reports: "B3/S23", "LifeMajority", "B36/S23Immigration".
std::string to_string(const Rule& rule);

}  // namespace petri
