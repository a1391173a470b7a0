#include <fmt/format.h>

#include <array>
#include <utility>

#include "formats/cell_collector.h"
#include "formats/size_limits.h"
#include "formats/writing.h"
#include "life/text.h"

namespace petri {
namespace {

constexpr int states_per_letter = 24;
constexpr std::string_view header_separators = ", \t";

/// Removes "key =" from the front of `text` and returns the key in lower case, or else nothing.
std::string take_header_key(std::string_view& text) {
  const std::size_t start = std::min(text.find_first_not_of(header_separators), text.size());
  std::size_t end = start;
  while (end < text.size() && std::isalpha(static_cast<unsigned char>(text[end]))) ++end;
  const std::size_t sign = text.find_first_not_of(blank_characters, end);
  if (end == start || sign == std::string::npos || text[sign] != '=') return {};
  std::string key = folded(text.substr(start, end - start));
  text = without_blanks_around(text.substr(sign + 1));
  return key;
}

/// A rule may hold blanks and commas, so it ends only where a word looks like cells.
std::string_view take_header_rule(std::string_view& text) {
  const std::string_view whole = text;
  take_word(text);
  for (std::string_view rest = text; !rest.empty(); text = rest) {
    const std::string_view word = take_word(rest);
    const bool plain_cells =
        word.find_first_not_of("0123456789bo") == std::string::npos && word.find('o') != std::string::npos;
    if (plain_cells || word.find_first_of("$!") != std::string::npos) break;
  }
  return without_trailing(whole.substr(0, whole.size() - text.size()), header_separators);
}

/// The number of the header's line if only prose stands above it, as in text copied from a forum; or else 0.
std::size_t header_line_of(std::string_view text) {
  Lines lines(text);
  for (std::size_t number = 1; const auto line = lines.next(); ++number) {
    if (is_rle_header(*line)) return number;
    if (!without_blanks_around(*line).starts_with('#') && line->find_first_of("$!") != std::string::npos)
      break;
  }
  return 0;
}

class RleReader {
 public:
  explicit RleReader(Reading& reading) : reading_(reading), cells_(reading) {
    kinds_.fill(other_kind);
    std::fill_n(&kinds_['0'], 10, digit_kind);
    kinds_['b'] = kinds_['.'] = static_cast<std::uint8_t>(dead_state);
    kinds_['o'] = static_cast<std::uint8_t>(live_state);
  }

  Cells read() {
    while (!ended_) {
      const auto line = reading_.next_line();
      if (!line) break;
      read_line(without_leading(*line));
    }
    if (count_ >= 0) throw InputError("the cells end with a count and no tag; the text seems to be cut off");
    if (size_) return cells_.finish();
    if (!started_ || (saw_spare_letter_ && !saw_row_end_)) throw not_a_pattern();
    Cells cells = cells_.finish();
    if (position_) return cells;
    const Rect box = cells.bounds();
    return cells.moved(reading_.corner_for(box.right(), box.bottom()));
  }

 private:
  // What a character means is a Cell, or one of these.
  static constexpr std::uint8_t digit_kind = 3;
  static constexpr std::uint8_t other_kind = 4;

  static InputError not_a_pattern() {
    return InputError(
        "this is not a pattern; Petri reads RLE, plaintext, Life 1.05 and 1.06, macrocell and apgcodes");
  }

  void read_line(std::string_view line) {
    if (line.starts_with('#')) return read_remark(line);
    if (reading_.line_number() == header_line_) read_header(line);
    if (line.empty()) return;
    if (reading_.line_number() < header_line_) return reading_.add_comment(line);
    if (!started_) start_cells();
    constexpr std::size_t piece = 1 << 16;
    for (const char* at = line.data(); !ended_ && at != line.end(); reading_.reach(at)) {
      at = read_items(at, at + std::min<std::size_t>(piece, line.end() - at), line.end());
    }
  }

  void read_remark(std::string_view line) {
    if (take_prefix(line, "#cxrle")) return read_extension(line);
    const std::string_view value = without_blanks_around(line.substr(std::min<std::size_t>(2, line.size())));
    const bool is_rule =
        line.starts_with("#r") || (line.starts_with("#R ") && value.find('/') != std::string::npos);
    // Only #CXRLE places a pattern; the older lines for that are dropped.
    const bool is_position = (line.starts_with("#P") || line.starts_with("#R")) &&
                             value.find_first_not_of("0123456789+- \t") == std::string::npos;
    if (is_rule) {
      if (!header_has_rule_) reading_.name_rule(value);
    } else if (!is_position) {
      reading_.add_remark(line);
    }
  }

