#include "analysis/cycle.h"

#include "life/transform.h"

namespace petri {
namespace {

/// How far `later` lies from `earlier`, if it is the same pattern and must go on repeating so.
std::optional<Point> shift_between(const Points& earlier, const Points& later, Generation period,
                                   const Rule& rule) {
  if (earlier.empty() || later.size() != earlier.size() || (rule.alternates() && period % 2 != 0))
    return std::nullopt;
  const Point shift = later.front() - earlier.front();
  const bool same = std::ranges::equal(earlier, later, [&](Point a, Point b) { return a + shift == b; });
  return same && legal_offset(shift, rule) == shift ? std::optional(shift) : std::nullopt;
}

}  // namespace

Rect box_of(const Points& points) {
  if (points.empty()) return {};
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  return Rect::between({left.x, points.front().y}, {right.x, points.back().y});
}

Points moved(Points points, Point by) {
  for (Point& point : points) point = point + by;
  return points;
}

Points at_origin(Points points, const Rule& rule) {
  const Point offset = legal_offset(Point{} - box_of(points).corner(), rule);
  return moved(std::move(points), offset);
}

Cells to_cells(const Points& points) {
  Cells cells;
  for (const Point point : points) cells.set(point, live_state);
  return cells;
}

Points Cycle::at(Coord generation) const {
  const Coord periods = floor_div(generation, period());
  return moved(phases[floor_mod(generation, period())], {shift.x * periods, shift.y * periods});
}

Cycle Cycle::from(Coord generation) const {
  Cycle later{{}, shift};
  for (Coord phase = 0; phase < period(); ++phase) later.phases.push_back(at(generation + phase));
  return later;
}

Rect Cycle::reach() const {
  Rect box = box_of(phases.front()).moved(shift);
  for (const Points& phase : phases) box = box.united(box_of(phase));
  return box;
}

Fate Cycle::fate() const {
  Fate fate = fate_of({phases.size(), shift});
  fate.population = phases.front().size();
  return fate;
}

Cycle at_origin(Cycle cycle, const Rule& rule) {
  const Point offset = legal_offset(Point{} - box_of(cycle.phases.front()).corner(), rule);
  for (Points& phase : cycle.phases) phase = moved(std::move(phase), offset);
  return cycle;
}

std::optional<Cycle> find_cycle(Engine& scratch, const Points& cells, Generation longest,
                                const std::stop_token& stop) {
  constexpr std::size_t most_cells_kept = 1 << 23;
  const Rule& rule = scratch.universe().rule;
  // Far from the origin they would straddle tiles, and cost up to four times as much.
  const Point offset = legal_offset(Point{16, 16} - box_of(cells).corner(), rule);
  scratch.load(to_cells(moved(cells, offset)));
  Cycle cycle{{cells}};
  for (std::size_t kept = 0; cycle.phases.size() <= longest && kept <= most_cells_kept;) {
    if (stop.stop_requested()) throw Cancelled();
    scratch.advance(1);
    Points next = moved(scratch.read(Rect::everything()).points(), Point{} - offset);
    if (next.empty()) break;
    if (const auto shift = shift_between(cells, next, cycle.phases.size(), rule)) {
      cycle.shift = *shift;
      return cycle;
    }
    kept += next.size();
    cycle.phases.push_back(std::move(next));
  }
  return std::nullopt;
}

Cycle shortest(Cycle cycle, const Rule& rule) {
  for (Coord period = 1; period < cycle.period(); ++period) {
    if (const auto shift = shift_between(cycle.phases.front(), cycle.phases[period], period, rule)) {
      cycle.phases.resize(period);
      cycle.shift = *shift;
    }
  }
  return cycle;
}

}  // namespace petri
