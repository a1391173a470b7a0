#include "life/engine.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "base/advice.h"
#include "base/text.h"

namespace petri {
namespace {

void require_fit(const Rect& box, const Board& board) {
  if (board.area().contains(box)) return;
  throw InputError(fmt::format("the pattern ({}x{} at {},{}) does not fit the board {}; use a larger board",
                               box.width, box.height, box.x, box.y, to_string(board)));
}

}  // namespace

Engine::Engine(const Universe& universe, const EngineOptions& options, Generation generation)
    : universe_(universe), options_(options), generation_(generation) {
  validate(universe);
}

void Engine::load(const Content& content, Generation generation, const Task& task) {
  require_fit(bounds_of(content), universe_.board);
  clear();
  generation_ = generation;
  fill(content, task);
}

void Engine::restore(const SavedBoard& saved, Generation generation) {
  generation_ = generation;
  if (!restore_cells(saved)) load(saved.content(), generation);
}

void Engine::fill(const Content& content, const Task& task) {
  const Rect box = bounds_of(content);
  if (const auto* cells = std::get_if<Cells>(&content)) return write(box, *cells);
  // A soup or a tree may be far too large, and is then refused before any work.
  const int planes = universe_.rule.planes();
  ContentSource source(content);
  if (std::holds_alternative<Soup>(content)) {
    require_memory(box.area() / 8 * planes, fmt::format("a {}x{} soup", box.width, box.height));
  } else {
    require_memory(source.count_tiles(box, INFINITY) * Tile::side * sizeof(Word) * planes,
                   "expanding this pattern for an engine other than hashlife");
  }
  for_each_part(source, tiles_per_part(options_.max_memory, planes), PartOrder::any, task,
                [&](const Rect& area, const Cells& cells) { write(area, cells); });
}

void Engine::write(const Rect& area, const Cells& cells) {
  const Rect inside = area.intersected(universe_.board.area());
  if (inside.empty()) return;
  const State highest = universe_.rule.highest_state();
  if (cells.census().highest() > highest) {
    write(inside, cells.mapped([highest](State state) { return std::min(state, highest); }));
  } else if (inside.contains(cells.bounds())) {
    write_cells(inside, cells);
  } else {
    write_cells(inside, cells.cropped(inside));
  }
}

Cells Engine::read(const Rect& area) {
  const Rect inside = area.intersected(universe_.board.area());
  if (inside.empty()) return {};
  Cells cells = read_cells(inside);
  if (inside.contains(cells.bounds())) return cells;
  return cells.cropped(inside);
}

void Engine::advance(Generation count, const std::stop_token& stop, double seconds) {
  if (count > UINT64_MAX - generation_) {
    throw InputError(
        "the generation count would pass 2^64 - 1, which is Petri's limit; step fewer generations");
  }
  const Generation target = generation_ + count;
  using Clock = std::chrono::steady_clock;
  const bool timed = std::isfinite(seconds);
  const Clock::time_point start = timed ? Clock::now() : Clock::time_point();
  while (generation_ < target && !stop.stop_requested()) {
    generation_ += step(target - generation_, stop);
    if (timed && std::chrono::duration<double>(Clock::now() - start).count() >= seconds) break;
  }
}

void Engine::require_memory(double bytes, std::string_view what) const {
  if (bytes <= static_cast<double>(options_.max_memory)) return;
  throw OverBudget(fmt::format("{} needs {} MiB, over the memory budget of {} MiB; {}", what,
                               with_commas(static_cast<std::uint64_t>(std::ceil(bytes / (1 << 20)))),
                               with_commas(options_.max_memory >> 20), advice_for_memory));
}

std::vector<Rect> chunks_of(const Rect& area) {
  constexpr Coord most_tiles = 1 << 14;
  const Rect indices = Tile::indices_of(area);
  if (indices.empty()) return {};
  const Coord across = std::min(indices.width, most_tiles);
  const Coord down = most_tiles / across;
  std::vector<Rect> pieces;
  for (Coord y = indices.y; y < indices.bottom(); y += down) {
    for (Coord x = indices.x; x < indices.right(); x += across) {
      pieces.push_back(
          area.intersected({x * Tile::side, y * Tile::side, across * Tile::side, down * Tile::side}));
    }
  }
  return pieces;
}

void transfer(Engine& from, Engine& to, const Task& task) {
  if (!from.universe().board.bounded()) return to.load(from.snapshot(), from.generation(), task);
  const Rect box = from.bounds();
  require_fit(box, to.universe().board);
  to.load(Cells{}, from.generation());
  const std::vector<Rect> chunks = chunks_of(box);
  for (std::size_t done = 0; done < chunks.size(); ++done) {
    task.reach(static_cast<double>(done) / static_cast<double>(chunks.size()));
    to.write(chunks[done], from.read(chunks[done]));
  }
}

}  // namespace petri
