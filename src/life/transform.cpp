#include "life/transform.h"

namespace petri {

Point turned(Point point, Turn turn) {
  switch (turn) {
    case Turn::clockwise:
      return {-point.y, point.x};
    case Turn::anticlockwise:
      return {point.y, -point.x};
    case Turn::flip_x:
      return {-point.x, point.y};
    case Turn::flip_y:
      break;
  }
  return {point.x, -point.y};
}

Rect turned(const Rect& area, Turn turn) {
  if (area.empty()) return {};
  return Rect::between(turned(area.corner(), turn), turned(Point{area.right() - 1, area.bottom() - 1}, turn));
}

Cells turned(const Cells& cells, Turn turn) {
  // Turning about a tile corner maps whole tiles to whole tiles; one move then fixes the centre.
  const Point shift = turned(Tile::area_of({}), turn).corner();
  Cells result;
  for (const auto& [index, tile] : cells.tiles()) {
    Tile image;
    for (int y = 0; y < Tile::side; ++y) {
      for (Word row = tile.occupied(y); row != 0; row &= row - 1) {
        const int x = std::countr_zero(row);
        const Point to = turned(Point{x, y}, turn) - shift;
        image.set(static_cast<int>(to.y), Word{1} << to.x, tile.get(x, y));
      }
    }
    result.put_tile(turned(index, turn), std::move(image));
  }
  return result.moved(shift);
}

Point legal_offset(Point offset, const Rule& rule) {
  return rule.checkered() && !has_even_parity(offset) ? offset + Point{1, 0} : offset;
}

Point offset_to_centre(const Rect& box, Point cell, const Rule& rule) {
  return legal_offset(cell - box.middle(), rule);
}

Cells landed(const Cells& cells, const Board& board) {
  Cells result = cells.cropped(board.area());
  if (!board.wraps()) return result;
  Cells outside = cells;
  outside.erase(board.area());
  outside.for_each([&](Point point, State state) { result.set(*board.locate(point), state); });
  return result;
}

}  // namespace petri
