#include "bots/seeds.h"

#include "engines/cpu/dense_board.h"
#include "life/life_like.h"

namespace petri::bots {
namespace {

struct Seed {
  Shape shape;
  std::int64_t population = 0;

  /// Yield per piece. Placing a shape takes room too, which counts as one piece more.
  bool beats(const Seed& other) const {
    return population * (std::ssize(other.shape) + 1) > other.population * (std::ssize(shape) + 1);
  }
};

void add_cell(Shape& shape, Point cell) {
  if (std::ranges::find(shape, cell) == shape.end()) shape.push_back(cell);
}

Shape random_seed(Thought& thought) {
  Shape shape;
  const Rect box{-1, -1, 3 + thought.below(2), 3 + thought.below(2)};
  for (const int size = 4 + thought.below(4); std::ssize(shape) < size;)
    add_cell(shape, thought.point_in(box));
  return shape;
}

Shape mutated(Shape shape, Thought& thought) {
  const int change = thought.below(4);
  if (change != 0 && shape.size() > 1) shape.erase(shape.begin() + thought.below(shape.size()));
  if (change != 1) add_cell(shape, thought.near(thought.one_of(shape), 2));
  return shape;
}

}  // namespace

std::vector<Shape> breed_seeds(const Rule& rule, int generations, int rollouts, Thought& thought) {
  constexpr std::size_t kept = 12;
  constexpr int largest_taken_as_settled = 16;
  const Board board = Board::torus(96, generations <= 64 ? 32 : 64);
  cpu::DenseBoard nursery({with_colouring(rule, Colouring::none), board});
  const cpu::Workers alone(1);
  std::vector<Seed> best;
  for (int tried = 0; tried < rollouts && (best.empty() || thought.has_time()); ++tried) {
    Seed seed{tried < rollouts / 2 || best.empty() ? random_seed(thought)
                                                   : mutated(thought.one_of(best).shape, thought)};
    nursery.clear();
    for (const Point cell : seed.shape) nursery.place(*board.locate(cell), live_state);
    // Most shapes soon die or settle, and are not followed further.
    for (int done = 0, before = -1; done < generations && seed.population != before;) {
      before = static_cast<int>(seed.population);
      done += static_cast<int>(nursery.step(generations - done, 0, alone));
      seed.population = static_cast<std::int64_t>(nursery.census().total());
      if (seed.population > largest_taken_as_settled) before = -1;
    }
    const auto is_twin = [&](const Seed& other) {
      return other.population == seed.population && other.shape.size() == seed.shape.size();
    };
    if (std::ranges::any_of(best, is_twin)) continue;
    best.insert(std::ranges::find_if(best, [&](const Seed& other) { return seed.beats(other); }), seed);
    if (best.size() > kept) best.pop_back();
  }
  std::vector<Shape> shapes(best.size());
  std::ranges::transform(best, shapes.begin(), &Seed::shape);
  sort_by_cost(shapes);
  return shapes;
}

}  // namespace petri::bots
