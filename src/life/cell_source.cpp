#include "life/cell_source.h"

namespace petri {

Census ContentSource::census() {
  if (const auto* tree = std::get_if<Quadtree>(&content_)) return tree->census();
  Census census;
  for_each_part(*this, tiles_per_part(0, 1), PartOrder::any, {},
                [&](const Rect&, const Cells& cells) { census += cells.census(); });
  return census;
}

double ContentSource::count_tiles(const Rect& area, double enough) {
  if (const auto* tree = std::get_if<Quadtree>(&content_)) return tree->count_tiles(area, enough);
  if (const auto* soup = std::get_if<Soup>(&content_))
    return Tile::indices_of(soup->area.intersected(area)).area();
  double count = 0;
  std::get<Cells>(content_).for_each_tile(area, [&](Point, const Tile&) { ++count; });
  return count;
}

std::optional<TreeView> ContentSource::tree() {
  const auto* tree = std::get_if<Quadtree>(&content_);
  if (!tree) return std::nullopt;
  return TreeView{static_cast<std::uint32_t>(tree->nodes.size() - 1),
                  std::max(tree->nodes.back().level, Tile::shift), tree->corner,
                  [tree](std::uint32_t node) { return tree->nodes[node].children; },
                  [tree](std::uint32_t node) { return tree->tile(node); }};
}

double tiles_per_part(std::size_t max_memory, int planes) {
  constexpr std::size_t least_bytes = 4 << 20;
  const std::size_t tiles = (least_bytes + max_memory / 16) / Tile::bytes_with(planes);
  return static_cast<double>(tiles);
}

void for_each_part(CellSource& source, double most_tiles, PartOrder order, const Task& task,
                   const std::function<void(const Rect&, const Cells&)>& visit) {
  const Rect box = source.bounds();
  // Areas still to do, with the next one last. One that has too many tiles is replaced by its halves.
  for (std::vector<Rect> waiting{box}; !waiting.empty();) {
    const Rect area = waiting.back();
    waiting.pop_back();
    task.reach(static_cast<double>(area.y - box.y) / static_cast<double>(std::max<Coord>(box.height, 1)));
    const Rect tiles = Tile::indices_of(area);
    const double count = area.empty() ? 0 : std::min(source.count_tiles(area, most_tiles), tiles.area());
    if (count <= most_tiles) {
      if (count > 0) visit(area, source.read(area));
      continue;
    }
    const Point middle = Tile::area_of(tiles.middle()).corner();
    Rect first = area;
    Rect second = area;
    if (tiles.height > 1 || (order == PartOrder::reading && area.height > 1)) {
      first.height = tiles.height > 1 ? middle.y - area.y : 1;
      second = Rect::from_edges(area.x, first.bottom(), area.right(), area.bottom());
    } else {
      first.width = middle.x - area.x;
      second = Rect::from_edges(middle.x, area.y, area.right(), area.bottom());
    }
    waiting.insert(waiting.end(), {second, first});
  }
}

}  // namespace petri
