#include "api/state_array.h"

#include <fmt/format.h>

#include "life/engine.h"

namespace petri::api {
namespace {

void require_byte_for_each_cell(const Rect& area, std::size_t bytes) {
  require_valid(area);
  if (area.area() != static_cast<double>(bytes))
    throw InputError(fmt::format("{}x{} cells need a byte each, not {}", area.width, area.height, bytes));
}

std::size_t offset_in(const Rect& area, Point cell) {
  return (cell.y - area.y) * area.width + cell.x - area.x;
}

Tile tile_from_states(std::span<const State> states, const Rect& area, Point index, int planes) {
  const Rect whole = Tile::area_of(index);
  const Rect part = whole.intersected(area);
  Tile tile;
  for (Coord y = part.y; y < part.bottom(); ++y) {
    const State* row = &states[offset_in(area, {part.x, y})];
    for (int plane = 0; plane < planes; ++plane) {
      Word bits = 0;
      for (Coord x = 0; x < part.width; ++x) bits |= Word{plane_bits(row[x]) >> plane & 1} << x;
      tile.add_bits(plane, static_cast<int>(y - whole.y), bits << (part.x - whole.x));
    }
  }
  return tile;
}

}  // namespace

void require_valid(const Rect& area) {
  if (area.width < 0 || area.height < 0) throw InputError("a width or a height cannot be negative");
  const auto fits = [](Coord from, Coord size) { return from >= -coord_limit && size <= coord_limit - from; };
  if (!fits(area.x, area.width) || !fits(area.y, area.height)) throw beyond_coordinate_limit();
}

void read_states(CellSource& source, const Rect& area, std::span<State> states, const Task& task) {
  require_byte_for_each_cell(area, states.size());
  std::ranges::fill(states, dead_state);
  for (const Rect& chunk : chunks_of(area)) {
    task.reach(0);
    source.read(chunk).for_each([&](Point cell, State state) { states[offset_in(area, cell)] = state; });
  }
}

Cells cells_from_states(std::span<const State> states, const Rect& area, const Universe& universe,
                        const Task& task) {
  require_byte_for_each_cell(area, states.size());
  if (!universe.board.area().contains(area)) {
    throw InputError(fmt::format("{}x{} cells at {},{} do not fit on {}", area.width, area.height, area.x,
                                 area.y, to_string(universe.board)));
  }
  State highest = dead_state;
  for (const State state : states) highest = std::max(highest, state);
  if (highest > universe.rule.highest_state()) {
    throw InputError(fmt::format("{} has no state {}; its highest is {}", to_string(universe.rule), highest,
                                 universe.rule.highest_state()));
  }
  Cells cells;
  const Rect tiles = Tile::indices_of(area);
  for (Coord y = tiles.y; y < tiles.bottom(); ++y) {
    task.reach(0);
    for (Coord x = tiles.x; x < tiles.right(); ++x)
      cells.put_tile({x, y}, tile_from_states(states, area, {x, y}, planes_for(highest)));
  }
  return cells;
}

}  // namespace petri::api
