#include "search/symmetric_soup.h"

#include "life/transform.h"

namespace petri {

Cells symmetric_soup(const Soup& soup) {
  const std::uint64_t choice = scramble(soup.seed);
  // A corner, or the middle of a side, lies at the centre of symmetry.
  const Point corner{choice >> 8 & 1 ? 0 : -soup.area.width / 2, 0};
  Cells cells = soup.cells().moved(corner - soup.area.corner());
  const Cells quarter_turn = turned(cells, Turn::clockwise);
  switch (choice % 4) {
    case 0:  // Mirrored in an axis.
      cells.overlay(turned(cells, Turn::flip_y));
      break;
    case 1:  // Mirrored in a diagonal.
      cells.overlay(turned(quarter_turn, Turn::flip_x));
      break;
    case 2:  // Four quarter turns.
      cells.overlay(quarter_turn);
      [[fallthrough]];
    default:  // A half turn.
      cells.overlay(turned(turned(cells, Turn::flip_x), Turn::flip_y));
  }
  // On the octagon board the centre can be either shape.
  return cells.moved({static_cast<Coord>(choice >> 9 & 1), 0});
}

}  // namespace petri
