#pragma once

#include "engines/gpu/grid_engine.h"

namespace petri::gpu {

/// Any plain board under a rule of long range. It steps a block at a time, from a summed-area table of the
/// block and what that sees. Of the infinite board, the textures hold a rectangle round the live cells, which
/// is replaced when they come near its edge.
class RangeEngine final : public GridEngine {
 public:
  RangeEngine(const Universe& universe, const EngineOptions& options);

 private:
  void write_cells(const Rect& area, const Cells& cells) override;
  Pass run_pass(Generation most, Generation from) override;

  /// Makes the textures hold `wanted` and all live cells, without being far too large.
  void cover(const Rect& wanted);
  /// `block` is whole texels, counted from the first.
  void step_block(const Rect& block);

  std::array<gl::Program, 3> stages_;
  gl::Buffer rule_;
  gl::Buffer table_;
  gl::Buffer partial_sums_;  // For a rule with more terms than one dispatch takes.
  Coord room_ = 0;           // On the infinite board, at least this many cells lie between life and the edge.
};

}  // namespace petri::gpu
