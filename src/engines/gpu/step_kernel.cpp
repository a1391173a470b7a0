#include "engines/gpu/step_kernel.h"

#include <fmt/format.h>

#include "engines/gpu/cell_textures.h"
#include "engines/gpu/rule_glsl.h"

namespace petri::gpu {

std::string to_string(const KernelShape& shape) {
  return fmt::format("{} per group, {} rows by {}, {} generations", shape.group_size, shape.rows, shape.batch,
                     shape.depth);
}

ShapeChoices ShapeChoices::for_edges(Edges edges) {
  // Tiles sleep when a pass leaves them unchanged, so those depths are multiples of common periods.
  if (edges == Edges::infinite) return {{32, 128}, {8, 16, 32, 64, 128}, {6, 2}, {1, 4}};
  return {{32, 128}, {8, 16, 32, 64, 128, 256, 512}, {8, 4, 2}, {1, 4}};
}

std::vector<KernelShape> ShapeChoices::all() const {
  std::vector<KernelShape> shapes;
  for (const int group_size : group_sizes) {
    for (const int depth : depths) {
      for (const int batch : batches) {
        for (const int row_count : rows) shapes.push_back({group_size, row_count, depth, batch});
      }
    }
  }
  return shapes;
}

StepKernel::StepKernel(const Rule& rule, Edges edges)
    : file_(edges == Edges::infinite ? "engine/step_tiles.comp" : "engine/step_board.comp") {
  const Summing summing = rule.symmetry() == Symmetry::square ? Summing::down_first : Summing::across_first;
  prelude_ = CellTextures::prelude(rule.states()) + gl::define("PLANE", edges == Edges::plane) +
             gl::define("TIED_BIRTHS", rule.has_tied_births()) +
             fmt::format("#define RULE_CIRCUIT {}\n", rule_glsl(rule.circuit(GateSize::two_inputs), summing));
}

const gl::Program& StepKernel::program(KernelShape shape, Halos halos) {
  shape.rows = 0;  // A uniform, so one program serves them all.
  gl::Program& program = programs_[{shape, halos}];
  if (!program) {
    program = gl::Program::compute(
        file_, prelude_ + gl::define("GROUP_SIZE", shape.group_size) + gl::define("DEPTH", shape.depth) +
                   gl::define("BATCH", shape.batch) + gl::define("FETCH_HALOS", halos == Halos::fetched) +
                   gl::define_each("EACH_STAGE", "s", shape.depth) +
                   gl::define_each("EACH_ROW", "n", shape.batch));
  }
  return program;
}

}  // namespace petri::gpu
