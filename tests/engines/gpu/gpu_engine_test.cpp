#include "engines/gpu/gpu_engine.h"

#include <gmock/gmock.h>

#include "engines/conformance/bounded_suite.h"
#include "engines/conformance/infinite_suite.h"
#include "engines/gpu/tiled_engine.h"
#include "engines/gpu/tuning.h"
#include "engines/reference/spot_check.h"
#include "gl_support/gl_test.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri::test {
namespace {

std::shared_ptr<gpu::StepKernel> kernel_for(const Universe& universe) {
  return std::make_shared<gpu::StepKernel>(universe.rule, universe.board.edges);
}

/// A fixed shape, so that a failure can be repeated. Short strips put many seams on small boards.
std::unique_ptr<Engine> make_deepest(const Universe& universe, const EngineOptions& options) {
  const int depth = gpu::ShapeChoices::for_edges(universe.board.edges).depths.front();
  return gpu::make_shaped_engine(universe, options, kernel_for(universe), {32, 32, depth, 1});
}

const Subject gpu_subject{"gpu", make_deepest, [] { return std::make_shared<CheckedContext>(); }};

INSTANTIATE_TEST_SUITE_P(Gpu, BoundedConformance, testing::Values(gpu_subject), subject_name);
INSTANTIATE_TEST_SUITE_P(Gpu, InfiniteConformance, testing::Values(gpu_subject), subject_name);

using GpuEngine = GlTest;

TEST_F(GpuEngine, EveryCandidateShapeAgreesWithTheReference) {
  for (const char* name : {"B3/S23:T230,600", "LifeMajority:P120,530", "B3/S23"}) {
    const Universe universe = parse_universe(name);
    const Rect area = universe.board.bounded() ? universe.board.area() : Rect::centred(230, 260);
    const Cells start = Soup{area, 0.4, 2, universe.rule.two_colours()}.cells();
    const Cells expected = evolved(universe, start, 17);
    const auto engine = gpu::make_shaped_engine(universe, {}, kernel_for(universe), {});
    for (const gpu::KernelShape& shape : gpu::ShapeChoices::for_edges(universe.board.edges).all()) {
      engine->set_shape(shape);
      engine->load(start);
      engine->advance(17);
      ASSERT_TRUE(same_cells(engine->read(Rect::everything()), expected)) << name << ", " << to_string(shape);
    }
  }
}

TEST_F(GpuEngine, BoardsBeyondTheTextureSizeLimit) {
  const Coord limit = gl::limit(GL_MAX_TEXTURE_SIZE);
  for (const Board& board : {Board::torus(20, limit + 77), Board::torus(limit * gpu::column_cells + 999, 3),
                             Board::plane(1000, 2 * limit + 1)}) {
    const auto engine = make_deepest({life_rule(), board}, {});
    engine->load(Soup{board.area(), 0.4, 6});
    // The far corner, and a band along the whole of a tall board, which crosses every seam between layers.
    const Rect area = board.area();
    std::vector<Rect> regions = random_regions(area, 8, 1000 / (board.height > 3 ? 10 : 1), 1);
    regions.push_back({area.right() - 40, area.bottom() - 40, 40, 40});
    regions.push_back({area.x + std::min<Coord>(board.width / 2, 835), area.y, 4, area.height});
    const SpotCheck check(*engine, regions, 9);
    engine->advance(9);
    EXPECT_FALSE(check.expected().empty());
    EXPECT_EQ(check.check(*engine).cells, 0U) << to_string(board);
  }
}

TEST_F(GpuEngine, LargeBoardsTakeAtMostTwoAndAHalfBitsACell) {
  for (const Coord side : {4096, 16384, 16385, 40'000, 65'536, 65'537, 200'000}) {
    const Rect area = Rect::centred(side, side);
    const auto folding = gpu::Folding::fit(gpu::tiles_under(area).width, side);
    constexpr double padding = 8 << 20;
    EXPECT_LE(2.0 * static_cast<double>(folding.bytes()), area.area() * 2.5 / 8 + padding) << side;
  }
}

TEST_F(GpuEngine, TilesSleepWhenTheyRepeatAndGoWhenTheyEmpty) {
  const Universe universe;
  gpu::TiledEngine engine(universe, {}, kernel_for(universe), {32, 32, 6, 1});
  Cells cells = glider();
  for (Coord blinker = 1; blinker <= 100; ++blinker)
    cells.overlay(picture({"ooo"}, {blinker * -112 + 50, 1080}));
  engine.load(cells);
  engine.advance(6000);
  EXPECT_EQ(engine.census().total(), 305U);
  EXPECT_LE(engine.tiles_awake(), 4U);
  EXPECT_LE(engine.tiles_held(), 104U);
}

TEST_F(GpuEngine, ALostContextIsAnErrorAndNeverAResult) {
  for (const Board& board : {Board::torus(64, 64), Board{}}) {
    const auto engine = make_deepest({life_rule(), board}, {});
    engine->load(glider());
    // No driver can be made to reset, so its answer is replaced.
    const auto real =
        std::exchange(glGetGraphicsResetStatus, []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET; });
    const auto was_reset = testing::ThrowsMessage<MachineError>(testing::HasSubstr("was reset"));
    EXPECT_THAT([&] { engine->advance(8); }, was_reset);
    EXPECT_EQ(engine->generation(), 0U);
    EXPECT_THAT([&] { engine->read(Rect::everything()); }, was_reset);
    EXPECT_THAT([&] { engine->sample({{}, 0, 8, 8}); }, was_reset);
    glGetGraphicsResetStatus = real;
  }
}

TEST_F(GpuEngine, AKernelThatComputesWronglyIsReported) {
  const Universe universe = parse_universe("B3/S23:T64,64");
  gpu::check_kernel(universe, kernel_for(universe), {32, 32, 2, 1});
  EXPECT_THAT(
      [&] { gpu::check_kernel(universe, kernel_for(parse_universe("B36/S23:T64,64")), {32, 32, 2, 1}); },
      testing::ThrowsMessage<MachineError>(testing::HasSubstr("computes B3/S23 wrongly")));
}

TEST_F(GpuEngine, TheTrialsChoiceIsCachedAndADamagedCacheIsReplaced) {
  const ScratchFolder cache;
  setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
  const Universe universe = parse_universe("B3/S23:T64,64");
  const auto kernel = kernel_for(universe);
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_THROW(make_gpu_engine(universe, {.stop_making = stopped.get_token()}), Cancelled);
  gpu::best_shape(universe, kernel);
  const auto file = std::filesystem::directory_iterator(cache / "petri")->path();

  write_file(file, "128 8 2 4");
  EXPECT_EQ(make_gpu_engine(universe)->shape(), (gpu::KernelShape{128, 8, 2, 4}));
  write_file(file, "128 0 99 2");
  EXPECT_THAT(gpu::ShapeChoices::for_edges(Edges::torus).all(),
              testing::Contains(gpu::best_shape(universe, kernel)));
  unsetenv("XDG_CACHE_HOME");
}

}  // namespace
}  // namespace petri::test
