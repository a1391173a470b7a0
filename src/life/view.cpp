#include "life/view.h"

#include <cmath>

namespace petri {

Rect View::area() const {
  const auto edge = [this](Coord texel) {
    const Coord last = std::max<Coord>(coord_limit >> shift, 1);
    return std::clamp(std::clamp(texel, -last, last) * (Coord{1} << shift), -coord_limit, coord_limit);
  };
  return Rect::from_edges(edge(first.x), edge(first.y), edge(first.x + width), edge(first.y + height));
}

Rect View::texels_of(const Rect& cells) const {
  const Coord side = Coord{1} << shift;
  return Rect::from_edges(cells.x >> shift, cells.y >> shift, ceil_div(cells.right(), side),
                          ceil_div(cells.bottom(), side));
}

View view_covering(const Rect& cells, int shift) {
  const Rect texels = View{.shift = shift}.texels_of(cells);
  return {texels.corner(), shift, static_cast<int>(texels.width), static_cast<int>(texels.height)};
}

ViewCounter::ViewCounter(const View& view)
    : view_(view), counts_(static_cast<std::size_t>(view.width) * view.height) {}

void ViewCounter::add(Point cell, const Census& census) {
  const Point texel = Point{cell.x >> view_.shift, cell.y >> view_.shift} - view_.first;
  if (!Rect{0, 0, view_.width, view_.height}.contains(texel)) return;
  auto& counts = counts_[texel.y * view_.width + texel.x];
  counts[0] += static_cast<float>(census.players[0]);
  counts[1] += static_cast<float>(census.players[1]);
}

void ViewCounter::add(Point tile_index, const Tile& tile) {
  const Point corner = Tile::area_of(tile_index).corner();
  if (view_.shift >= Tile::shift) return add(corner, tile.census());
  const int side = 1 << view_.shift;
  for (int top = 0; top < Tile::side; top += side) {
    std::uint64_t occupied = 0;
    for (int y = top; y < top + side; ++y) occupied |= tile.alive(y);
    while (occupied != 0) {
      const int left = std::countr_zero(occupied) & -side;
      const std::uint64_t columns = bit_range(left, left + side);
      std::uint64_t total = 0;
      std::uint64_t seconds = 0;
      for (int y = top; y < top + side; ++y) {
        total += std::popcount(tile.alive(y) & columns);
        seconds += std::popcount(tile.second(y) & columns);
      }
      add(corner + Point{left, top}, Census{{total - seconds, seconds}});
      occupied &= ~columns;
    }
  }
}

DensityImage ViewCounter::image() const {
  const float scale = std::ldexp(255.0F, -2 * view_.shift);
  const auto level = [scale](float count) {
    const float exact = std::min(count * scale, 255.0F);
    const auto floor = static_cast<std::uint8_t>(exact);
    return static_cast<std::uint8_t>(floor + (exact > floor));
  };
  DensityImage result(counts_.size());
  std::ranges::transform(counts_, result.begin(),
                         [&](const auto& counts) { return Density{level(counts[0]), level(counts[1])}; });
  return result;
}

DensityImage sample(const Cells& cells, const View& view) {
  ViewCounter counter(view);
  cells.for_each_tile(view.area(), [&](Point index, const Tile& tile) { counter.add(index, tile); });
  return counter.image();
}

}  // namespace petri
