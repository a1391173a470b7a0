#include "analysis/ash.h"

#include "analysis/separation.h"

namespace petri {
namespace {

/// The cells, in groups that are too far from each other to share a neighbour anywhere in `envelope`. A group
/// that crosses the edge of a torus carries on past it.
std::vector<Points> groups_within(const Cells& cells, Cells envelope, const Board& board) {
  std::vector<Points> groups;
  cells.for_each([&](Point seed, State) {
    if (envelope.get(seed) == dead_state) return;
    envelope.set(seed, dead_state);
    Points& group = groups.emplace_back(Points{seed});
    for (std::vector<Point> open{seed}; !open.empty();) {
      const Point from = open.back();
      open.pop_back();
      for (int around = 0; around < 25; ++around) {
        const Point next = from + Point{around % 5 - 2, around / 5 - 2};
        const std::optional<Point> cell = board.locate(next);
        if (!cell || envelope.get(*cell) == dead_state) continue;
        envelope.set(*cell, dead_state);
        open.push_back(next);
        if (cells.get(*cell) != dead_state) group.push_back(next);
      }
    }
    std::ranges::sort(group);
  });
  return groups;
}

}  // namespace

Ash take_apart(Engine& engine, Generation span, Generation longest, Engine& scratch, const LocalRule& rule,
               const std::stop_token& stop) {
  const Board& board = engine.universe().board;
  // Only the past links a ship to the sparks that it leaves behind, so the cells are taken at the end.
  Cells cells = engine.read(board.area());
  Cells envelope = cells;
  for (Generation done = 0; done < span || engine.generation() % 2 != 0; ++done) {
    if (stop.stop_requested()) throw Cancelled();
    engine.advance(1);
    cells = engine.read(board.area());
    envelope.overlay(cells);
  }
  Ash ash;
  for (Points& group : groups_within(cells, std::move(envelope), board)) {
    if (const std::optional<Cycle> cycle = find_cycle(scratch, group, longest, stop)) {
      std::ranges::move(separate(*cycle, rule), std::back_inserter(ash.objects));
    } else {
      ash.rest.push_back(std::move(group));
    }
  }
  return ash;
}

Ash settled_ash(Engine& engine, const Fate& fate, Engine& scratch, const LocalRule& rule,
                const std::stop_token& stop) {
  constexpr Generation longest_span = 4096;
  constexpr Generation longest_period = 1 << 15;
  constexpr Generation longest_ship = 2048;
  constexpr int attempts = 6;
  const bool has_ships = fate.kind == FateKind::settles;
  const Generation start = engine.generation();
  Generation span = std::clamp<Generation>(fate.period, has_ships ? 8 : 1, longest_span);
  Generation flight = has_ships ? 256 : 0;
  for (int attempt = 1;; ++attempt, flight = 4 * std::max(flight, span)) {
    engine.advance(flight, stop);
    const Generation longest =
        std::min(has_ships ? std::max(span, longest_ship) : fate.period, longest_period);
    Ash ash = take_apart(engine, span, longest, scratch, rule, stop);
    // Over less than its period, a ship may be taken for several.
    Generation needed = ash.rest.empty() ? span : 4 * span;
    for (const Cycle& object : ash.objects) needed = std::max<Generation>(needed, object.period());
    if (has_ships && attempt < attempts && (!ash.rest.empty() || std::min(needed, longest_span) > span)) {
      span = std::min(needed, longest_span);
      continue;
    }
    const auto elapsed = static_cast<Coord>(engine.generation() - start);
    // Under a rule that alternates, phase 0 must stay even.
    for (Cycle& object : ash.objects) object = object.from(-elapsed + elapsed % rule.phase_step());
    return ash;
  }
}

}  // namespace petri
