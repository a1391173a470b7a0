#include "search/ships.h"

namespace petri {

Points Flight::cells_at(Generation generation) const {
  return moved(ship->cycle.at(static_cast<Coord>(generation - since)), offset);
}

Rect Flight::path_from(Generation generation) const {
  const Point shift = ship->cycle.shift;
  const Coord periods = static_cast<Coord>(generation - since) / ship->cycle.period();
  const Rect box = ship->reach.moved(offset + Point{shift.x * periods, shift.y * periods});
  constexpr Coord far = Coord{1} << 40;
  return box.united(box.moved({shift.x * far, shift.y * far}));
}

bool Flight::may_meet(const Flight& other, Generation from) const {
  double first = 0;
  double last = HUGE_VAL;
  bool in_step = true;
  for (const auto axis : {&Point::x, &Point::y}) {
    // Each ship stays within half of its size from a middle that moves steadily.
    struct Motion {
      double middle, size, speed;
    };
    const auto motion_of = [&](const Flight& flight) {
      const auto& [cells, cycle, reach] = *flight.ship;
      const auto size = static_cast<double>(Point{reach.width, reach.height}.*axis);
      const auto shift = static_cast<double>(cycle.shift.*axis);
      const double speed = shift / static_cast<double>(cycle.period());
      const auto start = static_cast<double>((reach.corner() + flight.offset).*axis);
      return Motion{start + (size - shift) / 2 + speed * static_cast<double>(from - flight.since),
                    size + std::abs(shift), speed};
    };
    const Motion a = motion_of(*this);
    const Motion b = motion_of(other);
    const double near = (a.size + b.size) / 2 + 2;
    const double apart = b.middle - a.middle;
    const double closing = a.speed - b.speed;
    if (closing == 0 && std::abs(apart) > near) return false;
    if (closing == 0) continue;
    in_step = false;
    first = std::max(first, std::min((apart - near) / closing, (apart + near) / closing));
    last = std::min(last, std::max((apart - near) / closing, (apart + near) / closing));
  }
  return !in_step && first <= last;
}

std::optional<Flight> ShipTable::flight_of(const Cutting& cells, Generation generation, bool study) {
  const std::shared_ptr<const Ship>* ship = ships_.find(cells);
  if (!ship && study && !cells.rows.empty()) {
    const std::optional<Cycle> cycle = find_cycle(scratch_, cells.points(), Ship::longest_period);
    ship = &ships_.add(cells,
                       cycle && cycle->moves() ? std::make_shared<const Ship>(Ship{cells, *cycle}) : nullptr);
  }
  if (!ship || !*ship) return std::nullopt;
  return Flight{*ship, cells.corner - (*ship)->cells.corner, generation};
}

}  // namespace petri
