#include <map>

#include "engines/reference/reference_engine.h"
#include "life/compare.h"
#include "life/transform.h"
#include "support/samples.h"

namespace petri::test {
namespace {

using PlainCells = std::map<Point, State>;

PlainCells plain(const Cells& cells) {
  PlainCells result;
  cells.for_each([&](Point point, State state) { result[point] = state; });
  return result;
}

/// Runs `property` on seeded random cells that straddle tile edges.
void for_random_cells(const std::function<void(const Cells&, const Rect&)>& property) {
  std::mt19937_64 random(5);
  const auto some_rect = [&] {
    return Rect{Coord(random() % 200) - 130, Coord(random() % 200) - 130, Coord(random() % 150),
                Coord(random() % 90)};
  };
  for (int trial = 0; trial < 30; ++trial)
    property(Soup{some_rect(), 0.1, random(), true}.cells(), some_rect());
}

TEST(Cells, MovingAndTurningMatchCellByCell) {
  for_random_cells([](const Cells& cells, const Rect& area) {
    PlainCells moved;
    for (const auto& [point, state] : plain(cells)) moved[point + area.corner()] = state;
    ASSERT_EQ(plain(cells.moved(area.corner())), moved);
    for (const Turn turn : {Turn::clockwise, Turn::anticlockwise, Turn::flip_x, Turn::flip_y}) {
      PlainCells image;
      for (const auto& [point, state] : plain(cells)) image[turned(point, turn)] = state;
      ASSERT_EQ(plain(turned(cells, turn)), image);
      ASSERT_EQ(turned(cells, turn).bounds(), turned(cells.bounds(), turn));
    }
  });
}

TEST(Cells, CroppingAndErasingSplitASet) {
  for_random_cells([](const Cells& cells, const Rect& area) {
    PlainCells inside = plain(cells);
    std::erase_if(inside, [&](const auto& entry) { return !area.contains(entry.first); });
    ASSERT_EQ(plain(cells.cropped(area)), inside);
    Cells outside = cells;
    outside.erase(area);
    ASSERT_EQ(difference(outside, cells), cells.cropped(area).in_state(live_state));
    outside.overlay(cells.cropped(area));
    ASSERT_EQ(outside, cells);
  });
}

TEST(Cells, MovingPastTheCoordinateLimitIsAnError) {
  EXPECT_THROW(glider().moved({coord_limit - 2, 0}), InputError);
  EXPECT_THROW(glider().moved({0, INT64_MIN}), InputError);
}

TEST(Cells, LandWrappedOnATorusAndClippedOnAPlane) {
  const Cells row{{3, 0}, {4, 0}};
  EXPECT_EQ(landed(row, Board::torus(8, 8)), (Cells{{3, 0}, {-4, 0}}));
  EXPECT_EQ(landed(row, Board::plane(8, 8)), (Cells{{3, 0}}));
}

TEST(Soup, HasItsDensityAndAnyPartMatchesTheWhole) {
  for (const double density : {0.0, 0.1, 0.5, 0.73, 1.0}) {
    const Soup soup{Rect::centred(500, 400), density, 3, true};
    const Census census = soup.cells().census();
    EXPECT_NEAR(census.players()[0], density * 100'000, 1000);
    EXPECT_NEAR(census.players()[1], density * 100'000, 1000);
    EXPECT_EQ(soup.cells({-9, 5, 100, 70}), soup.cells().cropped({-9, 5, 100, 70}));
  }
}

TEST(View, ALoneCellShowsAtAnyZoom) {
  for (const int shift : {0, 3, 6, 20, 59}) {
    const DensityImage image = sample(Cells({{-1, 0}}, second_player), {{-1, -1}, shift, 2, 2});
    const auto level = static_cast<std::uint8_t>(shift == 0 ? 255 : shift == 3 ? 4 : 1);
    EXPECT_EQ(image, (DensityImage{{0, 0}, {0, 0}, {0, level, second_player}, {0, 0}})) << shift;
  }
}

TEST(Verify, NarrowsAWrongRuleDownToItsFirstGeneration) {
  const Pattern start{{}, 10, acorn()};
  ReferenceEngine life({});
  ReferenceEngine high_life(parse_universe("HighLife"));
  Generation first = 0;
  while (evolved({}, acorn(), first) == evolved(high_life.universe(), acorn(), first)) ++first;
  const Verdict verdict = verify(high_life, life, start, 300, std::nullopt);
  EXPECT_EQ(verdict.generation, 10 + first);
  EXPECT_GT(verdict.difference.cells, 0U);
}

TEST(Verify, SeesAColourThatDiffers) {
  Difference result;
  result.add(picture({"AAB"}), picture({"ABB"}));
  EXPECT_EQ(result.cells, 1U);
  EXPECT_EQ(result.first, (Point{1, 0}));
}

}  // namespace
}  // namespace petri::test
