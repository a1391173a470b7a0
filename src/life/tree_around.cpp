#include <fmt/format.h>

#include <map>
#include <unordered_map>

#include "life/quadtree_builder.h"

namespace petri {
namespace {

/// First copies the content into the builder on the content's own grid, as the source, and then cuts the
/// wanted square out of that.
class Reframer {
 public:
  Reframer(std::size_t max_bytes, const Task& task) : max_bytes_(max_bytes), task_(task) {}

  Quadtree build(Point centre, const Content& content) {
    const Rect box = bounds_of(content);
    if (box.empty()) return {};
    int level = Quadtree::leaf_level + 1;
    const auto frame = [&] { return Rect::centred(Coord{1} << level, Coord{1} << level).moved(centre); };
    while (!frame().contains(box)) ++level;

    if (const auto* tree = std::get_if<Quadtree>(&content)) {
      adopt(*tree);
    } else if (const auto* cells = std::get_if<Cells>(&content)) {
      adopt_around(centre, *cells);
    } else {
      adopt_around(centre, cells_of(content, box, max_bytes_));
    }
    if (source_ == 0) return {};
    return builder_.tree(square_at(frame().corner(), level), frame().corner());
  }

 private:
  using Quadrants = QuadtreeBuilder::Quadrants;

  void check_budget() const {
    if (task_.stop.stop_requested()) throw Cancelled();
    if ((builder_.size() + windows_.size()) * QuadtreeBuilder::bytes_per_node <= max_bytes_) return;
    throw OverBudget(
        fmt::format("this pattern is too irregular for a tree within the memory budget of {} MiB; use "
                    "another engine or format",
                    max_bytes_ >> 20));
  }

  void adopt(const Quadtree& tree) {
    std::vector<std::uint32_t> own(tree.nodes.size());
    for (std::size_t index = 1; index < own.size(); ++index) {
      Quadtree::Node node = tree.nodes[index];
      for (std::uint32_t& child : node.children) child = own[child];
      own[index] = node.level == Quadtree::leaf_level ? builder_.leaf(tree.leaf(index))
                                                      : builder_.join(node.level, node.children);
      check_budget();
    }
    source_ = own.back();
    corner_ = tree.corner;
  }

  std::uint32_t part_of(const Tile& tile, int level, int x, int y) {
    if (level == Quadtree::leaf_level) {
      Quadtree::Leaf leaf{};
      for (int plane = 0; plane < tile.planes(); ++plane) {
        for (int row = 0; row < 8; ++row) leaf[plane] |= (tile.word(plane, y + row) >> x & 0xff) << 8 * row;
      }
      return builder_.leaf(leaf);
    }
    const int half = 1 << (level - 1);
    Quadrants children{};
    for (int at = 0; at < 4; ++at)
      children[at] = part_of(tile, level - 1, x + at % 2 * half, y + at / 2 * half);
    return builder_.join(level, children);
  }

  /// Moving tiles into line with the result is far cheaper than shifting an irregular tree.
  void adopt_around(Point centre, const Cells& cells) {
    if (centre == Point{} || !Rect::everything().moved(centre).contains(cells.bounds())) return adopt(cells);
    adopt(cells.moved(Point{} - centre));
    corner_ = corner_ + centre;
  }

  /// Joins tiles level by level, counted from the corner of the whole plane so that they end in one root.
  void adopt(const Cells& cells) {
    const Point first_tile = Tile::index_of(Rect::everything().corner());
    std::map<Point, std::uint32_t> squares;
    for (const auto& [index, tile] : cells.tiles()) {
      squares.emplace_hint(squares.end(), index - first_tile, part_of(tile, Tile::shift, 0, 0));
      check_budget();
    }
    int level = Tile::shift;
    for (; squares.size() > 1; ++level) {
      std::map<Point, Quadrants> parents;
      for (const auto& [at, node] : squares) parents[{at.x / 2, at.y / 2}][at.y % 2 * 2 + at.x % 2] = node;
      squares.clear();
      for (const auto& [at, children] : parents) {
        squares.emplace_hint(squares.end(), at, builder_.join(level + 1, children));
      }
      check_budget();
    }
    if (squares.empty()) return;
    const auto& [at, root] = *squares.begin();
    source_ = root;
    corner_ = Rect::everything().corner() + Point{at.x << level, at.y << level};
  }

