#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "life/geometry.h"
#include "life/rule.h"

namespace petri {

enum class Edges { infinite, torus, plane };

/// Golly's limit for the side of a bounded board.
inline constexpr Coord longest_side = 2'000'000'000;

struct Board {
  Edges edges = Edges::infinite;
  Coord width = 0;
  Coord height = 0;

  static constexpr Board torus(Coord width, Coord height) { return {Edges::torus, width, height}; }
  static constexpr Board plane(Coord width, Coord height) { return {Edges::plane, width, height}; }

  constexpr bool bounded() const { return edges != Edges::infinite; }
  constexpr Rect area() const { return bounded() ? Rect::centred(width, height) : Rect::everything(); }

  /// The board's cell for `point`: wrapped on a torus, and nothing if it lies beyond an edge.
  constexpr std::optional<Point> locate(Point point) const {
    const Rect cells = area();
    if (cells.contains(point)) return point;
    if (edges != Edges::torus) return std::nullopt;
    return Point{cells.x + floor_mod(point.x - cells.x, width),
                 cells.y + floor_mod(point.y - cells.y, height)};
  }

  friend constexpr bool operator==(const Board&, const Board&) = default;
};

/// Everything that decides how cells evolve.
struct Universe {
  Universe() = default;
  Universe(const Rule& its_rule, const Board& its_board = {}) : rule(its_rule), board(its_board) {}

  Rule rule;
  Board board;

  friend bool operator==(const Universe&, const Universe&) = default;
};

/// Throws InputError if the board's size is out of range or does not suit the rule.
void validate(const Universe& universe);

/// Reads "WxH" as a centred rectangle.
Rect parse_size(std::string_view text);

/// Reads "infinite", "torus:WxH" or "plane:WxH", the form that to_string writes.
Board parse_board(std::string_view text);
std::string to_string(const Board& board);

/// Reads a rule with an optional suffix such as ":T64,32". Without a suffix the board is `otherwise`.
Universe parse_universe(std::string_view text, const Board& otherwise = {});
/// The rule with its board suffix, as files hold it.
std::string to_string(const Universe& universe);

}  // namespace petri
