#include "engines/hashlife/store.h"

namespace petri::hashlife {
namespace {

/// Where leaf `inner` of quadrant `outer` lies in a tile.
constexpr Point leaf_corner(int outer, int inner) {
  return quadrant_of(quadrant_of(Tile::area_of({}), outer), inner).corner();
}

/// Moves the marked items to the front, turns each mark into the item's new number, and returns their count.
template <class Item>
std::uint32_t slide_down(Pool<Item>& pool, std::span<std::uint32_t> marks) {
  std::uint32_t kept = 1;
  for (std::uint32_t number = 1; number < marks.size(); ++number) {
    if (marks[number] == 0) continue;
    pool[kept] = pool[number];
    marks[number] = kept++;
  }
  return kept;
}

}  // namespace

Id Store::add(const Leaf& leaf) {
  const Id alive = id_of_plane(planes_.find_or_add(leaf.alive));
  if (leaf.second == Plane{}) return alive;
  return join({alive, id_of_plane(planes_.find_or_add(leaf.second)), 0, pair_mark});
}

void Store::add(std::span<const Plane> leaves, Id* ids) {
  planes_.find_or_add(leaves, ids);
  std::transform(ids, ids + leaves.size(), ids, id_of_plane);
}

Id Store::collect(Id root, bool keep_results) {
  const std::span node_marks = nodes_.lend_marks();
  const std::span plane_marks = planes_.lend_marks();
  const auto is_stored = [](Id id) { return id != 0 && id < pair_mark; };
  const auto mark_of = [&](Id id) -> std::uint32_t& {
    return is_node(id) ? node_marks[id] : plane_marks[id & ~plane_bit];
  };
  const auto mark = [&](const auto& self, Id id) -> void {
    if (!is_stored(id) || mark_of(id) != 0) return;
    mark_of(id) = 1;
    if (!is_node(id)) return;
    for (const Id child : children(id)) self(self, child);
    if (keep_results) self(self, result(id));
  };
  mark(mark, root);

  const std::uint32_t kept_nodes = slide_down(nodes_, node_marks);
  const std::uint32_t kept_planes = slide_down(planes_, plane_marks);
  const auto renumber = [&](Id& id) {
    if (is_stored(id)) id = mark_of(id) == 0 ? unknown : mark_of(id) | (id & plane_bit);
  };
  for (Id id = 1; id < kept_nodes; ++id) {
    for (Id& child : nodes_[id].key) renumber(child);
    renumber(result(id));
  }
  renumber(root);
  nodes_.shrink_to(kept_nodes);
  planes_.shrink_to(kept_planes);
  return root;
}

Root padded(Store& store, Root root) {
  const auto [nw, ne, sw, se] = store.children(root.id);
  return {store.join({store.join({0, 0, 0, nw}), store.join({0, 0, ne, 0}), store.join({0, sw, 0, 0}),
                      store.join({se, 0, 0, 0})}),
          root.level + 1};
}

bool has_empty_rim(const Store& store, Id id) {
  for (int quadrant = 0; quadrant < 4; ++quadrant) {
    Quadrants parts = store.children(store.children(id)[quadrant]);
    parts[3 - quadrant] = 0;
    if (parts != Quadrants{}) return false;
  }
  return true;
}

Root trimmed(Store& store, Root root) {
  while (root.level > Root::lowest_level && has_empty_rim(store, root.id)) {
    Quadrants inner = store.children(root.id);
    for (int quadrant = 0; quadrant < 4; ++quadrant)
      inner[quadrant] = store.children(inner[quadrant])[3 - quadrant];
    root = {store.join(inner), root.level - 1};
  }
  return root;
}

Tile tile_of(const Store& store, Id id) {
  Tile tile;
  for (int outer = 0; outer < 4; ++outer) {
    for (int inner = 0; inner < 4; ++inner) {
      const Id leaf = store.children(store.children(id)[outer])[inner];
      if (leaf == 0) continue;
      const auto [left, top] = leaf_corner(outer, inner);
      const Leaf cells{store.alive(leaf), store.second(leaf)};
      for (int y = 0; y < leaf_side; ++y) {
        tile.blend_row(top + y, std::uint64_t{0xffff} << left, row_of(cells.alive, y) << left,
                       row_of(cells.second, y) << left);
      }
    }
  }
  return tile;
}

Id square_of(Store& store, const Tile& tile) {
  Quadrants quadrants{};
  for (int outer = 0; outer < 4; ++outer) {
    Quadrants leaves{};
    for (int inner = 0; inner < 4; ++inner) {
      const auto [left, top] = leaf_corner(outer, inner);
      Leaf leaf;
      for (int y = 0; y < leaf_side; ++y) {
        put_row(leaf.alive, y, tile.alive(top + y) >> left);
        put_row(leaf.second, y, tile.second(top + y) >> left);
      }
      leaves[inner] = store.add(leaf);
    }
    quadrants[outer] = store.join(leaves);
  }
  return store.join(quadrants);
}

}  // namespace petri::hashlife