  /// The square of the source's own grid that is `at` squares of this level from its corner.
  std::uint32_t grid_square(Point at, int level) {
    std::uint32_t node = source_;
    for (int above = builder_[node].level + 1; above <= level; ++above) node = builder_.join(above, {node});
    const int depth = builder_[node].level - level;
    if (at.x >> depth != 0 || at.y >> depth != 0) return 0;
    for (int bit = depth - 1; bit >= 0; --bit) {
      node = builder_[node].children[(at.y >> bit & 1) * 2 + (at.x >> bit & 1)];
    }
    return node;
  }

  std::uint32_t square_at(Point corner, int level) {
    offset_ = corner - corner_;
    Quadrants around{};
    for (int at = 0; at < 4; ++at) {
      around[at] = grid_square({(offset_.x >> level) + at % 2, (offset_.y >> level) + at / 2}, level);
    }
    return window(level, around);
  }

  /// The square that the offset picks out of four of its size. The offset within them is the same for a
  /// whole level, so the four decide the result.
  std::uint32_t window(int level, Quadrants around) {
    const Point within{floor_mod(offset_.x, Coord{1} << level), floor_mod(offset_.y, Coord{1} << level)};
    if (within.x == 0) around[1] = around[3] = 0;
    if (within.y == 0) around[2] = around[3] = 0;
    if (within == Point{} || around == Quadrants{}) return around[0];
    if (level == Quadtree::leaf_level) return builder_.leaf(leaf_window(around, within));
    if (const auto known = windows_.find(around); known != windows_.end()) return known->second;
    check_budget();
    Quadrants children{};
    for (int child = 0; child < 4; ++child) {
      Quadrants parts{};
      for (int part = 0; part < 4; ++part) {
        const Coord x = (within.x >> (level - 1)) + child % 2 + part % 2;
        const Coord y = (within.y >> (level - 1)) + child / 2 + part / 2;
        parts[part] = builder_[around[y / 2 * 2 + x / 2]].children[y % 2 * 2 + x % 2];
      }
      children[child] = window(level - 1, parts);
    }
    return windows_[around] = builder_.join(level, children);
  }

  Quadtree::Leaf leaf_window(const Quadrants& around, Point within) const {
    std::array<Quadtree::Leaf, 4> leaves{};
    int planes = 0;
    for (int at = 0; at < 4; ++at) {
      leaves[at] = builder_.cells_of(around[at]);
      planes = std::max(planes, builder_[around[at]].planes);
    }
    Quadtree::Leaf result{};
    for (int plane = 0; plane < planes; ++plane) {
      for (int row = 0; row < 8; ++row) {
        const Coord y = within.y + row;
        const auto cells = [&](int side) { return leaves[y / 8 * 2 + side][plane] >> y % 8 * 8 & 0xff; };
        result[plane] |= ((cells(0) | cells(1) << 8) >> within.x & 0xff) << 8 * row;
      }
    }
    return result;
  }

  std::size_t max_bytes_;
  const Task& task_;
  QuadtreeBuilder builder_;
  std::uint32_t source_ = 0;
  Point corner_;  // Of the source.
  Point offset_;  // From there to the result's corner.
  std::unordered_map<Quadrants, std::uint32_t, QuadtreeBuilder::QuadrantsHash> windows_;
};

}  // namespace

Quadtree tree_around(Point centre, const Content& content, std::size_t max_bytes, const Task& task) {
  return Reframer(max_bytes, task).build(centre, content);
}

}  // namespace petri
