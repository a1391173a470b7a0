#include "analysis/repeat.h"

#include "life/transform.h"

namespace petri {
namespace {

/// The line that follows the widest gap between `lines`, on a circle.
Coord after_widest_gap(std::vector<Coord>& lines, Coord circumference) {
  std::ranges::sort(lines);
  Coord best = lines.front();
  Coord widest = lines.front() + circumference - lines.back();
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (lines[i] - lines[i - 1] <= widest) continue;
    widest = lines[i] - lines[i - 1];
    best = lines[i];
  }
  return best;
}

/// The corner of the cells' box on a torus, where the box may lie across the edges.
Point corner_on_torus(const Cells& cells, const Board& board) {
  std::vector<Coord> columns;
  std::vector<Coord> rows;
  for (const auto& [index, tile] : cells.tiles()) {
    const Point corner = Tile::area_of(index).corner();
    std::uint64_t occupied = 0;
    for (int y = 0; y < Tile::side; ++y) {
      occupied |= tile.occupied(y);
      if (tile.occupied(y) != 0) rows.push_back(corner.y + y);
    }
    for (; occupied != 0; occupied &= occupied - 1) columns.push_back(corner.x + std::countr_zero(occupied));
  }
  return {after_widest_gap(columns, board.width), after_widest_gap(rows, board.height)};
}

Point likely_shift(const Cells& earlier, const Cells& later, const Board& board) {
  if (board.infinite()) return later.bounds().corner() - earlier.bounds().corner();
  // The cell of a torus with these coordinates is the shortest way round.
  return *board.locate(corner_on_torus(later, board) - corner_on_torus(earlier, board));
}

}  // namespace

Fate fate_of(const Repeat& repeat) {
  const FateKind in_place = repeat.period == 1 ? FateKind::still : FateKind::oscillates;
  return {.kind = repeat.moves() ? FateKind::moves : in_place,
          .period = repeat.period,
          .displacement = repeat.shift};
}

std::optional<Repeat> find_repeat(const Cells& earlier, const Cells& later, Generation period,
                                  const Universe& universe) {
  if (earlier == later) return Repeat{period, {}};
  const auto& [rule, board] = universe;
  if (!(board.infinite() || board.wraps()) || earlier.census() != later.census()) return std::nullopt;
  const Repeat repeat{period, likely_shift(earlier, later, board)};
  if (!repeat.moves() || static_cast<Generation>(repeat.stride() / rule.range()) > period)
    return std::nullopt;
  if (rule.checkered() && !has_even_parity(repeat.shift)) return std::nullopt;
  if (landed(earlier.moved(repeat.shift), board) != later) return std::nullopt;
  return repeat;
}

bool must_continue(const Repeat& repeat, const Universe& universe) {
  const Rule& rule = universe.rule;
  if (rule.alternates() && repeat.period % 2 != 0) return false;
  if (!rule.has_tied_births()) return true;
  if (repeat.shift.x != 0 && universe.board.width % 2 != 0) return false;
  return (static_cast<Generation>(repeat.shift.x) + repeat.period) % 2 == 0;
}

}  // namespace petri