  void read_extension(std::string_view line) {
    if (started_) throw InputError("#CXRLE comes after the first cells; move it to the first line");
    const std::string fields = folded(line);
    const auto field = [&](std::string_view key) -> std::optional<std::string_view> {
      const std::size_t at = fields.find(key);
      if (at == std::string::npos) return std::nullopt;
      const std::string_view rest = std::string_view(fields).substr(at + key.size());
      return without_trailing(rest.substr(0, std::min(rest.find("pos="), rest.find("gen="))), ",");
    };
    if (const auto generation = field("gen=")) reading_.set_generation(*generation);
    if (const auto position = field("pos=")) {
      const std::size_t comma = position->find(',');
      if (comma == std::string::npos) throw InputError("Pos needs two numbers, as in Pos=-3,5");
      position_ = {parse_coordinate(position->substr(0, comma)),
                   parse_coordinate(position->substr(comma + 1))};
    }
  }

  /// Leaves in `line` the cells that follow the header.
  void read_header(std::string_view& line) {
    size_ = Point{};
    for (std::string key; !(key = take_header_key(line)).empty();) {
      if (key == "rule") {
        const std::string_view rule = take_header_rule(line);
        header_has_rule_ = !rule.empty();
        reading_.name_rule(rule);
        continue;
      }
      const std::string_view digits = line.substr(0, line.find_first_not_of("-0123456789"));
      if (digits.empty()) {
        throw InputError(fmt::format("{} in the header needs a number, as in x = 3, y = 3", in_quotes(key)));
      }
      line.remove_prefix(digits.size());
      const Coord number = parse_number<Coord>(digits).value_or(0);
      if (key == "x") size_->x = number;
      if (key == "y") size_->y = number;
    }
    line = without_leading(line, header_separators);
  }

  void start_cells() {
    started_ = true;
    reading_.universe();  // Fixes the rule.
    at_ = position_ ? *position_ : size_ ? reading_.corner_for(size_->x, size_->y) : Point{};
    left_ = at_.x;
  }

  /// Reads short runs of known states, up to the first other character. Whether a digit or a tag comes next
  /// is as unpredictable as the pattern, so that is decided by arithmetic and not by a branch.
  const char* read_common_items(const char* at, const char* end) {
    constexpr std::uint32_t long_count = 100'000;
    struct Run {
      std::uint32_t x, length, kind;
    };
    if (count_ == 0 || count_ >= long_count) return at;
    std::array<Run, 128> runs;
    Run* next = runs.data();
    std::uint32_t x = 0;
    std::uint32_t count = std::max<Coord>(count_, 0);
    for (end = at + std::min(end - at, std::ssize(runs)); at != end; ++at) {
      const auto letter = static_cast<std::uint8_t>(*at);
      const std::uint32_t kind = kinds_[letter];
      const std::uint32_t in_count = -static_cast<std::uint32_t>(kind == digit_kind);
      const std::uint32_t longer = count * 10 + letter - '0';
      if (kind == other_kind || ((longer - 1) & in_count) >= long_count) break;
      const std::uint32_t length = (count + (count == 0)) & ~in_count;
      *next = {x, length, kind};
      next += kind == 1 || kind == 2;  // Only runs of live cells are kept.
      x += length;
      count = longer & in_count;
    }
    const Point start = at_;
    for (const Run& run : std::span(runs.data(), next)) {
      cells_.add(start + Point{run.x, 0}, run.length, static_cast<State>(run.kind));
    }
    count_ = count == 0 ? -1 : Coord{count};
    move_right(x);
    return at;
  }

  /// Reads the items that start before `end`, and returns where it stopped.
  const char* read_items(const char* at, const char* end, const char* line_end) {
    while ((at = read_common_items(at, end)) < end) {
      const char tag = *at++;
      if (tag >= '0' && tag <= '9') {
        if (count_ > 2 * coord_limit / 10)
          throw InputError("a run count is past the coordinate limit of 2^60");
        count_ = std::max<Coord>(count_, 0) * 10 + (tag - '0');
      } else if (tag == 'b' || tag == 'o') {
        add_run(static_cast<State>(tag == 'o'));
      } else if (tag == '.') {
        add_run(dead_state);
      } else if (tag >= 'A' && tag <= 'X') {
        kinds_[static_cast<std::uint8_t>(tag)] =
            static_cast<std::uint8_t>(add_state(tag - 'A' + 1, {at - 1, line_end}));
      } else if (tag >= 'p' && tag <= 'y') {
        const bool prefix = at != line_end && *at >= 'A' && *at <= 'X';
        saw_spare_letter_ = true;
        add_state(prefix ? (tag - 'p' + 1) * states_per_letter + *at - 'A' + 1 : 1, {at - 1, line_end});
        at += prefix;
      } else if (tag == '$') {
        saw_row_end_ = true;
        at_ = {left_, at_.y + take_count()};
        if (at_.y > coord_limit) throw beyond_coordinate_limit();
      } else if (tag == '!') {
        ended_ = true;
        break;
      } else if (blank_characters.find(tag) == std::string::npos) {
        refuse_text({at - 1, line_end});
      }
    }
    return at;
  }

