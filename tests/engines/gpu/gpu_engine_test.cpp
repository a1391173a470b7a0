#include "engines/gpu/gpu_engine.h"

#include <gmock/gmock.h>

#include "engines/conformance/bounded_suite.h"
#include "engines/conformance/infinite_suite.h"
#include "engines/gpu/tiled_engine.h"
#include "engines/gpu/tuning.h"
#include "engines/reference/spot_check.h"
#include "gl/devices.h"
#include "gl_support/gl_test.h"
#include "support/shell.h"
#include "system/files.h"
#include "system/machine.h"

namespace petri::test {
namespace {

using gpu::Form;

std::shared_ptr<gpu::StepKernel> kernel_for(const Universe& universe) {
  return std::make_shared<gpu::StepKernel>(universe);
}

/// A fixed shape, so that a failure can be repeated. Short strips put many seams on small boards.
std::unique_ptr<Engine> make_deepest(const Universe& universe, const EngineOptions& options) {
  const int depth =
      universe.rule.range_sum() ? 1 : gpu::ShapeChoices(universe, Form::two_input).depths.front();
  return gpu::make_shaped_engine(universe, options, kernel_for(universe),
                                 {Form::two_input, 32, 32, depth, 1});
}

const Subject gpu_subject{"gpu", make_deepest, [] { return std::make_shared<CheckedContext>(); }, 1};

INSTANTIATE_TEST_SUITE_P(Gpu, BoundedConformance, testing::Values(gpu_subject), subject_name);
INSTANTIATE_TEST_SUITE_P(Gpu, InfiniteConformance, testing::Values(gpu_subject), subject_name);

using GpuEngine = GlTest;

void expect_agreement(const Universe& universe, const std::vector<gpu::KernelShape>& shapes,
                      Generation count) {
  const Rect area = universe.board.bounded() ? universe.board.area() : Rect::centred(230, 260);
  const Cells start = random_cells(universe.rule, area, 0.4, 2);
  const Cells expected = evolved(universe, start, count);
  const auto engine = gpu::make_shaped_engine(universe, {}, kernel_for(universe), {});
  for (const gpu::KernelShape& shape : shapes) {
    engine->set_shape(shape);
    engine->load(start);
    engine->advance(count);
    ASSERT_TRUE(same_cells(engine->read(Rect::everything()), expected))
        << to_string(universe) << ", " << to_string(shape);
  }
}

class KernelForms : public GlTest, public testing::WithParamInterface<const char*> {};

/// Shuffles are emulated where the device has none.
TEST_P(KernelForms, AgreeWithTheReference) {
  const Universe universe = parse_universe(GetParam());
  expect_agreement(universe, gpu::kernel_forms(universe),
                   universe.board.bounded() ? 40 : 2 * gpu::TiledEngine::round_length);
}

INSTANTIATE_TEST_SUITE_P(Gpu, KernelForms,
                         testing::Values("B3/S23:T340,300", "LifeMajority:P120,130", "B2/S3Majority:T227,71",
                                         "345/2/4:T6,70", "OctagonMajority:T118,40", "B3/S23"));

TEST_F(GpuEngine, EveryValueThatTheTrialTriesAgreesWithTheReference) {
  for (const char* name : {"B3/S23:T230,600", "B3/S23"}) {
    const Universe universe = parse_universe(name);
    std::vector<gpu::KernelShape> shapes;
    for (const gpu::KernelShape& form : gpu::kernel_forms(universe)) {
      if (form.shuffles || form.form == Form::down_first) continue;
      const gpu::ShapeChoices choices(universe, form.form);
      for (const auto& [part, values] : {std::pair{&gpu::KernelShape::group_size, choices.group_sizes},
                                         {&gpu::KernelShape::rows, choices.rows},
                                         {&gpu::KernelShape::depth, choices.depths},
                                         {&gpu::KernelShape::batch, choices.batches}}) {
        for (const int value : values) shapes.emplace_back(form).*part = value;
      }
    }
    expect_agreement(universe, shapes, 64);
  }
}

TEST_F(GpuEngine, ATorusOfAnyWidthWraps) {
  // The widths at which the edge lies near the end of a texel. One kernel serves those with one remainder.
  for (Coord remainder = 0; remainder < 4; ++remainder) {
    const auto kernel = kernel_for({life_rule(), Board::torus(4 + remainder, 12)});
    for (const Coord width : {4, 12, 16, 104, 108, 112, 116, 120, 220, 224, 228}) {
      const Universe universe{life_rule(), Board::torus(width + remainder, 12)};
      const Cells start = Soup{universe.board.area(), 0.4, 3}.cells();
      const auto engine = gpu::make_shaped_engine(universe, {}, kernel, {Form::two_input, 32, 8, 8, 1});
      engine->load(start);
      engine->advance(16);
      ASSERT_TRUE(same_cells(engine->read(Rect::everything()), evolved(universe, start, 16)))
          << width + remainder;
    }
  }
}

TEST(Devices, ADiscreteCardIsPreferredAndAnyCanBeNamed) {
  std::vector<gl::Device> devices{{"llvmpipe", true},
                                  {"Intel UHD 630", false, false, 0, "0000:00:02.0"},
                                  {"AMD Radeon RX 7900", false, false, std::size_t{24} << 30, "0000:03:00.0"},
                                  {"NVIDIA RTX 4090", false, true}};
  gl::sort_by_preference(devices);
  EXPECT_EQ(gl::find_device(devices, "").name, "NVIDIA RTX 4090");
  EXPECT_EQ(gl::find_device(devices, "4090").name, "NVIDIA RTX 4090");
  EXPECT_EQ(gl::find_device(devices, "1").name, "AMD Radeon RX 7900");
  EXPECT_EQ(gl::find_device(devices, "3").name, "llvmpipe");
  EXPECT_THAT(gl::offload_variables(gl::find_device(devices, "intel")),
              testing::Contains(testing::Pair("DRI_PRIME", "pci-0000_00_02_0")));
  EXPECT_THAT([&] { gl::find_device(devices, "4"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("2 is Intel UHD 630")));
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
    const auto folding = gpu::Folding::fit(gpu::tiles_under(area).width, side, 1);
    constexpr double padding = 8 << 20;
    EXPECT_LE(2.0 * static_cast<double>(folding.bytes()), area.area() * 2.5 / 8 + padding) << side;
  }
}

TEST_F(GpuEngine, TilesSleepWhenTheyRepeatAndGoWhenTheyEmpty) {
  const Universe universe;
  gpu::TiledEngine engine(universe, {}, kernel_for(universe), {Form::two_input, 32, 32, 7, 1});
  Cells cells = glider();
  for (Coord blinker = 1; blinker <= 100; ++blinker)
    cells.overlay(picture({"ooo"}, {blinker * -112 + 50, 1080}));
  engine.load(cells);
  for (const Generation step : {1, 2, 5, 64, 1000}) {
    for (Generation done = 0; done < 200; done += step) engine.advance(step);
    EXPECT_EQ(engine.census().total(), 305U);
    EXPECT_LE(engine.tiles_awake(), 9U) << "in steps of " << step;
  }
  const std::size_t held = engine.tiles_held();
  engine.advance(100'000);
  EXPECT_LT(engine.tiles_held(), 2 * held);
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
  gpu::check_kernel(universe, kernel_for(universe), {Form::two_input, 32, 32, 2, 1});
  EXPECT_THAT(
      [&] {
        gpu::check_kernel(universe, kernel_for(parse_universe("B36/S23:T64,64")),
                          {Form::two_input, 32, 32, 2, 1});
      },
      testing::ThrowsMessage<MachineError>(testing::HasSubstr("computes B3/S23 wrongly")));
}

TEST_F(GpuEngine, TheTrialsChoiceIsCachedAndADamagedCacheIsReplaced) {
  const ScratchFolder cache;
  for (const char* name : {"XDG_CACHE_HOME", "LOCALAPPDATA"})
    set_variable(name, cache.path().string().c_str());
  const Universe universe = parse_universe("B3/S23:T64,64");
  const auto kernel = kernel_for(universe);
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_THROW(make_gpu_engine(universe, {.stop_making = stopped.get_token()}), Cancelled);
  gpu::best_shape(universe, kernel);
  const auto file = std::filesystem::directory_iterator(user_folder(UserFolder::cache))->path();

  write_file(file, "0 128 8 2 4 0");
  EXPECT_EQ(make_gpu_engine(universe)->shape(), (gpu::KernelShape{Form::two_input, 128, 8, 2, 4}));
  write_file(file, "0 128 0 99 2 0");
  EXPECT_LE(gpu::best_shape(universe, kernel).depth, 64);
  for (const char* name : {"XDG_CACHE_HOME", "LOCALAPPDATA"}) set_variable(name, "");
}

}  // namespace
}  // namespace petri::test
