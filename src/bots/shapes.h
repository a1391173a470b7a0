#pragma once

#include <span>
#include <vector>

#include "bots/thought.h"
#include "life/rule.h"

namespace petri::bots {

/// A few cells about the origin.
using Shape = std::vector<Point>;

void sort_by_cost(std::vector<Shape>& shapes);

/// The library's patterns for the rule's tiling, cheapest first.
std::vector<Shape> library_shapes(const Rule& rule);

/// Those of `shapes`, which are cheapest first, that cost at most `pieces`.
std::span<const Shape> affordable(std::span<const Shape> shapes, int pieces);

/// The shape turned and flipped at random, and moved to a random place in `zone`. It may stick out.
Shape scattered(Shape shape, const Rect& zone, const Rule& rule, Thought& thought);

}  // namespace petri::bots
