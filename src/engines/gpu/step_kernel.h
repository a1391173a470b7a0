#pragma once

#include <map>
#include <memory>
#include <vector>

#include "gl/program.h"
#include "life/board.h"

namespace petri::gpu {

struct KernelShape {
  int group_size = 0;
  int rows = 0;   // Per invocation.
  int depth = 0;  // Generations per pass.
  int batch = 0;  // Rows per turn of the loop.

  friend auto operator<=>(const KernelShape&, const KernelShape&) = default;
};

/// "64 per group, 32 rows by 4, 8 generations".
std::string to_string(const KernelShape& shape);

/// The values that each part of a shape may take. llvmpipe likes few long invocations, and a graphics card
/// needs tens of thousands of short ones.
struct ShapeChoices {
  std::vector<int> group_sizes;
  std::vector<int> rows;
  std::vector<int> depths;
  std::vector<int> batches;

  static ShapeChoices for_edges(Edges edges);
  std::vector<KernelShape> all() const;
};

/// Whether a pass fetches each texel's halo from the texels beside it, or uses what the last pass left there.
enum class Halos { fetched, kept };

/// The step shader for one rule and kind of edge. Each variant is compiled on first use.
class StepKernel {
 public:
  StepKernel(const Rule& rule, Edges edges);

  const gl::Program& program(KernelShape shape, Halos halos);

 private:
  std::string file_;
  std::string prelude_;
  std::map<std::pair<KernelShape, Halos>, gl::Program> programs_;
};

}  // namespace petri::gpu
