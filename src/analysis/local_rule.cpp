#include "analysis/local_rule.h"

#include <fmt/format.h>

#include "life/history_rule.h"

namespace petri {

Points Orientation::operator()(Points points) const {
  for (Point& point : points) point = (*this)(point);
  std::ranges::sort(points);
  return points;
}

Cycle Orientation::operator()(Cycle cycle) const {
  for (Points& phase : cycle.phases) phase = (*this)(std::move(phase));
  cycle.shift = (*this)(cycle.shift);
  return cycle;
}

bool LocalRule::takes(const Rule& rule) {
  const Rule base = base_rule(rule);
  return base.states() == 2 && !base.range_sum() && !base.tree();
}

LocalRule::LocalRule(const Rule& rule) : rule_(base_rule(rule)) {
  if (!takes(rule)) {
    throw InputError(fmt::format(
        "objects are told apart only under two-state rules of range 1, and {} is none", to_string(rule)));
  }
  for (const Coord x : {0, 1}) {
    for (const Generation generation : {0, 1}) {
      std::bitset<512>& table = tables_[x][generation];
      for (unsigned around = 0; around < table.size(); ++around) {
        std::array<State, 9> cells;
        for (std::size_t at = 0; at < cells.size(); ++at) cells[at] = around >> at & 1;
        table[around] = rule_.next_state({&cells[4], 3, {x, 0}, generation}) != dead_state;
        for (const Point offset : offsets) {
          if (table[around] != table[around & ~bit_of(offset)]) seen_[x] |= bit_of(offset);
        }
      }
    }
  }
  const bool hexagons = rule_.tiling() == Tiling::hexagons;
  const Orientation turn{{hexagons ? 1 : 0, 1}, {-1, 0}};
  for (Orientation each : {Orientation{}, Orientation{{0, 1}, {1, 0}}}) {
    for (int turns = 0; turns < (hexagons ? 6 : 4); ++turns, each = {turn(each.x_axis), turn(each.y_axis)}) {
      if (is_symmetry(each)) symmetries_.push_back(each);
    }
  }
}

bool LocalRule::is_symmetry(const Orientation& orientation) const {
  for (const Point cell : {Point{0, 0}, Point{1, 0}}) {
    for (unsigned around = 0; around < 512; ++around) {
      unsigned image = 0;
      for (const Point offset : offsets) {
        // A hexagon's turns take the two corners that are no neighbours out of the square.
        if ((around & bit_of(offset)) != 0 && sees(cell, offset)) image |= bit_of(orientation(offset));
      }
      if (lives(cell, 0, around) != lives(cell, 0, image) || lives(cell, 1, around) != lives(cell, 1, image))
        return false;
    }
  }
  return true;
}

}  // namespace petri
