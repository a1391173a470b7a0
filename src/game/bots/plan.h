#pragma once

#include <optional>

#include "game/bots/arena.h"
#include "game/bots/shapes.h"

namespace petri::bots {

/// A move, and the same pieces as shapes that are added, moved and removed together.
struct Plan {
  std::vector<Shape> shapes;
  Move move;
};

/// Proposes the small random changes by which `hard` and `expert` improve a plan.
class PlanChanger {
 public:
  /// `growers` are the shapes to add, besides a few cells beside a live one.
  PlanChanger(const Arena& arena, std::span<const Shape> growers, SearchContext& context)
      : arena_(arena), growers_(growers), context_(context), live_(arena.cells.points()) {}

  /// The plan with one random change. If the plan then needs too many pieces, other shapes are dropped. Gives
  /// nothing if the change is illegal.
  std::optional<Plan> changed(const Plan& plan);

 private:
  Shape new_spark(const Move& move);
  std::vector<Shape> changed_shapes(const Plan& plan);

  const Arena& arena_;
  std::span<const Shape> growers_;
  SearchContext& context_;
  std::vector<Point> live_;
};

}  // namespace petri::bots
