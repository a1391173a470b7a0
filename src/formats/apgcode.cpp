#include "formats/apgcode.h"

#include <fmt/format.h>

#include "base/advice.h"
#include "base/text.h"
#include "formats/cell_collector.h"

namespace petri {
namespace {

constexpr std::string_view apgcode_digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int strip_height = 5;

Coord apgcode_digit(std::string_view code, std::size_t at) {
  if (at == code.size()) throw InputError("the apgcode ends in y, which needs a digit after it");
  const std::size_t value = apgcode_digits.find(code[at]);
  if (value != std::string::npos) return static_cast<Coord>(value);
  throw InputError(fmt::format("{} cannot be part of an apgcode; use only 0-9 and a-z after the _",
                               in_quotes(code.substr(at, 1))));
}

/// Catagolue's codes for objects that it does not store as cells, and why.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> codes_without_cells{
    {{"ov_", "an object too large to encode"},
     {"yl", "a pattern that grows steadily, by its period and a hash of its growth"},
     {"zz_", "a kind of growth that never became regular"}}};

/// Adds the cells of a code in extended Wechsler format, which draws strips of five rows column by column.
void read_wechsler_code(std::string_view code, CellCollector& cells) {
  Point column;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == 'z') {
      column = {0, column.y + strip_height};
    } else if (code[at] == 'y') {
      column.x += 4 + apgcode_digit(code, ++at);
    } else if (code[at] == 'w' || code[at] == 'x') {
      column.x += code[at] == 'w' ? 2 : 3;
    } else {
      const Coord bits = apgcode_digit(code, at);
      for (int y = 0; y < strip_height; ++y) {
        if (bits >> y & 1) cells.add(column + Point{0, y});
      }
      ++column.x;
    }
  }
}

/// Adds the cells of a Generations object, whose layers are joined by underscores. Each layer gives a cell
/// one bit of a number: 1 for a live cell, and 4 * (states - state) - 2 for a dying cell. analysis/object.cpp
/// writes these codes.
void read_layers(Reading& reading, std::string_view code, CellCollector& cells) {
  constexpr std::size_t most_layers = 10;  // Enough for 256 states.
  reading.assume_board_rule();
  const Rule& rule = reading.universe().rule;
  if (rule.states() == 2 || rule.look(2).kind != StateLook::Kind::dying) {
    throw InputError(
        fmt::format("an apgcode with several layers belongs to a Generations rule; {}paste the code on a "
                    "board that runs the rule",
                    advice("name the rule with --rule, or ", "")));
  }
  const auto wrong_rule = [&] {
    return InputError(
        fmt::format("the apgcode has a state that {} lacks; name its own rule", to_string(rule)));
  };
  std::vector<Cells> layers;
  for (std::size_t start = 0, end = 0; start < code.size(); start = end + 1) {
    if (layers.size() == most_layers) throw wrong_rule();
    end = std::min(code.find('_', start), code.size());
    read_wechsler_code(code.substr(start, end - start), cells);
    layers.push_back(cells.finish());
  }
  const auto add_cell = [&](Point cell, State) {
    int bits = 0;
    for (std::size_t at = 0; at < layers.size(); ++at) bits |= layers[at].get(cell) << at;
    const int dying_state = rule.states() - (bits + 2) / 4;
    if (bits != 1 && (bits % 4 != 2 || dying_state < 2)) throw wrong_rule();
    cells.add(cell, 1, bits == 1 ? live_state : static_cast<State>(dying_state));
  };
  for (const Cells& layer : layers) layer.for_each(add_cell);
}

}  // namespace

std::optional<std::string> wechsler_code(std::span<const Point> cells, std::size_t longest) {
  constexpr Coord longest_gap = 39;
  std::map<Point, int> columns;  // By x and the strip.
  for (const Point cell : cells) columns[{cell.x, cell.y / strip_height}] |= 1 << cell.y % strip_height;
  std::string code;
  for (Point next; const auto& [column, bits] : columns) {
    for (; next.y < column.y && code.size() <= longest; next = {0, next.y + 1}) code += 'z';
    for (Coord gap = 0; next.x < column.x && code.size() <= longest; next.x += gap) {
      gap = std::min(column.x - next.x, longest_gap);
      code += gap < 4 ? std::string(1, "0wx"[gap - 1]) : std::string{'y', apgcode_digits[gap - 4]};
    }
    code += apgcode_digits[bits];
    if (code.size() > longest) return std::nullopt;
    ++next.x;
  }
  return code;
}

bool is_apgcode(std::string_view text) {
  text = without_blanks_around(text);
  if (text.find_first_of(blank_characters) != std::string::npos) return false;
  if (take_prefix(text, "ov_") || take_prefix(text, "zz_")) return text.find('.') == std::string::npos;
  if (!take_prefix(text, "xs") && !take_prefix(text, "xp") && !take_prefix(text, "xq") &&
      !take_prefix(text, "yl"))
    return false;
  const std::size_t end = text.find_first_not_of("0123456789");
  return end != 0 && end != std::string::npos && text[end] == '_';
}

Content read_apgcode(Reading& reading) {
  std::string code;
  while (code.empty()) code = folded(reading.next_line().value());
  for (const auto& [prefix, meaning] : codes_without_cells) {
    if (code.starts_with(prefix))
      throw InputError(
          fmt::format("a code that starts with {} holds no cells: it names {}; open one of its soups from "
                      "Catagolue instead",
                      prefix, meaning));
  }
  const std::size_t underscore = code.find('_');
  if (code.ends_with('_')) throw InputError("the apgcode has no cells after the _");

  CellCollector collector(reading);
  const std::string_view body = std::string_view(code).substr(underscore + 1);
  body.find('_') == std::string::npos ? read_wechsler_code(body, collector)
                                      : read_layers(reading, body, collector);
  Cells cells = collector.finish_placed();
  const std::uint64_t population = cells.population();
  if (code[1] == 's' && parse_number<std::uint64_t>(code.substr(2, underscore - 2)) != population) {
    throw InputError(
        fmt::format("the apgcode starts with {} but has {} cells; check that it was copied whole",
                    in_quotes(code.substr(0, underscore)), population));
  }
  reading.add_name(code);
  return cells;
}

}  // namespace petri
