#include "engines/gpu/tiled_engine.h"

namespace petri::gpu {
namespace {

/// Generations between surveys. It is a multiple of every depth, and less than a tile's width.
constexpr Generation survey_interval = 48;

// A layer of the pool is at most 128 tiles down; these are the limits that OpenGL guarantees.
constexpr int most_tiles_down = 128;
constexpr int most_layers = 2048;

/// Keeps a dispatch short, and within 65,535 groups.
constexpr std::size_t tiles_per_dispatch = 1 << 16;

/// One layer, tall enough that the whole budget fits the layer limit.
Folding pool_folding(const Rule& rule, const EngineOptions& options) {
  const int layer_columns = Folding::narrow_layer();
  const std::size_t most_tiles = options.max_memory / (texel_bytes * tile_rows * 2 * rule.planes());
  const std::size_t down =
      std::min<std::size_t>(most_tiles / layer_columns / most_layers + 1, most_tiles_down);
  return Folding::fit(layer_columns, static_cast<Coord>(down) * tile_rows, rule.planes());
}

}  // namespace

TiledEngine::TiledEngine(const Universe& universe, const EngineOptions& options,
                         std::shared_ptr<StepKernel> kernel, const KernelShape& shape)
    : TextureEngine(universe, options, pool_folding(universe.rule, options), std::move(kernel), shape) {}

Census TiledEngine::census() {
  Census total;
  for (const int slot : directory_.slots_in(Rect::everything())) total += directory_[slot].report.census;
  return total;
}

Rect TiledEngine::bounds() {
  Rect box;
  for (const int slot : directory_.slots_in(Rect::everything()))
    box = box.united(directory_[slot].report.live);
  return box;
}

int TiledEngine::place_of(int slot) const {
  const int layer_columns = textures_.folding().layer_columns();
  const int tiles_down = textures_.folding().layer_rows / tile_rows;
  const int pool_row = slot / layer_columns;
  return (pool_row / tiles_down * layer_columns + slot % layer_columns) * most_tiles_down +
         pool_row % tiles_down;
}

Patch TiledEngine::patch_of(int slot, const Rect& area) const {
  const Point index = directory_[slot].index;
  const int place = place_of(slot);
  return {index, tile_area(index).intersected(area), place / most_tiles_down,
          place % most_tiles_down * tile_rows};
}

std::vector<Patch> TiledEngine::patches_in(const Rect& area) const {
  std::vector<Patch> patches;
  for (const int slot : directory_.slots_in(area)) {
    const Rect live = directory_[slot].report.live.intersected(area);
    if (!live.empty()) patches.push_back(patch_of(slot, live));
  }
  return patches;
}

void TiledEngine::clear() {
  textures_ = CellTextures(pool_folding(universe().rule, options()), textures_.states());
  directory_ = {};
  restless_.clear();
  active_.clear();
}

void TiledEngine::add_tiles(const std::set<Point>& indices) {
  const Folding& folding = textures_.folding();
  const std::size_t layer_bytes = textures_.bytes() / folding.layers;
  const Coord needed = ceil_div(static_cast<Coord>(directory_.size() + indices.size() + 1),
                                folding.layer_columns() * folding.layer_rows / tile_rows);
  if (needed > folding.layers) {
    require_device_memory(needed * layer_bytes, textures_.bytes(), "the pattern");
    if (needed > most_layers) {
      throw OverBudget(
          "the pattern needs more tiles than the gpu engine can hold; use the cpu or hashlife engine");
    }
    const auto affordable =
        static_cast<Coord>(std::min<std::size_t>(options().max_memory / layer_bytes, most_layers));
    textures_.grow(static_cast<int>(std::min(needed + needed / 4, affordable)));
  }
  for (const Point index : indices) directory_.add(index);
}

void TiledEngine::mark_changed(int slot, const Rect& area) {
  Rect& changed = directory_[slot].report.changed;
  if (changed.empty() && !area.empty()) restless_.push_back(slot);
  changed = changed.united(area);
}

void TiledEngine::write_cells(const Rect& area, const Cells& cells) {
  std::set<Point> missing;
  for (const auto& [index, tile] : cells.tiles()) {
    const Rect under = tiles_under(tile.rows().bounds().moved(Tile::area_of(index).corner()));
    for (Coord x = under.x; x < under.right(); ++x) {
      if (directory_.find({x, under.y}) == TileDirectory::nowhere) missing.insert({x, under.y});
    }
  }
  add_tiles(missing);

  const std::vector<int> slots = directory_.slots_in(area);
  std::vector<Patch> parts;
  std::vector<Patch> wholes;
  for (const int slot : slots) {
    parts.push_back(patch_of(slot, area));
    wholes.push_back(patch_of(slot));
  }
  tools_.write(parts, cells);
  const std::vector<PatchReport> reports = tools_.survey(wholes, false);
  for (std::size_t number = 0; number < slots.size(); ++number) {
    mark_changed(slots[number], parts[number].area);
    directory_[slots[number]].report.live = reports[number].live;
    directory_[slots[number]].report.census = reports[number].census;
  }
}

void TiledEngine::choose_active_tiles(Coord reach) {
  const auto for_each_reached = [&](auto visit) {
    for (const int slot : restless_) {
      const TileDirectory::Entry& entry = directory_[slot];
      const Rect reached = entry.report.changed.grown(reach);
      if (!Rect::everything().contains(reached)) throw beyond_coordinate_limit();
      const Rect tiles = tiles_under(reached);
      for (int place = 0; place < 9; ++place) {
        const Point index = entry.index + TileDirectory::direction(place);
        if (tiles.contains(index)) visit(entry.around[place], index);
      }
    }
  };
  std::set<Point> missing;
  for_each_reached([&](int slot, Point index) {
    if (slot == TileDirectory::nowhere) missing.insert(index);
  });
  add_tiles(missing);

  const std::vector<int> earlier = std::exchange(active_, {});
  for (const int slot : earlier) directory_[slot].active = false;
  for_each_reached([&](int slot, Point) {
    if (!std::exchange(directory_[slot].active, true)) active_.push_back(slot);
  });
  std::ranges::sort(active_);
  for (const int slot : earlier) {
    if (!directory_[slot].active && directory_[slot].report.live.empty()) directory_.remove(slot);
  }
}

void TiledEngine::run_passes(int depth, Generation passes) {
  std::vector<std::int32_t> places;
  places.reserve(9 * active_.size());
  for (const int slot : active_) {
    for (const int neighbour : directory_[slot].around) places.push_back(place_of(neighbour));
  }
  neighbourhoods_.upload(places.data(), std::span(places).size_bytes());

  constexpr std::size_t bytes_per_tile = 9 * sizeof(std::int32_t);
  for (Generation pass = 0; pass < passes; ++pass) {
    const gl::Program& program = start_pass(depth, generation() + pass * depth);
    program.set("strip_rows", shape().rows);
    for (std::size_t first = 0; first < active_.size(); first += tiles_per_dispatch) {
      const std::size_t count = std::min(tiles_per_dispatch, active_.size() - first);
      glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, neighbourhoods_.id(), GLintptr(first * bytes_per_tile),
                        GLsizeiptr(count * bytes_per_tile));
      program.set("tiles", static_cast<int>(count));
      program.run(static_cast<long long>(count) * (tile_rows / shape().rows));
    }
    end_pass();
    // Some drivers time a whole submission, not a dispatch.
    if (active_.size() > tiles_per_dispatch / 16) glFlush();
  }
}

