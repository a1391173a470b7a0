#pragma once

#include <bit>

#include "life/pattern.h"
#include "life/task.h"

namespace petri {

/// Makes the nodes of a Quadtree, each distinct square once. An empty square is always node 0.
class QuadtreeBuilder {
 public:
  /// The nodes of four squares: nw, ne, sw, se.
  using Quadrants = std::array<std::uint32_t, 4>;
  struct QuadrantsHash {
    std::size_t operator()(const Quadrants& nodes) const {
      const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(nodes);
      return scramble(scramble(words[0]) + words[1]);
    }
  };

  /// Roughly what a node costs while the tree is being built.
  static constexpr std::size_t bytes_per_node = 160;

  std::uint32_t leaf(const Quadtree::Leaf& cells);
  std::uint32_t join(int level, const Quadrants& children);
  const Quadtree::Node& operator[](std::uint32_t index) const { return all_.nodes[index]; }
  Quadtree::Leaf cells_of(std::uint32_t leaf) const { return all_.leaf(leaf); }
  std::size_t size() const { return all_.nodes.size(); }

  /// The tree of the nodes under `root`.
  Quadtree tree(std::uint32_t root, Point corner) const;

 private:
  /// The slot that holds the square with these children or cells, or else the free one where it belongs.
  std::uint32_t& slot_for(const Quadrants& children, const Quadtree::Leaf& cells);
  void make_room();

  Quadtree all_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);  // A hash table of the nodes.
};

/// The content as a tree whose root, of level 4 or more, has `centre` as the first cell of its south-east
/// quadrant. A tree is never expanded. Throws OverBudget if the work needs more than `max_bytes`.
Quadtree tree_around(Point centre, const Content& content, std::size_t max_bytes, const Task& task = {});

}  // namespace petri
