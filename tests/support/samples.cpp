#include "support/samples.h"

#include "engines/reference/reference_engine.h"
#include "life/build_tree.h"
#include "life/generations.h"
#include "life/text.h"

namespace petri {

void PrintTo(const Point& point, std::ostream* out) {
  *out << '(' << point.x << ',' << point.y << ')';
}

void PrintTo(const Rect& rect, std::ostream* out) {
  *out << rect.width << 'x' << rect.height << " at " << rect.x << ',' << rect.y;
}

void PrintTo(const Census& census, std::ostream* out) {
  *out << with_commas(census.of(1));
  for (int state = 2; state <= census.highest(); ++state) *out << '+' << with_commas(census.of(state));
}

void PrintTo(const Cells& cells, std::ostream* out) {
  *out << testing::PrintToString(cells.census()) << " cells in " << testing::PrintToString(cells.bounds());
}

namespace test {

Cells picture(std::initializer_list<std::string_view> rows, Point corner) {
  Cells cells;
  Point at = corner;
  for (const std::string_view row : rows) {
    for (const char mark : row) {
      if (mark == 'o' || mark == 'A' || mark == 'B')
        cells.set(at, mark == 'B' ? second_player : first_player);
      ++at.x;
    }
    at = {corner.x, at.y + 1};
  }
  return cells;
}

Cells glider(Point corner) {
  return picture({".o.", "..o", "ooo"}, corner);
}

Cells acorn(Point corner) {
  return picture({".o.....", "...o...", "oo..ooo"}, corner);
}

LifeLike random_life_like(std::mt19937_64& random) {
  const auto counts = [&](unsigned possible) {
    return Counts{static_cast<std::uint16_t>(random() & possible & ~1U),
                  static_cast<std::uint16_t>(random() & possible)};
  };
  LifeLike rule{counts(0x1ff), static_cast<Colouring>(random() % 3), std::nullopt};
  if (random() % 4 == 0) rule.squares = counts(0x1f);
  return rule;
}

Rule random_rule(std::mt19937_64& random) {
  const LifeLike life_like = random_life_like(random);
  if (random() % 3 != 0) return life_like;
  return Generations{life_like.counts, static_cast<int>(3 + random() % (random() % 2 ? 6 : 254))};
}

Cells random_cells(const Rule& rule, const Rect& area, double density, std::uint64_t seed) {
  Cells cells = Soup{area, density, seed, rule.states() > 2}.cells();
  if (rule.states() <= 3) return cells;
  std::mt19937_64 random(seed);
  for (const Point cell : cells.points()) {
    if (cells.get(cell) != live_state)
      cells.set(cell, static_cast<State>(1 + random() % rule.highest_state()));
  }
  return cells;
}

Cells evolved(const Universe& universe, const Cells& cells, Generation count, Generation from) {
  ReferenceEngine engine(universe);
  engine.load(cells, from);
  engine.advance(count);
  return engine.read(Rect::everything());
}

Quadtree tree_around(Point centre, const Content& content) {
  Quadtree tree;
  const auto add_part = [&](const auto& self, const Tile& tile, int level, Point corner) -> std::uint32_t {
    if (level > Quadtree::leaf_level) {
      const auto part = [&](int at) {
        return self(self, tile, level - 1, corner + quadrant_corner(level, at));
      };
      const Quadrants parts{part(0), part(1), part(2), part(3)};
      return parts == Quadrants{} ? 0 : tree.add_node(level, parts);
    }
    Quadtree::Leaf leaf{};
    for (int plane = 0; plane < tile.planes(); ++plane) {
      for (int y = 0; y < 8; ++y)
        leaf[plane] |= (tile.word(plane, static_cast<int>(corner.y) + y) >> corner.x & 0xff) << 8 * y;
    }
    return leaf == Quadtree::Leaf{} ? 0 : tree.add_leaf(leaf);
  };
  const TreeSink sink{[&](const Tile& tile) { return add_part(add_part, tile, Tile::shift, {}); },
                      [&](int level, const Quadrants& children) { return tree.add_node(level, children); }};
  ContentSource source(content);
  const Coord half = Coord{1} << (build_tree(source, centre, sink, 0, most_planes).level - 1);
  tree.corner = centre - Point{half, half};
  return tree;
}

Quadtree tiled_with(const Quadtree::Leaf& leaf, int level, Point corner) {
  Quadtree tree{.corner = corner};
  std::uint32_t node = tree.add_leaf(leaf);
  for (int above = 4; above <= level; ++above) node = tree.add_node(above, {node, node, node, node});
  return tree;
}

testing::AssertionResult same_cells(const Cells& actual, const Cells& expected) {
  if (actual == expected) return testing::AssertionSuccess();
  const Cells wrong = difference(actual, expected);
  return testing::AssertionFailure() << "got " << testing::PrintToString(actual) << ", expected "
                                     << testing::PrintToString(expected)
                                     << "; differing: " << testing::PrintToString(wrong) << ", first at "
                                     << testing::PrintToString(wrong.points().front());
}

}  // namespace test
}  // namespace petri
