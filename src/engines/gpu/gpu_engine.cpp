#include "engines/gpu/gpu_engine.h"

#include <fmt/format.h>

#include "engines/gpu/bounded_engine.h"
#include "engines/gpu/tiled_engine.h"
#include "engines/gpu/tuning.h"
#include "engines/reference/reference_engine.h"
#include "gl/context.h"
#include "life/life_like.h"

namespace petri {

std::unique_ptr<gpu::TextureEngine> make_gpu_engine(const Universe& universe, const EngineOptions& options) {
  validate(universe);
  if (!universe.rule.as<LifeLike>())
    throw MachineError("the gpu engine runs only Life-like rules; use --engine cpu");
  const auto kernel = std::make_shared<gpu::StepKernel>(universe.rule, universe.board.edges);
  // The board comes first, so that one over the budget is refused before any trial.
  auto engine = gpu::make_shaped_engine(universe, options, kernel, {});
  engine->set_shape(gpu::best_shape(universe, kernel, options.stop_making));
  gpu::check_kernel(universe, kernel, engine->shape());
  return engine;
}

namespace gpu {

std::unique_ptr<TextureEngine> make_shaped_engine(const Universe& universe, const EngineOptions& options,
                                                  std::shared_ptr<StepKernel> kernel,
                                                  const KernelShape& shape) {
  if (universe.board.bounded())
    return std::make_unique<BoundedEngine>(universe, options, std::move(kernel), shape);
  return std::make_unique<TiledEngine>(universe, options, std::move(kernel), shape);
}

void check_kernel(const Universe& universe, const std::shared_ptr<StepKernel>& kernel,
                  const KernelShape& shape) {
  const Rect area = Rect::centred(130 + universe.board.width % 2, 36);
  const Universe small{universe.rule, universe.board.bounded()
                                          ? Board{universe.board.edges, area.width, area.height}
                                          : Board{}};
  const auto engine = make_shaped_engine(small, {.max_memory = 16 << 20}, kernel, shape);
  ReferenceEngine reference(small);
  for (Engine* each : std::initializer_list<Engine*>{engine.get(), &reference}) {
    each->load(Soup{area, 0.4, 1, small.rule.two_colours()});
    each->advance(1);  // This one fetches its halos, and the last of the next call keeps them.
    each->advance(2 * shape.depth - 1);
  }
  const Cells expected = reference.read(Rect::everything());
  if (engine->read(Rect::everything()) == expected && engine->census() == expected.census()) return;
  throw MachineError(
      fmt::format("the graphics driver ({}) computes {} wrongly with the kernel of {}; use --engine cpu and "
                  "update the driver",
                  gl::device_name(), to_string(small.rule), to_string(shape)));
}

}  // namespace gpu
const EngineKind gpu_kind{
    .name = "gpu",
    .summary = "compute shaders",
    .uses_opengl = true,
    .cost =
        [](const Workload& work) {
          // A modest card. On the CPU, shaders reach less than half of the cpu engine's speed.
          const double bits_per_second = work.graphics_card ? 3e12 : 20e9 * std::min(work.threads, 16);
          const bool bounded = work.universe.board.bounded();
          return Cost{work.bits() * (bounded ? 0.29 : 0.4), 0.5 + work.bits() / 2e9,
                      (bounded ? 2e-6 : 1e-5) + work.bits() / bits_per_second};
        },
    .make = [](const Universe& universe, const EngineOptions& options) -> std::unique_ptr<Engine> {
      return make_gpu_engine(universe, options);
    }};

}  // namespace petri
