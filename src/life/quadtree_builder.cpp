#include "life/quadtree_builder.h"

namespace petri {

std::uint32_t QuadtreeBuilder::leaf(const Quadtree::Leaf& cells) {
  if (cells == Quadtree::Leaf{}) return 0;
  make_room();
  std::uint32_t& slot = slot_for({}, cells);
  return slot != 0 ? slot : slot = all_.add_leaf(cells);
}

std::uint32_t QuadtreeBuilder::join(int level, const Quadrants& children) {
  if (children == Quadrants{}) return 0;
  make_room();
  std::uint32_t& slot = slot_for(children, {});
  return slot != 0 ? slot : slot = all_.add_node(level, children);
}

std::uint32_t& QuadtreeBuilder::slot_for(const Quadrants& children, const Quadtree::Leaf& cells) {
  std::size_t at = QuadrantsHash{}(children);
  for (const Word plane : cells) {
    if (plane != 0) at = scramble(at + plane);
  }
  for (;; ++at) {
    std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
    const Quadtree::Node& held = all_.nodes[slot];
    if (slot == 0 || (held.children == children && (held.planes == 0 || all_.leaf(slot) == cells)))
      return slot;
  }
}

void QuadtreeBuilder::make_room() {
  if (size() * 2 <= slots_.size()) return;
  slots_.assign(slots_.size() * 2, 0);
  for (std::uint32_t index = 1; index < size(); ++index)
    slot_for((*this)[index].children, cells_of(index)) = index;
}

Quadtree QuadtreeBuilder::tree(std::uint32_t root, Point corner) const {
  // First marks the nodes that the root leads to, and then turns each mark into the node's new number.
  std::vector<std::uint32_t> numbers(root + 1);
  numbers[root] = 1;
  for (std::uint32_t index = root; index > 0; --index) {
    if (numbers[index] == 0) continue;
    for (const std::uint32_t child : all_.nodes[index].children) numbers[child] = 1;
  }
  numbers[0] = 0;
  Quadtree result{.corner = corner};
  for (std::uint32_t index = 1; index <= root; ++index) {
    if (numbers[index] == 0) continue;
    Quadtree::Node node = all_.nodes[index];
    for (std::uint32_t& child : node.children) child = numbers[child];
    numbers[index] =
        node.planes != 0 ? result.add_leaf(cells_of(index)) : result.add_node(node.level, node.children);
  }
  return result;
}

}  // namespace petri
