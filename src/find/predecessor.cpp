// Predecessors, as a SAT problem. Generation 0 has a variable for each cell within the margin. Each later
// generation has variables one cell further out, as far as anything can spread, and the last generation is
// fixed: the target's cells are alive, and every other cell that could be reached is dead.

#include "find/sat_search.h"
#include "find/searches.h"

namespace petri::find {
namespace {

/// The cells and their neighbours, also across the joined edges of a board. Their literals are still unset.
Layer with_neighbours(const Layer& cells, const Board& board) {
  Layer grown;
  for (const auto& [cell, literal] : cells) {
    for (const Point offset : LocalRule::offsets) {
      if (const std::optional<Point> seen = board.seen_at(cell + offset)) grown[*seen] = never;
    }
  }
  return grown;
}

Layer cells_within_margin(const Rect& box, Coord margin, const Board& board) {
  Layer cells;
  for (Coord y = box.y; y < box.bottom(); ++y) {
    for (Coord x = box.x; x < box.right(); ++x) cells[{x, y}] = never;
  }
  for (Layer rim = cells; margin > 0 && !rim.empty(); --margin) {
    rim = with_neighbours(rim, board);
    std::erase_if(rim, [&](const auto& entry) { return !cells.insert(entry).second; });
  }
  return cells;
}

void require_small(const Rect& box, double margin, Generation generations, const Board& board) {
  const auto side = [](double reach, Coord of_board) {
    return of_board == 0 ? reach : std::min(reach, static_cast<double>(of_board));
  };
  double cells = 0;
  for (Generation generation = 1; generation <= generations; ++generation) {
    const double spread = 2 * (margin + static_cast<double>(generation));
    cells += side(static_cast<double>(box.width) + spread, board.width) *
             side(static_cast<double>(box.height) + spread, board.height);
    require_few_cells(cells, "use a smaller pattern or margin, or fewer generations");
  }
}

}  // namespace

void search_for(const Predecessor& wanted, Collector& collector) {
  const Board& board = collector.universe().board;
  const Rect box = wanted.target.bounds();
  if (box.empty()) throw InputError("the pattern has no live cell, so it has no box to search round");
  if (wanted.generations == 0) throw InputError("a predecessor lies at least 1 generation back");
  if (wanted.margin.value_or(0) < 0) throw InputError("the margin cannot be negative");
  const double margin =
      wanted.margin ? static_cast<double>(*wanted.margin) : static_cast<double>(wanted.generations) + 1;
  require_small(box, margin, wanted.generations, board);

  Formula formula(static_cast<double>(collector.memory_for_search()));
  Layer start = cells_within_margin(box, static_cast<Coord>(std::min(margin, 1e9)), board);
  for (auto& [cell, literal] : start) literal = formula.add_variable();
  Layer layer = start;
  RuleClauses rule(collector.rule(), board, formula);
  for (Generation generation = 0; generation < wanted.generations; ++generation) {
    Layer next = with_neighbours(layer, board);
    for (auto& [cell, literal] : next) {
      if (collector.ended()) return;
      literal = generation + 1 < wanted.generations     ? formula.add_variable()
                : wanted.target.get(cell) == live_state ? always
                                                        : never;
      rule.add_step(layer, collector.parity() + static_cast<Coord>(generation), cell, literal);
    }
    layer = std::move(next);
  }

  const Points target = to_points(wanted.target);
  const auto becomes_target = [&](Engine& reference) {
    collector.advance(reference, wanted.generations);
    return points_on(reference) == target;
  };
  solve({formula, start, [&](const Points& cells) { collector.offer({cells}, cells, becomes_target); }},
        collector);
}

}  // namespace petri::find
