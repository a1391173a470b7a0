#pragma once

#include <optional>

#include "engines/gpu/texture_engine.h"

namespace petri::gpu {

/// A torus or plane, held whole in the textures.
class BoundedEngine final : public TextureEngine {
 public:
  BoundedEngine(const Universe& universe, const EngineOptions& options, std::shared_ptr<StepKernel> kernel,
                const KernelShape& shape);

  Census census() override { return summary().census; }
  Rect bounds() override { return summary().live; }

 private:
  std::vector<Patch> patches_in(const Rect& area) const override;
  void clear() override;
  void write_cells(const Rect& area, const Cells& cells) override;
  Generation step(Generation most, const std::stop_token& stop) override;

  const PatchReport& summary();
  void wrap_edges();
  void run_pass(int depth, Generation from);

  Rect area_;
  Rect tiles_;
  int lead_;           // Own cells of the first column that lie left of the board.
  int true_halo_ = 0;  // How many cells of each stored halo are still right. A generation spoils one.
  gl::Program wrap_;
  Generation passes_per_wait_ = 1;
  std::optional<PatchReport> summary_;
};

}  // namespace petri::gpu