  [[noreturn]] void refuse_text(std::string_view rest) const {
    if (!size_ && !saw_row_end_) throw not_a_pattern();
    throw InputError(fmt::format("{} is not RLE; use counts with b, o and $, and start comments with #C",
                                 in_quotes(rest.substr(0, 12))));
  }

  Coord take_count() {
    if (count_ == 0) throw InputError("a run count is 0; counts start at 1");
    return std::max<Coord>(std::exchange(count_, -1), 1);
  }

  State add_state(int state, std::string_view rest) {
    if (state > 2 && !size_ && !saw_row_end_) refuse_text(rest);
    const State cell = reading_.cell_for(state);
    add_run(cell);
    return cell;
  }

  void add_run(State state) {
    const Coord count = take_count();
    if (count > longest_live_run && state != dead_state) {
      throw InputError(fmt::format("run count {} is too large; the limit for live cells is {}", count,
                                   with_commas(longest_live_run)));
    }
    if (state != dead_state) cells_.add(at_, count, state);
    move_right(count);
  }

  void move_right(Coord count) {
    at_.x += count;
    if (at_.x > coord_limit) throw beyond_coordinate_limit();
  }

  Reading& reading_;
  CellCollector cells_;
  std::array<std::uint8_t, 256> kinds_{};  // By character. A state's letter is learnt at its first use.
  std::size_t header_line_ = header_line_of(reading_.text());
  std::optional<Point> size_;  // Set by a header.
  std::optional<Point> position_;
  bool header_has_rule_ = false;
  bool started_ = false;
  bool ended_ = false;
  bool saw_row_end_ = false;
  bool saw_spare_letter_ = false;  // Without a header, words like "stop" would pass for cells.
  Point at_;
  Coord left_ = 0;
  Coord count_ = -1;  // Negative until an item's first digit.
};

/// Writes items, and wraps lines between them.
class RleItems {
 public:
  explicit RleItems(TextOutput& out) : out_(out) {}

  void put(Coord count, char tag) {
    if (count == 0) return;
    std::array<char, 24> item;
    char* end = count == 1 ? item.data() : std::to_chars(item.data(), &item.back(), count).ptr;
    *end++ = tag;
    const std::size_t size = end - item.data();
    if (used_ + size > width) end_line();
    for (std::size_t at = 0; at < size; ++at) line_[used_++] = item[at];
  }

  void end_line() {
    line_[used_++] = '\n';
    out_.put({line_.data(), std::exchange(used_, 0)});
  }

 private:
  static constexpr std::size_t width = 70;

  TextOutput& out_;
  std::array<char, width + 1> line_{};
  std::size_t used_ = 0;
};

}  // namespace

bool is_rle_header(std::string_view line) {
  return take_header_key(line) == "x";
}

Content read_rle(Reading& reading) {
  return RleReader(reading).read();
}

void write_rle(TextOutput& out, const Pattern& pattern, const Task& task) {
  const Rect box = bounds_of(pattern.content);
  out.put(fmt::format("#CXRLE Pos={},{}", box.x, box.y));
  out.put(pattern.generation == 0 ? "\n" : fmt::format(" Gen={}\n", pattern.generation));
  out.put_description(pattern.description);
  out.put(fmt::format("x = {}, y = {}, rule = {}\n", box.width, box.height, to_string(pattern.universe)));

  const std::string_view tags = pattern.universe.rule.two_colours() ? ".AB" : "bo";
  RleItems items(out);
  Coord y = box.y;
  for_each_row(pattern, task, [&](std::span<const CellRun> runs) {
    items.put(runs[0].start.y - y, '$');
    y = runs[0].start.y;
    Coord x = box.x;
    for (const CellRun& run : runs) {
      items.put(run.start.x - x, tags[0]);
      for (Coord left = run.length; left > 0; left -= longest_live_run) {
        items.put(std::min(left, longest_live_run), tags[static_cast<int>(run.state)]);
      }
      x = run.start.x + run.length;
    }
  });
  items.put(1, '!');
  items.end_line();
}

}  // namespace petri
