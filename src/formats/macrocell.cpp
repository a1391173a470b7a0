// A macrocell file lists the nodes of a quadtree, children first, and numbers them from 1. With two states
// the smallest nodes are pictures of 8×8 cells. With more, they are of level 1, and list four states.

#include <fmt/format.h>

#include <deque>

#include "formats/reading.h"
#include "formats/writing.h"
#include "life/build_tree.h"
#include "life/life_like.h"
#include "life/map_rule.h"
#include "life/node_memo.h"
#include "life/text.h"

namespace petri {
namespace {

/// Golly's y axis points up, which leaves a macrocell root one row below centre.
constexpr Point macrocell_centre{0, 1};
constexpr int highest_macrocell_level = 62;
/// Before each line of an embedded .rule file. Golly passes over such lines.
constexpr std::string_view rule_line_prefix = "#|";

class MacrocellReader {
 public:
  explicit MacrocellReader(Reading& reading) : reading_(reading) {}

  Quadtree read() {
    while (const auto line = reading_.next_line()) {
      const std::string_view text = without_blanks_around(*line);
      if (text.empty() || text.starts_with("[M2]") || text.starts_with("#FRAME ")) continue;
      if (text.starts_with("#FRAMES")) {
        reading_.add_notice("the file's timeline was left out, as Petri opens only one position");
      } else if (text.starts_with(rule_line_prefix)) {
        reading_.add_rule_line(text.substr(rule_line_prefix.size()));
      } else if (text.starts_with("#R")) {
        reading_.name_rule(text.substr(2));
      } else if (text.starts_with("#G")) {
        reading_.set_generation(text.substr(2));
      } else if (text.starts_with('#')) {
        reading_.add_remark(text);
      } else {
        // A vector that grows is in two places for a moment.
        const std::size_t words = reading_.planes() * sizeof(Word);
        reading_.charge(2 * (sizeof(Quadtree::Node) + words) + sizeof(Square));
        squares_.push_back(text.find_first_of(".*$") == 0 ? read_leaf(text) : read_inner(text));
      }
    }
    const Square& root = squares_.back();
    if (root.node == 0 && root.level >= Quadtree::leaf_level) return {};
    if (root.level < Quadtree::leaf_level && add_leaf(planes_of(root)) == 0) return {};
    tree_.corner = macrocell_centre - quadrant_corner(root.level, 3);
    return std::move(tree_);
  }

 private:
  /// A node of the file. From the size of a leaf it is a node of the tree.
  struct Square {
    int level = 0;
    std::uint32_t node = 0;
    std::array<std::uint16_t, most_planes> cells{};  // Of a smaller one, with (x, y) at bit 4y + x.
  };

  std::uint32_t add_leaf(const Quadtree::Leaf& leaf) {
    return leaf == Quadtree::Leaf{} ? 0 : tree_.add_leaf(leaf);
  }

  static Quadtree::Leaf planes_of(const Square& small) {
    Quadtree::Leaf leaf{};
    for (int plane = 0; plane < most_planes; ++plane) {
      const Word bits = small.cells[plane];
      leaf[plane] = (bits & 0xf) | (bits & 0xf0) << 4 | (bits & 0xf00) << 8 | (bits & 0xf000) << 12;
    }
    return leaf;
  }

  Square read_leaf(std::string_view text) {
    Word cells = 0;
    int x = 0;
    int y = 0;
    for (const char mark : text) {
      if (mark == '$') {
        x = 0;
        y = std::min(y + 1, 8);
      } else if ((mark == '.' || mark == '*') && x < 8 && y < 8) {
        cells |= Word{mark == '*'} << (8 * y + x++);
      } else {
        throw InputError(fmt::format("{} is not a leaf, which is up to 8x8 of . * and $", in_quotes(text)));
      }
    }
    return {Quadtree::leaf_level, add_leaf({cells})};
  }

  Square read_inner(std::string_view text) {
    std::string_view rest = text;
    std::array<int, 5> numbers{};
    for (int& number : numbers) number = parse_number<int>(take_word(rest)).value_or(-1);
    if (std::ranges::min(numbers) < 0 || numbers[0] == 0 || !rest.empty()) {
      throw InputError(
          fmt::format("{} is not a node, which is a level and four node numbers", in_quotes(text)));
    }
    const int level = numbers[0];
    if (level > highest_macrocell_level) {
      throw InputError(fmt::format("a node of level {} is past the coordinate limit of 2^60", level));
    }
    Square square{level};
    Quadrants children{};
    Quadtree::Leaf leaf{};
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      const Square child = child_of(level, numbers[quadrant + 1]);
      const auto [x, y] = quadrant_corner(level, quadrant);
      children[quadrant] = child.node;
      if (level == Quadtree::leaf_level) {
        const Quadtree::Leaf part = planes_of(child);
        for (int plane = 0; plane < most_planes; ++plane) leaf[plane] |= part[plane] << (8 * y + x);
      } else if (level < Quadtree::leaf_level) {
        for (int plane = 0; plane < most_planes; ++plane)
          square.cells[plane] |= child.cells[plane] << (4 * y + x);
      }
    }
    square.node = children == Quadrants{} ? add_leaf(leaf) : tree_.add_node(level, children);
    return square;
  }

