#pragma once

#include <optional>

#include "engines/gpu/texture_engine.h"

namespace petri::gpu {

/// How a bounded board lies in columns of texels.
///
/// A torus is stored as part of the plane that its copies tile, so its first and last columns carry on with
/// the cells from the other side. Each takes its outer halo from the cells one period away.
struct ColumnLayout {
  explicit ColumnLayout(const Board& board);

  /// The width, or on a very narrow torus a multiple of it.
  Coord period;
  /// A halo must come from one texel. Where it would straddle two, the next 8 cells inwards serve as the halo
  /// instead, and this is 8.
  Coord halo_inset = 0;
  Rect tiles;
};

/// A torus or plane, held whole in the textures.
class BoundedEngine final : public TextureEngine {
 public:
  BoundedEngine(const Universe& universe, const EngineOptions& options, std::shared_ptr<StepKernel> kernel,
                const KernelShape& shape);

  Census census() override { return summary().census; }
  Rect bounds() override { return summary().live; }

  std::shared_ptr<const SavedBoard> save() override;

 private:
  bool restore_cells(const SavedBoard& saved) override;
  std::vector<Patch> patches_in(const Rect& area) override { return stored_patches(area.intersected(area_)); }
  void clear() override;
  void write_cells(const Rect& area, const Cells& cells) override;
  Pass run_pass(Generation most, Generation from) override;

  /// `area` may reach past the board's sides, as far as the columns do.
  std::vector<Patch> stored_patches(const Rect& area) const;
  const PatchReport& summary();

  Rect area_;
  ColumnLayout layout_;
  int true_halo_ = 0;  // How many cells of each stored halo are still right. A generation spoils one.
  std::optional<PatchReport> summary_;
};

}  // namespace petri::gpu
