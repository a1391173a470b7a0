// Still lifes, oscillators and ships, as a SAT problem. Each generation of the period has a variable for each
// cell of the box, and the generation after the last is generation 0 again, moved. Cells that a symmetry
// makes equal share one variable.
//
// Unless cells are known, an object could lie anywhere in the box and start in any phase, and the solver
// would have to refute each of those copies. So the object must touch two edges of the box, and an oscillator
// must start in a certain phase.
//
// A ship is looked for in two stages. The first, which is the smaller problem, has the ships that are still
// in the box after a whole period. The second has the ships that then reach beyond it.

#include <fmt/format.h>

#include "analysis/object.h"
#include "find/box_symmetry.h"
#include "find/field.h"
#include "find/sat_search.h"
#include "find/searches.h"

namespace petri::find {
namespace {

enum class Stage { ends_inside, ends_outside };

template <class Visit>
void for_each_cell(const Rect& area, Visit visit) {
  for (Coord y = area.y; y < area.bottom(); ++y) {
    for (Coord x = area.x; x < area.right(); ++x) visit(Point{x, y});
  }
}

/// How far the pattern would have moved at `generation`, if it had that shorter period.
std::optional<Point> shorter_move(const Periodic& wanted, Coord generation, const LocalRule& rule) {
  const auto period = static_cast<Coord>(wanted.period);
  const Coord times = period / generation;
  if (period % generation != 0 || generation % rule.phase_step() != 0 || wanted.move.x % times != 0 ||
      wanted.move.y % times != 0)
    return std::nullopt;
  return Point{wanted.move.x / times, wanted.move.y / times};
}

class PeriodicFormula {
 public:
  PeriodicFormula(const Periodic& wanted, const BoxSymmetry& symmetry, Stage stage, Collector& collector)
      : wanted_(wanted),
        symmetry_(symmetry),
        rule_(collector.rule()),
        formula_(static_cast<double>(collector.memory_for_search())),
        layers_(wanted.period + 1) {
    add_variables(stage);
    RuleClauses clauses(rule_, {}, formula_);
    for (Coord generation = 0; generation < period(); ++generation) {
      for_each_cell(box().grown(1).united(box().moved(wanted.move)), [&](Point cell) {
        if (collector.ended()) throw Cancelled();
        if (symmetry.first_image_of(cell) == cell)
          clauses.add_step(layers_[generation], collector.parity() + generation, cell,
                           layers_[generation + 1](cell));
      });
    }
    require_live_cell(box(), 1);
    if (stage == Stage::ends_outside) require_cell_outside();
    forbid_shorter_periods();
    require_known_cells();
    if (!wanted.known.empty()) return;
    push_to_edges();
    choose_phase();
  }

  const Formula& formula() const { return formula_; }
  const Layer& start() const { return layers_.front(); }

 private:
  const Rect& box() const { return symmetry_.box; }
  Coord period() const { return static_cast<Coord>(wanted_.period); }

  void add_variables(Stage stage) {
    for_each_cell(box(), [&](Point cell) {
      const Point first = symmetry_.first_image_of(cell);
      const bool must_be_dead = stage == Stage::ends_inside && !box().contains(cell + wanted_.move);
      for (Coord generation = must_be_dead ? 1 : 0; generation < period(); ++generation)
        layers_[generation][cell] = first == cell ? formula_.add_variable() : layers_[generation](first);
    });
    for (const auto& [cell, literal] : start()) layers_.back()[cell + wanted_.move] = literal;
  }

  void require_live_cell(const Rect& area, Coord generations) {
    std::vector<Literal> clause;
    for (Coord generation = 0; generation < generations; ++generation)
      for_each_cell(area, [&](Point cell) { clause.push_back(layers_[generation](cell)); });
    formula_.add(clause);
  }

  void require_cell_outside() {
    std::vector<Literal> clause;
    for (const auto& [cell, literal] : layers_.back()) {
      if (!box().contains(cell)) clause.push_back(literal);
    }
    formula_.add(clause);
  }

  void forbid_shorter_periods() {
    std::vector<Coord> forbidden;
    for (Coord shorter = period() / 2; shorter >= 1; --shorter) {
      const std::optional<Point> move = shorter_move(wanted_, shorter, rule_);
      // A pattern with this period would also repeat after each multiple of it.
      if (!move || std::ranges::any_of(forbidden, [&](Coord longer) { return longer % shorter == 0; }))
        continue;
      forbidden.push_back(shorter);
      std::vector<Literal> some_cell_differs;
      for_each_cell(box().united(box().moved(*move)), [&](Point cell) {
        if (symmetry_.first_image_of(cell) != cell) return;
        const Literal before = start()(cell - *move);
        const Literal after = layers_[shorter](cell);
        const Literal differs = some_cell_differs.emplace_back(formula_.add_variable());
        formula_.add({-differs, before, after});
        formula_.add({-differs, -before, -after});
      });
      formula_.add(some_cell_differs);
    }
  }

  void require_known_cells() {
    for (std::size_t generation = 0; generation < wanted_.known.size(); ++generation) {
      const Layer& layer = layers_[generation];
      for (const Point cell : wanted_.known[generation].alive.points()) formula_.add({layer(cell)});
      for (const Point cell : wanted_.known[generation].dead.points()) formula_.add({-layer(cell)});
    }
  }

