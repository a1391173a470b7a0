#include "engines/gpu/tuning.h"

#include <fmt/format.h>

#include <fstream>
#include <limits>

#include "engines/gpu/gpu_engine.h"
#include "gl/context.h"
#include "system/files.h"
#include "system/machine.h"
#include "system/stopwatch.h"

namespace petri::gpu {
namespace {

constexpr Generation trial_generations = 24;

/// The best shape depends on how much work there is to share out, so boards fall into classes by size.
Coord trial_side(const Board& board) {
  // Past a point more cells change nothing but the length of the trial, and llvmpipe reaches it early.
  const bool software = gl::is_software();
  if (!board.bounded()) return software ? 2048 : 4096;
  const double cells = board.area().area();
  if (cells <= 0x1p21) return 512;
  if (software || cells <= 0x1p26) return 4096;
  return cells <= 0x1p29 ? 16384 : 32768;
}

/// Times the shapes in turn, several times over, so that another program's burst of work favours none.
KernelShape fastest_of(const std::vector<KernelShape>& shapes, TextureEngine& engine, Coord side,
                       const std::stop_token& stop) {
  // On a bounded board the speed does not depend on the cells.
  if (!engine.universe().board.bounded()) {
    engine.load(Soup{Rect::centred(side, side), 0.4, 1, engine.universe().rule.two_colours()});
  }
  for (const KernelShape& shape : shapes) {
    if (stop.stop_requested()) throw Cancelled();
    engine.set_shape(shape);
    engine.advance(shape.depth);  // Compiles it.
  }
  std::vector<double> seconds(shapes.size(), std::numeric_limits<double>::max());
  const Stopwatch whole;
  for (int round = 0; round < 3 || (round < 10 && whole.seconds() < 0.1); ++round) {
    for (std::size_t index = 0; index < shapes.size(); ++index) {
      engine.set_shape(shapes[index]);
      const Stopwatch watch;
      engine.advance(trial_generations);
      seconds[index] = std::min(seconds[index], watch.seconds());
    }
  }
  return shapes[std::ranges::min_element(seconds) - seconds.begin()];
}

/// Varies one part of the shape at a time, since each new depth or group size costs a compilation.
KernelShape run_trial(const Universe& universe, const std::shared_ptr<StepKernel>& kernel, Coord side,
                      const std::stop_token& stop) {
  const Edges edges = universe.board.edges;
  const ShapeChoices choices = ShapeChoices::for_edges(edges);
  KernelShape best{choices.group_sizes.front(), 64, choices.depths.front(), choices.batches.front()};
  const auto engine = make_shaped_engine(
      {universe.rule, universe.board.bounded() ? Board{edges, side, side} : Board{}}, {}, kernel, best);
  const auto vary = [&](int KernelShape::* part, const std::vector<int>& values) {
    std::vector<KernelShape> shapes(values.size(), best);
    for (std::size_t index = 0; index < values.size(); ++index) shapes[index].*part = values[index];
    best = fastest_of(shapes, *engine, side, stop);
  };
  vary(&KernelShape::rows, choices.rows);
  vary(&KernelShape::batch, choices.batches);
  vary(&KernelShape::depth, choices.depths);
  vary(&KernelShape::group_size, choices.group_sizes);
  return best;
}

}  // namespace

KernelShape best_shape(const Universe& universe, const std::shared_ptr<StepKernel>& kernel,
                       const std::stop_token& stop) {
  const Coord side = trial_side(universe.board);
  const std::string key =
      fmt::format("{} {} {} {} {} {}", petri_version(), gl::device_name(), gl::driver_version(),
                  universe.board.bounded(), universe.rule.planes(), side);
  const auto path =
      user_folder(UserFolder::cache) / fmt::format("kernel-{:016x}", std::hash<std::string>{}(key));

  KernelShape shape;
  std::ifstream(path) >> shape.group_size >> shape.rows >> shape.depth >> shape.batch;
  const std::vector<KernelShape> candidates = ShapeChoices::for_edges(universe.board.edges).all();
  if (std::ranges::find(candidates, shape) != candidates.end()) return shape;

  shape = run_trial(universe, kernel, side, stop);
  try {
    write_user_file(
        path, fmt::format("{} {} {} {}\n{}\n", shape.group_size, shape.rows, shape.depth, shape.batch, key));
  } catch (const MachineError&) {  // NOLINT(bugprone-empty-catch)
    // Without a cache, the trial just runs again.
  }
  return shape;
}

}  // namespace petri::gpu
