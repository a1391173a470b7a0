#include "engines/gpu/texture_engine.h"

#include <fmt/format.h>

#include "gl/context.h"
#include "gl/sync.h"
#include "life/text.h"

namespace petri::gpu {

TextureEngine::TextureEngine(const Universe& universe, const EngineOptions& options, const Folding& folding,
                             std::shared_ptr<StepKernel> kernel, const KernelShape& shape)
    : Engine(universe, options), textures_(allocate(folding)), kernel_(std::move(kernel)), shape_(shape) {}

CellTextures TextureEngine::allocate(const Folding& folding) const {
  const int planes = universe().rule.planes();
  require_device_memory(folding.bytes() * 2 * planes, 0, "the board " + to_string(universe().board));
  return {folding, universe().rule.states()};
}

void TextureEngine::require_device_memory(std::size_t bytes, std::size_t held, std::string_view what) const {
  require_memory(static_cast<double>(bytes), what);
  // Mesa answers this too, but leaves out the system memory that its devices can use.
  if (!GLAD_GL_NVX_gpu_memory_info || gl::driver_version().find("NVIDIA") == std::string::npos) return;
  const std::size_t available =
      std::size_t{1024} * gl::limit(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
  if (bytes <= held + available) return;
  throw OverBudget(fmt::format("{} needs {} MiB, and the graphics card has {} MiB free; use the cpu engine",
                               what, with_commas(bytes >> 20), with_commas((held + available) >> 20)));
}

std::string TextureEngine::device() const {
  return gl::device_name();
}

DensityImage TextureEngine::sample(const View& view) {
  DensityImage image(static_cast<std::size_t>(view.width) * view.height);
  if (image.empty()) return image;
  const gl::Texture target(GL_RGBA8, view.width, view.height);
  draw(view, target);
  target.download(GL_RGBA, GL_UNSIGNED_BYTE, image.data(), std::span(image).size_bytes());
  gl::finish();
  return image;
}

void TextureEngine::draw(const View& view, const gl::Texture& target) {
  tools_.draw(patches_in(view.area()), view, target);
}

const gl::Program& TextureEngine::start_pass(int depth, Generation generation, Halos halos) {
  const gl::Program& program = kernel_->program({shape_.group_size, shape_.rows, depth, shape_.batch}, halos);
  textures_.bind(program);
  program.set("generation_parity", static_cast<int>(generation % 2));
  return program;
}

void TextureEngine::end_pass() {
  CellTextures::publish();
  textures_.swap();
}

}  // namespace petri::gpu
