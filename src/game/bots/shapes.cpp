#include "game/bots/shapes.h"

#include <functional>

#include "library/entry.h"
#include "life/transform.h"

namespace petri::bots {

void sort_by_cost(std::vector<Shape>& shapes) {
  std::ranges::stable_sort(shapes, {}, [](const Shape& shape) { return shape.size(); });
}

std::vector<Shape> library_shapes(const Rule& rule) {
  // Reading the library takes longer than most searches for a move do.
  static const std::vector<LibraryEntry> library = built_in_patterns();
  std::vector<LibraryEntry> entries = library;
  const auto suits = [&](const LibraryEntry& entry) {
    return entry.suits(rule) && entry.claim->kind <= Claim::Kind::dies;
  };
  if (std::ranges::any_of(entries, suits)) std::erase_if(entries, std::not_fn(suits));
  std::vector<Shape> shapes;
  for (const LibraryEntry& entry : entries) {
    const LibraryPattern& pattern = *entry.built_in;
    shapes.push_back(pattern.cells.moved(offset_to_centre(pattern.bounds, {}, rule)).points());
  }
  sort_by_cost(shapes);
  return shapes;
}

std::span<const Shape> affordable(std::span<const Shape> shapes, int pieces) {
  return {shapes.begin(), std::ranges::partition_point(
                              shapes, [&](const Shape& shape) { return std::ssize(shape) <= pieces; })};
}

Shape scattered(Shape shape, const Rect& zone, const Rule& rule, SearchContext& context) {
  for (const Turn turn : {Turn::clockwise, Turn::flip_x, Turn::flip_y}) {
    if (context.below(2) == 0) continue;
    for (Point& cell : shape) cell = turned(cell, turn);
  }
  const Point offset = legal_offset(context.point_in(zone), rule);
  for (Point& cell : shape) cell = cell + offset;
  return shape;
}

}  // namespace petri::bots
