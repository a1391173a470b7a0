#include "game/bots/plan.h"

namespace petri::bots {
namespace {

Move pieces_in(const std::vector<Shape>& shapes) {
  Move move;
  for (const Shape& shape : shapes) move.insert(move.end(), shape.begin(), shape.end());
  return move;
}

}  // namespace

/// A few cells beside a live cell or a planned piece, which may ignite that object or take it over.
Shape PlanChanger::new_spark(const Move& move) {
  const std::size_t pick = context_.below(live_.size() + move.size());
  Shape spark{context_.near(pick < live_.size() ? live_[pick] : move[pick - live_.size()], 2)};
  while (spark.size() < 4 && context_.below(3) == 0) spark.push_back(context_.near(spark.back(), 1));
  return spark;
}

/// The changed shape is moved to the end.
std::vector<Shape> PlanChanger::changed_shapes(const Plan& plan) {
  // Cumulative percentages of each kind of change. The remaining 8% move a shape to a random place.
  constexpr int add_grower = 25, add_spark = 65, drop_shape = 70, drop_cell = 75, move_cell = 82,
                nudge_shape = 92;
  const Rule& rule = arena_.universe.rule;
  std::vector<Shape> shapes = plan.shapes;
  const int chance = context_.below(100);
  if (shapes.empty() || chance < add_spark) {
    shapes.push_back(chance < add_grower || (live_.empty() && plan.move.empty())
                         ? scattered(context_.one_of(growers_), arena_.zone, rule, context_)
                         : new_spark(plan.move));
    return shapes;
  }
  std::swap(shapes.back(), shapes[context_.below(shapes.size())]);
  Shape& shape = shapes.back();
  std::swap(shape.back(), shape[context_.below(shape.size())]);
  if (chance < drop_shape) {
    shape.clear();
  } else if (chance < drop_cell) {
    shape.pop_back();
  } else if (chance < move_cell) {
    shape.back() = context_.near(context_.one_of(shape), 2);
  } else if (chance < nudge_shape) {
    const Point by = context_.near({}, 3);
    for (Point& cell : shape) cell = cell + by;
  } else {
    const Point centre = rounded_to_even(shape[0]);
    for (Point& cell : shape) cell = cell - centre;
    shape = scattered(shape, arena_.zone, rule, context_);
  }
  return shapes;
}

std::optional<Plan> PlanChanger::changed(const Plan& plan) {
  std::vector<Shape> shapes = changed_shapes(plan);
  if (!land(shapes.back(), arena_.universe.board, [&](Point cell) { return arena_.is_free(cell); }))
    return std::nullopt;
  Move move = pieces_in(shapes);
  while (std::ssize(move) > arena_.pieces) {
    if (shapes.size() == 1) return std::nullopt;
    shapes.erase(shapes.begin() + context_.below(shapes.size() - 1));
    move = pieces_in(shapes);
  }
  for (const Point cell : shapes.back()) {
    if (std::ranges::count(move, cell) > 1) return std::nullopt;
  }
  if (shapes.back().empty()) shapes.pop_back();
  return Plan{std::move(shapes), std::move(move)};
}

}  // namespace petri::bots
