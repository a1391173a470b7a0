#pragma once

#include "engines/gpu/patch_tools.h"
#include "engines/gpu/step_kernel.h"
#include "gl/view_texture.h"

namespace petri {
extern const EngineKind gpu_kind;
}

namespace petri::gpu {

/// What the bounded and the infinite board share: cells in textures, reached through lists of patches.
class TextureEngine : public Engine, public gl::ViewDrawer {
 public:
  const EngineKind& kind() const override { return gpu_kind; }
  std::string device() const override;
  DensityImage sample(const View& view) override;
  gl::ViewDrawer* view_drawer() override { return this; }
  void draw(const View& view, const gl::Texture& target) override;
  std::size_t memory_used() const override { return textures_.bytes(); }

  const KernelShape& shape() const { return shape_; }
  void set_shape(const KernelShape& shape) { shape_ = shape; }

 protected:
  /// Throws OverBudget, before allocating, if the textures do not fit the budget or the card.
  TextureEngine(const Universe& universe, const EngineOptions& options, const Folding& folding,
                std::shared_ptr<StepKernel> kernel, const KernelShape& shape);

  /// Patches that cover every live cell within `area`.
  virtual std::vector<Patch> patches_in(const Rect& area) const = 0;
  double count_tiles(const Rect& area, double /*enough*/) override {
    double count = 0;
    for (const Patch& patch : patches_in(area))
      count += Tile::indices_of(patch.area.intersected(area)).area();
    return std::min(count, Tile::indices_of(area).area());
  }
  Cells read_cells(const Rect& area) override { return tools_.read(patches_in(area)); }

  /// Throws OverBudget unless the textures may grow from `held` to `bytes`.
  void require_device_memory(std::size_t bytes, std::size_t held, std::string_view what) const;
  /// The step shader for a pass from `generation`, bound to the textures.
  const gl::Program& start_pass(int depth, Generation generation, Halos halos = Halos::fetched);
  void end_pass();

  CellTextures textures_;
  PatchTools tools_{textures_};

 private:
  CellTextures allocate(const Folding& folding) const;

  std::shared_ptr<StepKernel> kernel_;
  KernelShape shape_;
};

}  // namespace petri::gpu
