#include <fmt/format.h>

#include <unordered_map>

#include "formats/reading.h"
#include "formats/writing.h"
#include "life/quadtree_builder.h"
#include "life/text.h"

namespace petri {
namespace {

/// Golly's y axis points up, which leaves a macrocell root one row below centre.
constexpr Point macrocell_centre{0, 1};
constexpr int highest_macrocell_level = 62;

/// The first bit of a quadrant of a square that lies in the corner of a leaf.
constexpr int quadrant_bit(int level, int quadrant) {
  return (quadrant / 2 * 8 + quadrant % 2) << (level - 1);
}

class MacrocellReader {
 public:
  explicit MacrocellReader(Reading& reading) : reading_(reading) {}

  Quadtree read() {
    while (const auto line = reading_.next_line()) {
      const std::string_view text = without_blanks_around(*line);
      if (text.empty() || text.starts_with("[M2]") || text.starts_with("#FRAME")) continue;
      if (text.starts_with("#R")) {
        reading_.name_rule(text.substr(2));
      } else if (text.starts_with("#G")) {
        reading_.set_generation(text.substr(2));
      } else if (text.starts_with('#')) {
        reading_.add_remark(text);
      } else {
        reading_.universe();  // Fixes the rule.
        reading_.charge(QuadtreeBuilder::bytes_per_node);
        squares_.push_back(text.find_first_of(".*$") == 0 ? read_leaf(text) : read_inner(text));
      }
    }
    const Square& root = squares_.back();
    if (root.level == 0) return {};
    const Coord half = Coord{1} << (root.level - 1);
    return builder_.tree(node_of(root), macrocell_centre - Point{half, half});
  }

 private:
  /// A node of the file: cells up to the size of a leaf, and above that a node of the builder.
  struct Square {
    int level = 0;
    std::uint32_t node = 0;
    std::uint64_t alive = 0;
    std::uint64_t second = 0;
  };

  std::uint32_t node_of(const Square& square) {
    return square.level <= Quadtree::leaf_level ? builder_.leaf({square.alive, square.second}) : square.node;
  }

  static Square read_leaf(std::string_view text) {
    Square leaf{Quadtree::leaf_level};
    int x = 0;
    int y = 0;
    for (const char mark : text) {
      if (mark == '$') {
        x = 0;
        y = std::min(y + 1, 8);
      } else if ((mark == '.' || mark == '*') && x < 8 && y < 8) {
        leaf.alive |= std::uint64_t{mark == '*'} << (8 * y + x++);
      } else {
        throw InputError(fmt::format("{} is not a leaf, which is up to 8x8 of . * and $", in_quotes(text)));
      }
    }
    return leaf;
  }

  Square read_inner(std::string_view text) {
    std::string_view rest = text;
    std::array<int, 5> numbers{};
    for (int& number : numbers) number = parse_number<int>(take_word(rest)).value_or(-1);
    if (std::ranges::min(numbers) < 0 || numbers[0] == 0 || !rest.empty()) {
      throw InputError(
          fmt::format("{} is not a node, which is a level and four node numbers", in_quotes(text)));
    }
    Square square{numbers[0]};
    if (square.level > highest_macrocell_level) {
      throw InputError(fmt::format("a node of level {} is past the coordinate limit of 2^60", square.level));
    }
    std::array<std::uint32_t, 4> children{};
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      const Square child = child_of(square.level, numbers[quadrant + 1]);
      if (square.level > Quadtree::leaf_level) {
        children[quadrant] = node_of(child);
      } else {
        square.alive |= child.alive << quadrant_bit(square.level, quadrant);
        square.second |= child.second << quadrant_bit(square.level, quadrant);
      }
    }
    square.node = builder_.join(square.level, children);
    return square;
  }

  Square child_of(int level, int number) {
    if (level == 1) {
      const State cell = reading_.cell_for(number);
      return {0, 0, cell != dead_state, cell == second_player};
    }
    if (number >= std::ssize(squares_)) {
      throw InputError(fmt::format("node {} is used before it is defined; the file is damaged", number));
    }
    if (number != 0 && squares_[number].level != level - 1) {
      throw InputError(fmt::format("node {} has level {} where {} is needed; the file is damaged", number,
                                   squares_[number].level, level - 1));
    }
    return squares_[number];
  }

  Reading& reading_;
  QuadtreeBuilder builder_;
  std::vector<Square> squares_{Square{}};
};

class MacrocellWriter {
 public:
  explicit MacrocellWriter(TextOutput& out) : out_(out) {}

  void write(const Quadtree& tree, bool colours, const Task& task) {
    std::vector<std::uint32_t> numbers(tree.nodes.size());
    for (std::size_t index = 1; index < numbers.size(); ++index) {
      if (index % 4096 == 0) task.reach(static_cast<double>(index) / static_cast<double>(numbers.size()));
      const Quadtree::Node& node = tree.nodes[index];
      if (node.level == Quadtree::leaf_level) {
        const Quadtree::Leaf leaf = tree.leaf(index);
        numbers[index] = colours ? put_states(node.level, leaf[0], leaf[1]) : put_leaf(leaf[0]);
      } else {
        std::array<std::uint32_t, 4> children = node.children;
        for (std::uint32_t& child : children) child = numbers[child];
        numbers[index] = put_node(node.level, children);
      }
    }
  }

 private:
  std::uint32_t put_node(int level, const std::array<std::uint32_t, 4>& children) {
    out_.put(fmt::format("{} {}\n", level, fmt::join(children, " ")));
    return ++written_;
  }

  std::uint32_t put_leaf(std::uint64_t alive) {
    std::string text;
    for (; alive != 0; alive >>= 8) {
      for (std::uint64_t row = alive & 0xff; row != 0; row >>= 1) text += ".*"[row & 1];
      text += '$';
    }
    out_.put(text + '\n');
    return ++written_;
  }

  /// Writes the square in the corner of a leaf as multi-state nodes. At level 0 it returns the state.
  std::uint32_t put_states(int level, std::uint64_t alive, std::uint64_t second) {
    constexpr std::array<std::uint64_t, 4> corners{1, 0x0303, 0x0f0f0f0f, ~std::uint64_t{0}};
    alive &= corners[level];
    second &= alive;
    if (level == 0 || alive == 0) return alive + second;
    const auto put = [&] {
      std::array<std::uint32_t, 4> children{};
      for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const int bit = quadrant_bit(level, quadrant);
        children[quadrant] = put_states(level - 1, alive >> bit, second >> bit);
      }
      return put_node(level, children);
    };
    if (level == Quadtree::leaf_level) return put();
    std::uint32_t& number = small_squares_[level - 1][alive | second << 32];
    if (number == 0) number = put();
    return number;
  }

  TextOutput& out_;
  std::uint32_t written_ = 0;
  std::array<std::unordered_map<std::uint64_t, std::uint32_t>, 2> small_squares_;
};

}  // namespace

Content read_macrocell(Reading& reading) {
  return MacrocellReader(reading).read();
}

void write_macrocell(TextOutput& out, const Pattern& pattern, const Task& task) {
  const Quadtree tree = tree_around(macrocell_centre, pattern.content, default_cell_budget, {task.stop});
  out.put(fmt::format("[M2] (Petri)\n#R {}\n", to_string(pattern.universe)));
  if (pattern.generation != 0) out.put(fmt::format("#G {}\n", pattern.generation));
  out.put_description(pattern.description);
  MacrocellWriter(out).write(tree, pattern.universe.rule.two_colours(), task);
}

}  // namespace petri
