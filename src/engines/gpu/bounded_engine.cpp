#include "engines/gpu/bounded_engine.h"

#include <bit>

#include "gl/sync.h"
#include "system/stopwatch.h"

namespace petri::gpu {
namespace {

// A dispatch stays far below the two seconds after which drivers reset a card, and below 65,535 groups.
constexpr Coord most_cells_per_dispatch = Coord{1} << 30;
constexpr Coord most_invocations = Coord{1} << 20;

}  // namespace

BoundedEngine::BoundedEngine(const Universe& universe, const EngineOptions& options,
                             std::shared_ptr<StepKernel> kernel, const KernelShape& shape)
    : TextureEngine(universe, options,
                    Folding::fit(tiles_under(universe.board.area()).width, universe.board.height,
                                 universe.rule.planes()),
                    std::move(kernel), shape),
      area_(universe.board.area()),
      tiles_(tiles_under(area_)),
      lead_(static_cast<int>(floor_mod(area_.x, column_cells))) {}

std::vector<Patch> BoundedEngine::patches_in(const Rect& area) const {
  const Rect inside = area.intersected(area_);
  const Rect tiles = tiles_under(inside);
  std::vector<Patch> patches;
  patches.reserve(tiles.width * tiles.height);
  for (Coord y = tiles.y; y < tiles.bottom(); ++y) {
    for (Coord x = tiles.x; x < tiles.right(); ++x) {
      patches.push_back({{x, y},
                         tile_area({x, y}).intersected(inside),
                         static_cast<int>(x - tiles_.x),
                         static_cast<int>(y * tile_rows - area_.y)});
    }
  }
  return patches;
}

const PatchReport& BoundedEngine::summary() {
  if (summary_) return *summary_;
  PatchReport total;
  for (const PatchReport& report : tools_.survey(patches_in(area_), false)) {
    total.live = total.live.united(report.live);
    total.census += report.census;
  }
  return summary_.emplace(total);
}

void BoundedEngine::clear() {
  textures_.clear();
  summary_ = PatchReport{};
}

void BoundedEngine::write_cells(const Rect& area, const Cells& cells) {
  summary_.reset();
  true_halo_ = 0;
  tools_.write(patches_in(area), cells);
}

Generation BoundedEngine::step(Generation most, const std::stop_token& /*stop*/) {
  summary_.reset();
  const Stopwatch watch;
  Generation done = 0;
  Generation passes = 0;
  for (; passes < passes_per_wait_ && done < most; ++passes) {
    const Generation depth = std::bit_floor(std::min<Generation>(shape().depth, most - done));
    run_pass(static_cast<int>(depth), generation() + done);
    done += depth;
  }
  gl::finish();
  // Waiting idles a card for a moment, so wait as seldom as a prompt stop allows.
  if (passes == passes_per_wait_ && watch.seconds() < 0.01) passes_per_wait_ *= 2;
  if (passes_per_wait_ > 1 && watch.seconds() > 0.05) passes_per_wait_ /= 2;
  return done;
}

void BoundedEngine::wrap_edges() {
  if (!wrap_) wrap_ = gl::Program::compute("engine/wrap.comp", CellTextures::prelude(textures_.states()));
  textures_.bind(wrap_);
  wrap_.set("columns", static_cast<int>(tiles_.width));
  wrap_.set("width", static_cast<int>(area_.width));
  wrap_.set("lead", lead_);
  for (Coord first = 0; first < area_.height; first += most_invocations) {
    const Coord count = std::min(most_invocations, area_.height - first);
    wrap_.set("rows", static_cast<int>(first), static_cast<int>(first + count));
    wrap_.run(count);
  }
  CellTextures::publish();
}

void BoundedEngine::run_pass(int depth, Generation from) {
  // Deeper passes would gain little, and each variant is another shader to compile.
  const Halos halos = depth == 1 && true_halo_ > 0 ? Halos::kept : Halos::fetched;
  if (halos == Halos::fetched && universe().board.edges == Edges::torus) wrap_edges();

  // Strips of equal height, so that the last is not mostly wasted.
  const Coord strips_down = ceil_div(area_.height, shape().rows);
  const Coord strip_rows = ceil_div(area_.height, strips_down);
  const gl::Program& program = start_pass(depth, from, halos);
  program.set("strip_rows", static_cast<int>(strip_rows));
  program.set("columns", static_cast<int>(tiles_.width));
  program.set("board_corner", static_cast<int>(area_.x), static_cast<int>(area_.y));
  program.set("board_size", static_cast<int>(area_.width), static_cast<int>(area_.height));
  program.set("lead", lead_);

  const Coord strips = tiles_.width * strips_down;
  const Coord batch = std::min(most_invocations, most_cells_per_dispatch / (strip_rows * column_cells));
  for (Coord first = 0; first < strips; first += batch) {
    if (first > 0) glFlush();
    const Coord count = std::min(batch, strips - first);
    program.set("strips", static_cast<int>(first), static_cast<int>(first + count));
    program.run(count);
  }
  end_pass();
  true_halo_ = (halos == Halos::fetched ? halo_cells : true_halo_) - depth;
}

}  // namespace petri::gpu
