#include "engines/gpu/texture_engine.h"

#include <fmt/format.h>

#include "gl/context.h"
#include "gl/devices.h"
#include "gl/sync.h"
#include "life/text.h"
#include "system/stopwatch.h"

namespace petri::gpu {
namespace {

/// Long enough to fill the largest card and to make the wait itself negligible. It is also short enough for a
/// stop to feel immediate, and a hundredth of the time after which drivers reset a busy card.
constexpr double seconds_per_wait = 0.02;
/// What even a slow device does in that time.
constexpr double least_work_per_wait = 0x1p27;

}  // namespace

TextureEngine::TextureEngine(const Universe& universe, const EngineOptions& options, const Folding& folding,
                             std::shared_ptr<StepKernel> kernel, const KernelShape& shape)
    : Engine(universe, options),
      textures_(allocate(folding)),
      kernel_(std::move(kernel)),
      shape_(shape),
      work_per_wait_(least_work_per_wait) {}

CellTextures TextureEngine::allocate(const Folding& folding) const {
  const int planes = universe().rule.planes();
  require_device_memory(folding.bytes() * 2 * planes, 0, "the board " + to_string(universe().board));
  return {folding, universe().rule.states()};
}

void TextureEngine::require_device_memory(std::size_t bytes, std::size_t held, std::string_view what) const {
  require_memory(static_cast<double>(bytes), what);
  const std::size_t available = gl::free_memory().value_or(bytes);
  if (bytes <= held + available) return;
  throw OverBudget(fmt::format("{} needs {} MiB, and the graphics card has {} MiB free; use the cpu engine",
                               what, with_commas(bytes >> 20), with_commas((held + available) >> 20)));
}

std::string TextureEngine::device() const {
  return gl::device_name();
}

double TextureEngine::count_tiles(const Rect& area, double /*enough*/) {
  double count = 0;
  for (const Patch& patch : patches_in(area)) count += Tile::indices_of(patch.area.intersected(area)).area();
  return std::min(count, Tile::indices_of(area).area());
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

double TextureEngine::work_of(Coord texels, int depth) const {
  // A shallow pass is bound by memory, and a tiny one by its launch.
  const double per_cell = std::max(depth * universe().rule.effort(), 4.0);
  return std::max(static_cast<double>(texels) * column_cells * per_cell, 0x1p18);
}

Generation TextureEngine::step(Generation most, const std::stop_token& /*stop*/) {
  const Stopwatch watch;
  Pass done;
  try {
    while (done.generations < most && done.work < work_per_wait_) {
      const Pass pass = run_pass(most - done.generations, generation() + done.generations);
      done = {done.generations + pass.generations, done.work + pass.work};
    }
  } catch (...) {
    if (done.generations == 0) throw;  // Otherwise those count, and the next call meets the error again.
  }
  gl::finish();
  // It moves by steps, so that one odd timing, as of a pass that compiled its shader, does no harm.
  const double measured = done.work / watch.seconds() * seconds_per_wait;
  work_per_wait_ =
      std::clamp(measured, std::max(work_per_wait_ / 2, least_work_per_wait), work_per_wait_ * 8);
  return done.generations;
}

const gl::Program& TextureEngine::start_pass(int depth, Generation from, Variant variant) {
  KernelShape shape = shape_;
  shape.depth = depth;
  const gl::Program& program = kernel_->program(shape, variant);
  program.use();
  textures_.bind(program);
  program.set("generation_parity", static_cast<int>(from % 2));
  return program;
}

void TextureEngine::end_pass() {
  CellTextures::publish();
  textures_.swap();
}

}  // namespace petri::gpu
