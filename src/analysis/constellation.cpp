#include "analysis/constellation.h"

#include <cmath>
#include <limits>
#include <numeric>

#include "analysis/islands.h"

namespace petri {
namespace {

Point scaled(Point point, Coord factor) {
  return {point.x * factor, point.y * factor};
}

/// How far `a` gains on `b` in the product of their periods.
Point gain(const Repeat& a, const Repeat& b) {
  return scaled(a.shift, static_cast<Coord>(b.period)) - scaled(b.shift, static_cast<Coord>(a.period));
}

}  // namespace

std::optional<Constellation> Constellation::from_frames(const std::vector<Cells>& frames,
                                                        const Universe& universe) {
  if (universe.rule.range() > Tile::side / 4) return std::nullopt;
  std::map<Point, int> island_of;
  for (const Cells& frame : frames) {
    for (const auto& [index, tile] : frame.tiles()) island_of.try_emplace(index);
  }
  std::vector<std::vector<Cells>> histories(number_islands(island_of, 1), std::vector<Cells>(frames.size()));
  for (std::size_t n = 0; n < frames.size(); ++n) {
    for (const auto& [index, tile] : frames[n].tiles()) {
      histories[island_of.at(index)][n].put_tile(index, tile);
    }
  }
  Constellation result;
  result.range_ = universe.rule.range();
  for (std::vector<Cells>& history : histories) {
    std::optional<Part> part = part_from(std::move(history), universe);
    if (!part) return std::nullopt;
    result.parts_.push_back(std::move(*part));
  }
  return result;
}

std::optional<Constellation::Part> Constellation::part_from(std::vector<Cells> frames,
                                                            const Universe& universe) {
  for (Generation period = 1; period < frames.size(); ++period) {
    const std::optional<Repeat> repeat = find_repeat(frames[0], frames[period], period, universe);
    if (!repeat || !must_continue(*repeat, universe)) continue;
    Part part{shortest_seen(*repeat, universe, [&](Generation n) { return frames[n]; })};
    frames.resize(part.repeat.period);
    for (const Cells& phase : frames) part.reach = part.reach.united(phase.bounds());
    part.reach = part.reach.grown(part.repeat.stride() + universe.rule.range());
    part.phases = std::move(frames);
    return part;
  }
  return std::nullopt;
}

std::optional<Constellation::Encounter> Constellation::encounter(const Part& a, const Part& b) const {
  const Point gained = gain(a.repeat, b.repeat);
  // Parts in step keep the tile between them, less at most one stride.
  if (gained == Point{} && std::max(a.repeat.stride(), b.repeat.stride()) < Tile::side - 2 * range_) {
    return std::nullopt;
  }
  constexpr long double ever = std::numeric_limits<long double>::infinity();
  const auto periods = static_cast<long double>(a.repeat.period * b.repeat.period);
  Encounter when{-ever, ever};
  // Along one axis the boxes overlap while `a` has gained between `least` and `most` cells.
  const auto overlap = [&](Coord speed, Coord least, Coord most) {
    if (speed == 0) return least <= 0 && most >= 0;
    const long double one = static_cast<long double>(least) * periods / static_cast<long double>(speed);
    const long double other = static_cast<long double>(most) * periods / static_cast<long double>(speed);
    when = {std::max(when.first, std::min(one, other) - 1), std::min(when.last, std::max(one, other) + 1)};
    return when.first <= when.last;
  };
  if (!overlap(gained.x, b.reach.x - a.reach.right(), b.reach.right() - a.reach.x) ||
      !overlap(gained.y, b.reach.y - a.reach.bottom(), b.reach.bottom() - a.reach.y)) {
    return std::nullopt;
  }
  return Encounter{std::floor(when.first), std::ceil(when.last)};
}

std::vector<Constellation::Encounter> Constellation::encounters() const {
  std::vector<Encounter> all;
  for (const Part& ship : parts_) {
    if (!ship.repeat.moves()) continue;
    for (const Part& other : parts_) {
      if (other.repeat.moves() && &other <= &ship) continue;
      if (const std::optional<Encounter> when = encounter(ship, other)) all.push_back(*when);
    }
  }
  std::ranges::sort(all, {}, &Encounter::first);
  std::vector<Encounter> merged;
  for (const Encounter& next : all) {
    if (merged.empty() || next.first > merged.back().last) merged.push_back(next);
    merged.back().last = std::max(merged.back().last, next.last);
  }
  return merged;
}

Cells Constellation::cells_before(Generation back) const {
  Cells cells;
  for (const Part& part : parts_) {
    const Generation period = part.repeat.period;
    const Generation cycles = back / period + (back % period != 0);
    const Cells& phase = part.phases[cycles * period - back];
    if (part.repeat.moves()) {
      cells.overlay(phase.moved(scaled(part.repeat.shift, -static_cast<Coord>(cycles))));
    } else {
      cells.overlay(phase);
    }
  }
  return cells;
}

Fate Constellation::fate() const {
  const Repeat& lead = parts_.front().repeat;
  const bool in_step =
      std::ranges::all_of(parts_, [&](const Part& part) { return gain(part.repeat, lead) == Point{}; });
  Generation period = 1;
  for (const Part& part : parts_) {
    if (!in_step && part.repeat.moves()) continue;
    const Generation factor = part.repeat.period / std::gcd(period, part.repeat.period);
    if (period > coord_limit / factor) return {};
    period *= factor;
  }
  if (!in_step) return {.kind = FateKind::settles, .period = period};
  return fate_of({period, scaled(lead.shift, static_cast<Coord>(period / lead.period))});
}

}  // namespace petri
