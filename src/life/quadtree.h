#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "life/cells.h"

namespace petri {

/// Cells as a tree with shared branches: how macrocell files and HashLife exchange patterns that are far
/// too large to expand. Every function here works on the tree.
struct Quadtree {
  static constexpr int leaf_level = 3;

  /// The planes of 8×8 cells, with the cell (x, y) at bit 8y + x.
  using Leaf = std::array<Word, most_planes>;

  /// A square 2^level cells wide. Index 0 stands for an empty square of any level.
  struct Node {
    int level = 0;
    std::array<std::uint32_t, 4> children{};  // Above leaf level: nw, ne, sw, se, all earlier nodes.
    std::uint32_t first_word = 0;             // At leaf level: where its planes are in `words`.
    int planes = 0;
  };

  std::vector<Node> nodes{Node{}};  // The last is the root.
  std::vector<Word> words;
  Point corner;  // The root's top-left cell.

  /// These append a node, and return its index.
  std::uint32_t add_leaf(const Leaf& leaf);
  std::uint32_t add_node(int level, const std::array<std::uint32_t, 4>& children);
  Leaf leaf(std::uint32_t index) const;

  std::size_t bytes() const { return nodes.size() * sizeof(Node) + words.size() * sizeof(Word); }
  Census census() const;
  Rect bounds() const;
  /// The cells within `part`. Throws OverBudget, before expanding, if they need more than `max_bytes`.
  Cells cells(const Rect& part, std::size_t max_bytes) const;
};

}  // namespace petri
