#pragma once

#include <map>
#include <memory>

#include "gl/program.h"
#include "life/board.h"

namespace petri::gpu {

/// The ways to evaluate a rule's circuit. No one of them is the fastest on every device and board.
enum class Form {
  two_input,     // A pipeline of two-input gates, which is all that a CPU standing in for a card has.
  across_first,  // A pipeline of three-input gates, in the fewest instructions.
  down_first,    // The same in half of the registers, which leaves room for more planes or generations.
  shared,        // For small boards: many generations a pass, through shared memory.
};

struct KernelShape {
  Form form = Form::two_input;
  int group_size = 0;
  int rows = 0;   // Per invocation.
  int depth = 0;  // Generations per pass.
  int batch = 0;  // Rows per turn of the loop.
  /// Whether invocations pass their halos to each other. It is emulated on a device that has no shuffles.
  bool shuffles = false;

  friend auto operator<=>(const KernelShape&, const KernelShape&) = default;
};

/// "across first, 64 per group, 32 rows by 4, 8 generations".
std::string to_string(const KernelShape& shape);

/// Whether the current device can shuffle among 32 invocations.
bool has_shuffles();

/// What a pass does besides stepping.
enum class Variant {
  plain,
  keeps_halos,    // On a bounded board, it uses the halos that the last pass left, and saves two loads of
                  // three.
  finds_changes,  // On the infinite board, it compares each row with the one that it overwrites.
};

/// The step shaders for one universe, each compiled on first use. They also serve any board with the same
/// edges whose sides leave the same remainders by 4.
class StepKernel {
 public:
  explicit StepKernel(const Universe& universe);

  /// Also binds what it reads, apart from the cells.
  const gl::Program& program(KernelShape shape, Variant variant);

 private:
  Universe universe_;
  gl::Buffer tree_;
  std::map<std::pair<KernelShape, Variant>, gl::Program> programs_;
};

}  // namespace petri::gpu
