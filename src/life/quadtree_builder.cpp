#include "life/quadtree_builder.h"

namespace petri {
namespace {

std::size_t hash_of(const Quadtree::Node& node) {
  return scramble(QuadtreeBuilder::QuadrantsHash{}(node.children) + node.alive) + scramble(node.second);
}

}  // namespace

std::uint32_t QuadtreeBuilder::leaf(std::uint64_t alive, std::uint64_t second) {
  return alive == 0 ? 0 : find_or_add({Quadtree::leaf_level, {}, alive, second & alive});
}

std::uint32_t QuadtreeBuilder::join(int level, const Quadrants& children) {
  return children == Quadrants{} ? 0 : find_or_add({level, children});
}

std::uint32_t QuadtreeBuilder::find_or_add(const Quadtree::Node& node) {
  const auto slot_of = [this](const Quadtree::Node& wanted) -> std::uint32_t& {
    for (std::size_t at = hash_of(wanted);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      const Quadtree::Node& held = nodes_[slot];
      if (slot == 0 ||
          (held.children == wanted.children && held.alive == wanted.alive && held.second == wanted.second)) {
        return slot;
      }
    }
  };
  if (nodes_.size() * 2 > slots_.size()) {
    slots_.assign(slots_.size() * 2, 0);
    for (std::uint32_t index = 1; index < nodes_.size(); ++index) slot_of(nodes_[index]) = index;
  }
  std::uint32_t& slot = slot_of(node);
  if (slot == 0) {
    slot = nodes_.size();
    nodes_.push_back(node);
  }
  return slot;
}

Quadtree QuadtreeBuilder::tree(std::uint32_t root, Point corner) const {
  std::vector<std::uint32_t> numbers(root + 1);
  numbers[root] = 1;
  for (std::uint32_t index = root; index > 0; --index) {
    if (numbers[index] == 0) continue;
    for (const std::uint32_t child : nodes_[index].children) numbers[child] = 1;
  }
  numbers[0] = 0;
  Quadtree result;
  result.corner = corner;
  for (std::uint32_t index = 1; index <= root; ++index) {
    if (numbers[index] == 0) continue;
    numbers[index] = result.nodes.size();
    for (std::uint32_t& child : result.nodes.emplace_back(nodes_[index]).children) child = numbers[child];
  }
  return result;
}

}  // namespace petri