  Square child_of(int level, int number) {
    if (level == 1) {
      Square cell;
      const unsigned bits = plane_bits(reading_.state_for(number));
      for (int plane = 0; plane < most_planes; ++plane) cell.cells[plane] = bits >> plane & 1;
      return cell;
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
  Quadtree tree_;
  std::deque<Square> squares_{Square{}};
};

/// Writes each distinct node once, as far as memory allows. A node that is written twice costs only space.
class MacrocellWriter {
 public:
  MacrocellWriter(TextOutput& out, const Rule& rule, std::size_t max_memory)
      : out_(out),
        highest_(rule.highest_state()),
        // Golly reads pictures only under its two-state algorithms.
        pictures_(rule.states() == 2 && (rule.as<LifeLike>() || rule.as<MapRule>())),
        numbers_((16 << 20) + max_memory / 4) {}

  std::uint32_t put_node(int level, const Quadrants& children) {
    return numbers_.find_or_make(level, children, [&] {
      std::array<char, 64> line;
      char* end = std::to_chars(line.data(), &line[2], level).ptr;
      for (const std::uint32_t child : children) {
        *end++ = ' ';
        end = std::to_chars(end, &line.back(), child).ptr;
      }
      return put_line(line.data(), end);
    });
  }

  /// Writes the square of a tile that starts at (x, y). At level 0 it returns the cell's state.
  std::uint32_t put_square(const CellRows& tile, int level, int x, int y) {
    if (level == 0) return std::min(tile.get(x, y), highest_);
    const int side = 1 << level;
    if (level == Quadtree::leaf_level) {
      Word cells = 0;
      for (int row = 0; row < side; ++row) cells |= (tile.occupied(y + row) >> x & 0xff) << 8 * row;
      if (pictures_ || cells == 0) return put_picture(cells);
    }
    const auto part = [&](int right, int down) {
      return put_square(tile, level - 1, x + right * side / 2, y + down * side / 2);
    };
    return put_node(level, {part(0, 0), part(1, 0), part(0, 1), part(1, 1)});
  }

 private:
  std::uint32_t put_picture(Word cells) {
    const Quadrants key{static_cast<std::uint32_t>(cells), static_cast<std::uint32_t>(cells >> 32)};
    return numbers_.find_or_make(Quadtree::leaf_level, key, [&] {
      std::array<char, 8 * 9 + 1> line;
      char* end = line.data();
      for (; cells != 0; cells >>= 8) {
        for (int x = 0; x < 8; ++x) end[x] = ".*"[cells >> x & 1];
        end += std::bit_width(cells & 0xff);
        *end++ = '$';
      }
      return put_line(line.data(), end);
    });
  }

  /// There is room at `end` for the end of the line.
  std::uint32_t put_line(const char* line, char* end) {
    *end++ = '\n';
    out_.put({line, end});
    return ++written_;
  }

  TextOutput& out_;
  State highest_;
  bool pictures_;
  NodeMemo numbers_;
  std::uint32_t written_ = 0;
};

}  // namespace

Content read_macrocell(Reading& reading) {
  return MacrocellReader(reading).read();
}

void write_macrocell(TextOutput& out, const PatternView& pattern, const Task& task) {
  out.put(fmt::format("[M2] (Petri)\n#R {}\n", to_string(pattern.universe)));
  if (pattern.generation != 0) out.put(fmt::format("#G {}\n", pattern.generation));
  out.put_description(pattern.description);
  for (Lines lines(pattern.universe.rule.rule_file()); const auto line = lines.next();)
    out.put(fmt::format("{}{}\n", rule_line_prefix, *line));
  MacrocellWriter writer(out, pattern.universe.rule, pattern.max_memory);
  const TreeSink sink{[&](const Tile& tile) { return writer.put_square(tile.rows(), Tile::shift, 0, 0); },
                      std::bind_front(&MacrocellWriter::put_node, &writer)};
  build_tree(*pattern.cells, macrocell_centre, sink, pattern.max_memory, pattern.universe.rule.planes(),
             task);
}

}  // namespace petri