Generation TiledEngine::step(Generation most, const std::stop_token& /*stop*/) {
  const int depth = most < static_cast<Generation>(shape().depth) ? 1 : shape().depth;
  if (depth != surveyed_depth_) {
    // What repeats at one depth may not at another. Compared with an empty past, every live cell is a change.
    for (const int slot : directory_.slots_in(Rect::everything()))
      mark_changed(slot, directory_[slot].report.live);
    surveyed_depth_ = depth;
  }
  // A huge pattern is surveyed after each pass, so that a stop is noticed soon.
  const bool huge = restless_.size() > 2 * tiles_per_dispatch;
  const Generation passes = huge ? 1 : std::min(most, survey_interval) / depth;
  choose_active_tiles(static_cast<Coord>(passes) * depth);
  if (active_.empty()) return most - most % depth;
  run_passes(depth, passes);

  std::vector<Patch> patches;
  patches.reserve(active_.size());
  for (const int slot : active_) patches.push_back(patch_of(slot));
  const std::vector<PatchReport> reports = tools_.survey(patches, true);
  restless_.clear();
  for (std::size_t number = 0; number < active_.size(); ++number) {
    directory_[active_[number]].report = reports[number];
    if (!reports[number].changed.empty()) restless_.push_back(active_[number]);
  }
  return passes * depth;
}

}  // namespace petri::gpu
