#include "engines/gpu/step_kernel.h"

#include <fmt/format.h>

#include "engines/gpu/cell_textures.h"
#include "engines/gpu/rule_glsl.h"
#include "gl/context.h"

namespace petri::gpu {
namespace {

std::string tree_macros(const RuleTree& tree) {
  std::string places;
  for (const auto [dx, dy] : tree.inputs)
    places += fmt::format("{}ivec2({}, {})", places.empty() ? "" : ", ", dx, dy);
  const auto inputs = static_cast<int>(tree.inputs.size());
  return gl::define("TREE_INPUTS", inputs) + gl::define("TREE_ROOT", tree.root) +
         gl::define_each("EACH_INPUT", "i", inputs) + fmt::format("#define INPUT_PLACES {}\n", places);
}

std::string rule_macros(const Rule& rule, Form form) {
  if (rule.tree()) return tree_macros(*rule.tree());
  const bool turned =
      rule.symmetry() == Symmetry::square && (form == Form::two_input || form == Form::down_first);
  const Circuit circuit =
      rule.circuit(form == Form::two_input ? GateSize::two_inputs : GateSize::three_inputs);
  return fmt::format("#define TREE_INPUTS 0\n#define RULE_CIRCUIT {}\n",
                     rule_glsl(circuit, turned ? Summing::down_first : Summing::across_first));
}

std::string halos_macro(const KernelShape& shape, Variant variant) {
  const char* shuffled = has_shuffles() ? "SHUFFLED" : "EMULATED";
  const char* fetched = shape.shuffles ? shuffled : "LOADED";
  return fmt::format("#define HALOS {}\n", variant == Variant::keeps_halos ? "KEPT" : fetched);
}

}  // namespace

std::string to_string(const KernelShape& shape) {
  constexpr std::array names{"two-input gates", "across first", "down first", "shared memory"};
  const char* shuffles = has_shuffles() ? " with shuffles" : " with emulated shuffles";
  return fmt::format("{}{}, {} per group, {}{}, {} generations",
                     names.at(static_cast<std::size_t>(shape.form)), shape.shuffles ? shuffles : "",
                     shape.group_size,
                     shape.form == Form::shared ? "rows by " : fmt::format("{} rows by ", shape.rows),
                     shape.batch, shape.depth);
}

bool has_shuffles() {
  return GLAD_GL_KHR_shader_subgroup && gl::limit(GL_SUBGROUP_SIZE_KHR) >= 32 &&
         (gl::limit(GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & GL_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT_KHR) != 0;
}

StepKernel::StepKernel(const Universe& universe) : universe_(universe) {
  if (const RuleTree* const tree = universe.rule.tree())
    tree_.upload(tree->entries.data(), std::span(tree->entries).size_bytes());
}

const gl::Program& StepKernel::program(KernelShape shape, Variant variant) {
  if (universe_.rule.tree()) tree_.bind_storage(5);
  // These are uniforms, so one program serves all their values.
  shape.rows = 0;
  if (shape.form == Form::shared) shape.depth = 0;
  gl::Program& program = programs_[{shape, variant}];
  if (program) return program;

  const auto& [rule, board] = universe_;
  const char* bounded_file =
      shape.form == Form::shared ? "engine/step_small_board.comp" : "engine/step_board.comp";
  return program = gl::Program::compute(
             board.bounded() ? bounded_file : "engine/step_tiles.comp",
             CellTextures::prelude(rule.states()) + rule_macros(rule, shape.form) +
                 halos_macro(shape, variant) + gl::define("DEAD_EDGES", board.edges == Edges::plane) +
                 gl::define("WIDTH_MOD_4", board.edges == Edges::torus ? board.width % 4 : 0) +
                 gl::define("HEIGHT_MOD_4", board.height % 4) +
                 gl::define("TIED_BIRTHS", rule.has_tied_births()) +
                 gl::define("FIND_CHANGES", variant == Variant::finds_changes) +
                 gl::define("LOAD_AHEAD", shape.form != Form::two_input) +
                 gl::define("SOFTWARE", shape.form == Form::two_input && gl::is_software()) +
                 gl::define("GROUP_SIZE", shape.group_size) + gl::define("DEPTH", shape.depth) +
                 gl::define("BATCH", shape.batch) + gl::define_each("EACH_STAGE", "s", shape.depth) +
                 gl::define_each("EACH_ROW", "n", shape.batch));
}

}  // namespace petri::gpu
