#include "engines/gpu/tuning.h"

#include <fmt/format.h>

#include <fstream>
#include <limits>

#include "engines/gpu/gpu_engine.h"
#include "engines/gpu/tiled_engine.h"
#include "gl/context.h"
#include "system/files.h"
#include "system/machine.h"
#include "system/stopwatch.h"

namespace petri::gpu {
namespace {

/// The best shape depends on how much work there is to share out, so boards fall into classes by size.
Coord trial_side(const Universe& universe) {
  const Board& board = universe.board;
  // Past a point more cells change nothing but the length of the trial, and llvmpipe reaches it early.
  const bool software = gl::is_software();
  if (software && universe.rule.effort() > 2) return 512;
  if (!board.bounded()) return software ? 2048 : 4096;
  const double cells = board.area().area();
  if (cells <= 0x1p21) return 512;
  if (software || cells <= 0x1p26) return 4096;
  return cells <= 0x1p29 ? 16384 : 32768;
}

/// Times the shapes in turn, several times over, so that another program's burst of work favours none.
KernelShape fastest_of(const std::vector<KernelShape>& shapes, TextureEngine& engine,
                       const std::stop_token& stop) {
  if (shapes.size() == 1) return shapes.front();
  // A multiple of every depth, and on a card long enough to hide the wait at its end.
  const Board& board = engine.universe().board;
  const Generation bounded_count = board.area().area() < 0x1p26 && !gl::is_software() ? 192 : 24;
  const Generation count = board.bounded() ? bounded_count : TiledEngine::round_length;
  std::vector<double> seconds(shapes.size(), std::numeric_limits<double>::max());
  Stopwatch whole;
  for (int round = 0; round < 3 || (round < 10 && whole.seconds() < 0.1); ++round) {
    for (std::size_t index = 0; index < shapes.size(); ++index) {
      if (stop.stop_requested()) throw Cancelled();
      engine.set_shape(shapes[index]);
      const Stopwatch watch;
      engine.advance(count);
      seconds[index] = std::min(seconds[index], watch.seconds());
    }
    if (round == 0) whole.restart();  // That round compiled the shaders.
  }
  return shapes[std::ranges::min_element(seconds) - seconds.begin()];
}

std::vector<KernelShape> variations(const KernelShape& shape, int KernelShape::* part,
                                    const std::vector<int>& values) {
  std::vector<KernelShape> shapes(values.size(), shape);
  for (std::size_t index = 0; index < values.size(); ++index) shapes[index].*part = values[index];
  return shapes;
}

/// The forms that may win on this device. The others cost seconds to compile, and never win on llvmpipe.
std::vector<KernelShape> trial_forms(const Universe& universe) {
  std::vector<KernelShape> forms = kernel_forms(universe);
  std::erase_if(forms, [](const KernelShape& shape) {
    return gl::is_software() ? shape.form != Form::two_input : shape.shuffles && !has_shuffles();
  });
  return forms;
}

/// Picks the form, and then varies one part of its shape at a time, since most values cost a compilation.
KernelShape run_trial(const Universe& universe, const std::shared_ptr<StepKernel>& kernel, Coord side,
                      const std::stop_token& stop) {
  const auto engine = make_shaped_engine(resized(universe, side, side), {}, kernel, {});
  // On a bounded board the speed does not depend on the cells.
  if (!universe.board.bounded())
    engine->load(Soup{Rect::centred(side, side), 0.4, 1, universe.rule.two_colours()});
  std::vector<KernelShape> forms;
  for (const KernelShape& form : trial_forms(universe)) {
    try {
      if (form.form != Form::two_input) check_kernel(universe, kernel, form, form.depth);
      forms.push_back(with_best_length(form, *engine, stop));
    } catch (const MachineError&) {
      // A driver that rejects or miscompiles a form for cards can still run the plainest.
      if (form.form == Form::two_input) throw;
    }
  }
  KernelShape best = fastest_of(forms, *engine, stop);
  const ShapeChoices choices(universe, best.form);
  best = fastest_of(variations(best, &KernelShape::batch, choices.batches), *engine, stop);
  best = fastest_of(variations(best, &KernelShape::group_size, choices.group_sizes), *engine, stop);
  return fastest_of(variations(best, &KernelShape::depth, choices.depths), *engine, stop);
}

bool is_candidate(const KernelShape& shape, const Universe& universe) {
  const auto same_form = [&](const KernelShape& form) {
    return form.form == shape.form && form.shuffles == shape.shuffles;
  };
  if (std::ranges::none_of(trial_forms(universe), same_form)) return false;
  const ShapeChoices choices(universe, shape.form);
  return std::ranges::count(choices.group_sizes, shape.group_size) &&
         std::ranges::count(choices.rows, shape.rows) && std::ranges::count(choices.depths, shape.depth) &&
         std::ranges::count(choices.batches, shape.batch);
}

}  // namespace

ShapeChoices::ShapeChoices(const Universe& universe, Form form)
    : group_sizes{32, 128}, rows{64, 8, 16, 32, 128, 256, 512}, depths{8, 4, 2}, batches{4, 1} {
  const int planes = universe.rule.planes();
  if (form == Form::shared) {
    // Each invocation takes 32 bytes a plane of the 32 KiB that OpenGL guarantees.
    group_sizes = {256};
    if (planes <= 2) group_sizes.insert(group_sizes.begin(), 1024 / planes);
    rows = {0};
    depths = {32, 16, 64};
    batches = {4, 2};
    return;
  }
  if (!universe.board.bounded()) {
    rows = {64, 8, 16, 32, 128};
    depths = {7, 3, 1};
  }
  if (universe.rule.tree()) {
    // Walking the tree is all of the work, so there is nothing to tune.
    group_sizes = {64};
    rows = {16};
    depths = batches = {1};
    return;
  }
  // A pipeline must fit the registers, and compile in a moment.
  const int registers_per_stage = planes * (form == Form::across_first ? 20 : 8);
  const auto gates = static_cast<int>(universe.rule.circuit(GateSize::two_inputs).gates.size());
  while (depths.size() > 1 && (depths[0] * registers_per_stage > 160 || depths[0] * gates > 1200))
    depths.erase(depths.begin());
  if (gl::is_software()) std::ranges::reverse(batches);
  if (planes > 2 || gates > 150) batches = {1};
}

std::vector<KernelShape> kernel_forms(const Universe& universe) {
  const auto& [rule, board] = universe;
  std::vector<Form> forms{Form::two_input};
  if (!rule.tree()) forms.push_back(Form::across_first);
  if (!rule.tree() && rule.symmetry() == Symmetry::square) forms.push_back(Form::down_first);
  // A group must hold the whole width, several rows deep.
  if (board.bounded() && board.width <= 5000 && board.area().area() <= 0x1p26 && rule.planes() <= 4 &&
      !rule.tree())
    forms.push_back(Form::shared);
  std::vector<KernelShape> shapes;
  for (const Form form : forms) {
    const ShapeChoices choices(universe, form);
    KernelShape shape{form, choices.group_sizes[0], choices.rows[0], choices.depths[0], choices.batches[0]};
    shapes.push_back(shape);
    shape.shuffles = true;
    if (board.bounded() && (form == Form::across_first || form == Form::down_first)) shapes.push_back(shape);
  }
  return shapes;
}

KernelShape with_best_length(const KernelShape& shape, TextureEngine& engine, const std::stop_token& stop) {
  const ShapeChoices choices(engine.universe(), shape.form);
  return fastest_of(shape.form == Form::shared ? variations(shape, &KernelShape::depth, choices.depths)
                                               : variations(shape, &KernelShape::rows, choices.rows),
                    engine, stop);
}

KernelShape best_shape(const Universe& universe, const std::shared_ptr<StepKernel>& kernel,
                       const std::stop_token& stop) {
  if (universe.rule.tree()) return kernel_forms(universe).front();
  // Universes share a trial if they have the same candidates.
  const Coord side = trial_side(universe);
  std::string key = fmt::format("{}; {}; {}; {} planes; side {}", petri_version(), gl::device_name(),
                                gl::driver_version(), universe.rule.planes(), side);
  for (const KernelShape& form : trial_forms(universe)) key += "; " + to_string(form);
  const auto path =
      user_folder(UserFolder::cache) / fmt::format("kernel-{:016x}", std::hash<std::string>{}(key));

  KernelShape shape;
  int form = 0;
  std::ifstream(path) >> form >> shape.group_size >> shape.rows >> shape.depth >> shape.batch >>
      shape.shuffles;
  shape.form = static_cast<Form>(form);
  if (is_candidate(shape, universe)) return shape;

  shape = run_trial(universe, kernel, side, stop);
  try {
    write_user_file(path,
                    fmt::format("{} {} {} {} {} {:d}\n{}\n", static_cast<int>(shape.form), shape.group_size,
                                shape.rows, shape.depth, shape.batch, shape.shuffles, key));
  } catch (const MachineError&) {  // NOLINT(bugprone-empty-catch)
    // Without a cache, the trial just runs again.
  }
  return shape;
}

}  // namespace petri::gpu
