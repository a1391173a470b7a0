#include "life/quadtree_builder.h"

#include "support/samples.h"

namespace petri::test {
namespace {

constexpr std::size_t tree_budget = 1 << 28;

TEST(QuadtreeBuilder, KeepsEveryCellAroundAnyCentre) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 100; ++trial) {
    const auto somewhere = [&] { return Coord(random() % 1001) - 500; };
    const Cells cells =
        Soup{{somewhere(), somewhere(), 1 + trial, 1 + trial % 40}, 0.6, random(), true}.cells();
    Content content = cells;
    for (const Point centre : {Point{somewhere(), somewhere()}, Point{0, 1}, Point{}}) {
      const Quadtree tree = tree_around(centre, content, tree_budget);
      ASSERT_TRUE(same_cells(tree.cells(Rect::everything(), tree_budget), cells));
      const Coord half = (Coord{1} << tree.nodes.back().level) / 2;
      ASSERT_TRUE(cells.empty() || (tree.corner + Point{half, half} == centre));
      content = tree;
    }
  }
}

TEST(QuadtreeBuilder, ShiftsAHugeTreeWithoutExpandingIt) {
  QuadtreeBuilder builder;
  std::uint32_t node = builder.leaf({0x0303, 0x0001});
  for (int level = 4; level <= 30; ++level) node = builder.join(level, {node, node, node, node});
  const Quadtree blocks = builder.tree(node, {-5, 7});
  const Quadtree shifted = tree_around({}, blocks, tree_budget);
  EXPECT_LT(shifted.nodes.size(), 400U);
  EXPECT_EQ(shifted.census(), (Census{3ULL << 54, 1ULL << 54}));
  EXPECT_EQ(shifted.bounds(), blocks.bounds());
}

TEST(QuadtreeBuilder, StopsAtTheBudget) {
  EXPECT_THROW(tree_around({}, Soup{Rect::centred(2000, 2000)}.cells(), 1 << 20), OverBudget);
}

}  // namespace
}  // namespace petri::test
