#include "search/ships.h"

namespace petri {

std::optional<std::uint64_t> packed_8x8(const Points& cells, Point corner) {
  std::uint64_t packed = 0;
  for (const Point cell : cells) {
    if (!Rect{corner.x, corner.y, 8, 8}.contains(cell)) return std::nullopt;
    packed |= std::uint64_t{1} << (8 * (cell.y - corner.y) + cell.x - corner.x);
  }
  return packed;
}

std::vector<Cycle> forms_of(const Cycle& cycle, const LocalRule& rule) {
  std::vector<Cycle> forms;
  for (const Orientation& orientation : rule.symmetries()) {
    for (Coord phase = 0; phase < cycle.period(); phase += rule.phase_step())
      forms.push_back(at_origin(orientation(cycle.from(phase)), rule.rule()));
  }
  return forms;
}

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
      const auto& [cycle, reach] = *flight.ship;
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
  constexpr Generation longest_period = 64;
  constexpr std::size_t most_entries = 1 << 16;
  if (cells.rows.empty() || cells.rows.size() > 8) return std::nullopt;
  std::uint64_t packed = 0;
  for (std::size_t y = 0; y < cells.rows.size(); ++y) {
    if (cells.rows[y] > 0xff) return std::nullopt;
    packed |= cells.rows[y] << 8 * y;
  }
  auto& table = table_for(cells.corner);
  if (study && !table.contains(packed)) {
    if (table.size() >= most_entries) std::erase_if(table, [](const auto& entry) { return !entry.second; });
    table[packed] = nullptr;
    const std::optional<Cycle> cycle = find_cycle(scratch_, cells.points(), longest_period);
    for (const Cycle& form : cycle && cycle->moves() ? forms_of(*cycle, rule_) : std::vector<Cycle>()) {
      const Point corner = box_of(form.phases.front()).corner();
      const std::optional<std::uint64_t> its_cells = packed_8x8(form.phases.front(), corner);
      if (its_cells && !table_for(corner)[*its_cells])
        table_for(corner)[*its_cells] = std::make_unique<Ship>(form);
    }
  }
  const auto found = table.find(packed);
  if (found == table.end() || !found->second) return std::nullopt;
  const Ship& ship = *found->second;
  return Flight{&ship, cells.corner - box_of(ship.cycle.phases.front()).corner(), generation};
}

}  // namespace petri