  /// A ship is pushed to the edges behind it, which leaves it the most room to move.
  void push_to_edges() {
    const Rect row{box().x, wanted_.move.y < 0 ? box().bottom() - 1 : box().y, box().width, 1};
    const Rect column{wanted_.move.x < 0 ? box().right() - 1 : box().x, box().y, 1, box().height};
    if (symmetry_.allows_move({0, 1}) || symmetry_.allows_move({1, 1}) || symmetry_.allows_move({-1, 1}))
      require_live_cell(row, period());
    if (symmetry_.allows_move({1, 0})) require_live_cell(column, period());
  }

  /// Makes an oscillator start just before a birth of the first cell, in reading order, that ever changes.
  void choose_phase() {
    // That phase may not be the smallest, and under a B0 rule not every phase can be generation 0.
    if (period() == 1 || wanted_.move != Point{} || wanted_.smallest || rule_.phase_step() != 1) return;
    Literal none_changed = always;
    for (const auto& [cell, first] : start()) {
      if (symmetry_.first_image_of(cell) != cell) continue;
      const Literal second = layers_[1](cell);
      for (Coord generation = 0; generation < period(); ++generation) {
        formula_.add({-none_changed, -first, layers_[generation](cell)});
        formula_.add({-none_changed, second, -layers_[generation](cell)});
      }
      const Literal before = std::exchange(none_changed, formula_.add_variable());
      formula_.add({-before, -first, none_changed});
      formula_.add({-before, second, none_changed});
    }
    formula_.add({-none_changed});
  }

  const Periodic& wanted_;
  const BoxSymmetry& symmetry_;
  const LocalRule& rule_;
  Formula formula_;
  std::vector<Layer> layers_;  // From generation 0 to generation `period`.
};

void require_valid(const Periodic& wanted, const LocalRule& rule) {
  if (wanted.box.empty()) throw InputError("the box must be at least 1x1");
  if (wanted.period == 0) throw InputError("the period must be at least 1");
  require_few_cells(wanted.box.grown(1).area() * static_cast<double>(wanted.period),
                    "use a smaller box or a shorter period");
  const auto period = static_cast<Coord>(wanted.period);
  if (!Rect::between({-period, -period}, {period, period}).contains(wanted.move))
    throw InputError("nothing moves more than a cell in a generation; use a longer period or a shorter move");
  if (period % rule.phase_step() != 0) {
    throw InputError(fmt::format("the background of {} flashes, so every period is even; use an even period",
                                 to_string(rule.rule())));
  }
  if (wanted.known.size() > wanted.period) {
    throw InputError(fmt::format("cells are known for {} generations, but the period is {}",
                                 wanted.known.size(), wanted.period));
  }
  for (const KnownCells& known : wanted.known) {
    if (wanted.box.contains(known.alive.bounds())) continue;
    throw InputError(fmt::format("a known live cell lies outside the {}x{} box, whose corner is at {},{}",
                                 wanted.box.width, wanted.box.height, wanted.box.x, wanted.box.y));
  }
}

/// Runs the engine for one period, and says whether its pattern is all that was asked for.
bool is_as_wanted(Engine& reference, const Periodic& wanted, const BoxSymmetry& symmetry,
                  const Collector& collector) {
  const Points start = points_on(reference);
  for (Generation generation = 0; generation < wanted.period; ++generation) {
    const Cells cells = reference.read(Rect::everything());
    if (cells.empty() || !wanted.box.contains(cells.bounds())) return false;
    for (const Point cell : cells.points()) {
      for (const Orientation& turn : symmetry.turns) {
        if (cells.get(symmetry.image_of(cell, turn)) == dead_state) return false;
      }
    }
    if (generation < wanted.known.size()) {
      Cells as_known = cells;
      as_known.overlay(wanted.known[generation].alive);
      as_known.erase(wanted.known[generation].dead);
      if (as_known != cells) return false;
    }
    if (generation != 0) {
      const std::optional<Point> move =
          shorter_move(wanted, static_cast<Coord>(generation), collector.rule());
      if (move && to_points(cells) == moved(start, *move)) return false;
    }
    collector.advance(reference, 1);
  }
  return points_on(reference) == moved(start, wanted.move);
}

/// Copies of one object in other phases, places and orientations count as one result, unless cells are known.
Points identity_of(const Points& cells, const Periodic& wanted, const Collector& collector) {
  if (!wanted.known.empty()) return cells;
  const LocalRule& rule = collector.rule();
  // A cycle starts in an even generation.
  Cycle cycle{{collector.parity() == 0 ? cells : next_generation(cells, rule, 1)}, wanted.move};
  while (cycle.phases.size() < wanted.period)
    cycle.phases.push_back(next_generation(cycle.phases.back(), rule, cycle.period() - 1));
  return object_of(cycle, rule).cells;
}

}  // namespace

void search_for(const Periodic& wanted, Collector& collector) {
  require_valid(wanted, collector.rule());
  const std::vector<BoxSymmetry> ways =
      box_symmetries(wanted.symmetry, wanted.box, wanted.move, collector.rule());
  std::vector stages{Stage::ends_inside};
  if (wanted.move != Point{}) stages.push_back(Stage::ends_outside);
  for (const Stage stage : stages) {
    for (const BoxSymmetry& symmetry : ways) {
      if (collector.ended()) return;
      const PeriodicFormula problem(wanted, symmetry, stage, collector);
      const auto offer = [&](const Points& cells) {
        collector.offer({cells}, identity_of(cells, wanted, collector), [&](Engine& reference) {
          return is_as_wanted(reference, wanted, symmetry, collector);
        });
      };
      solve(
          {problem.formula(), problem.start(), offer, 1.0 / static_cast<double>(stages.size() * ways.size())},
          collector);
    }
  }
}

}  // namespace petri::find
