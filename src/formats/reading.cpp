#include "formats/reading.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "formats/size_limits.h"
#include "life/text.h"

namespace petri {
namespace {

/// Golly's families that mark up a Life-like rule with extra states.
struct MarkedFamily {
  std::string_view suffix;
  int highest_state;
};
constexpr std::array<MarkedFamily, 2> marked_families{{{"history", 6}, {"super", 25}}};
constexpr int killing_state = 6;

}  // namespace

Reading::Reading(NextBlock next_block, const ReadOptions& options, const Task& task)
    : options_(options),
      task_(task),
      input_(std::move(next_block), std::bind_front(&Reading::charge, this)) {}

std::optional<std::string_view> Reading::next_line(bool may_cut) {
  line_number_ = 0;  // An error in the bytes belongs to no line.
  const auto line = input_.next_line(may_cut);
  if (line) line_number_ = input_.line_number();
  return line;
}

void Reading::charge(std::size_t bytes) {
  constexpr std::size_t always_allowed = 16 << 20;
  if (task_.stop.stop_requested()) throw Cancelled();
  charged_ += bytes;
  if (charged_ > options_.max_bytes) {
    throw OverBudget(fmt::format("the pattern needs more than {} MiB; open it as a board of its own",
                                 with_commas(options_.max_bytes >> 20)));
  }
  if (charged_ <= options_.max_memory / 2 + always_allowed) return;
  throw OverBudget(fmt::format(
      "reading the pattern needs more than half of the memory budget of {} MiB; raise --max-memory",
      with_commas(options_.max_memory >> 20)));
}

void Reading::name_rule(std::string_view text) {
  if (settled_) throw InputError("the rule comes after the first cells; move it above them");
  if (without_blanks_around(text).empty()) return;
  rule_text_ = without_blanks_around(text);
  rule_line_ = line_number_;
}

const Universe& Reading::universe() {
  if (!settled_) {
    // An error in the rule belongs to the line that named it.
    const std::size_t line = std::exchange(line_number_, rule_line_);
    settle_universe();
    line_number_ = line;
    settled_ = true;
  }
  return result_.pattern.universe;
}

Rule Reading::read_rule(std::string_view text) {
  const std::string spelling = folded(text);
  for (const auto& [suffix, highest_state] : marked_families) {
    if (!spelling.ends_with(suffix) || spelling == suffix) continue;
    odd_states_live_ = true;
    highest_state_ = highest_state;
    add_notice(
        fmt::format("rule {} has extra states: the odd ones were read as alive, and the marks were dropped",
                    in_quotes(text)));
    return parse_rule(spelling.substr(0, spelling.size() - suffix.size()));
  }
  return parse_rule(text);
}

void Reading::settle_universe() {
  Universe& universe = result_.pattern.universe;
  const std::size_t colon = std::min(rule_text_.find(':'), rule_text_.size());
  try {
    universe.rule = read_rule(rule_text_.substr(0, colon));
  } catch (const InputError&) {
    if (!options_.rule) throw;
  }
  const bool file_has_colours = universe.rule.two_colours();
  const bool board_is_given =
      options_.board || (options_.rule && options_.rule->find(':') != std::string::npos);
  if (!board_is_given) universe.board = parse_universe("Life" + rule_text_.substr(colon)).board;

  line_number_ = 0;  // From here on an error need not be that line's.
  if (options_.rule) universe = parse_universe(*options_.rule, universe.board);
  if (options_.board) universe.board = *options_.board;
  validate(universe);
  drops_colours_ = file_has_colours && !universe.rule.two_colours();
  highest_state_ = std::max<int>({highest_state_, universe.rule.highest_state(), file_has_colours ? 2 : 1});
  if (drops_colours_)
    add_notice(fmt::format("the colours were dropped, as {} has one", to_string(universe.rule)));
}

State Reading::state_for(int state) {
  const Rule& rule = universe().rule;
  if (state < 0 || state > highest_state_) {
    throw InputError(fmt::format("rule {} has no state {}{}", odd_states_live_ ? rule_text_ : to_string(rule),
                                 state,
                                 state == 2 ? "; for two colours use LifeMajority or Immigration" : ""));
  }
  if (odd_states_live_ && state == killing_state) {
    throw InputError(
        fmt::format("state 6 of rule {} kills its neighbours, which Petri does not run; erase it",
                    in_quotes(rule_text_)));
  }
  if (odd_states_live_) return static_cast<State>(state % 2);
  return static_cast<State>(drops_colours_ ? std::min(state, 1) : state);
}

Point Reading::corner_for(Point size) {
  const auto [width, height] = size;
  const auto& [rule, board] = universe();
  if (!board.bounded()) return {};
  const Rect area = board.area();
  const bool usable = width > 0 && height > 0 && width <= board.width && height <= board.height;
  const Rect box = usable ? Rect::centred(width, height) : area;
  if (!rule.octagonal() || is_octagon(box.corner())) return box.corner();
  // The file has an octagon in its corner, and it must stay one.
  for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
    if (area.contains(box.moved(step))) return box.corner() + step;
  }
  return box.corner() + Point{1, 0};
}

void Reading::set_generation(std::string_view digits) {
  std::string plain = folded(digits);
  std::erase(plain, ',');
  const auto generation = parse_number<Generation>(plain);
  if (!generation) {
    throw InputError(
        fmt::format("generation {} is not a whole number from 0 to 2^64 - 1", in_quotes(digits)));
  }
  result_.pattern.generation = *generation;
}

void Reading::append_remark(std::string& remark, std::string_view text) {
  charge(text.size() + 2 * sizeof(std::string));
  const bool cut = text.size() > longest_remark && text.size() <= longest_remark + 4 && text.ends_with('\\');
  remark += text.substr(0, text.size() - cut);
  cut_remark_ = cut ? &remark : nullptr;
}

void Reading::add_name(std::string_view text) {
  std::string& name = result_.pattern.description.name;
  name.empty() ? append_remark(name, without_blanks_around(text)) : add_comment(text);
}

void Reading::add_author(std::string_view text) {
  std::string& author = result_.pattern.description.author;
  author.empty() ? append_remark(author, without_blanks_around(text)) : add_comment(text);
}

void Reading::add_comment(std::string_view text) {
  if (text.starts_with(' ')) text.remove_prefix(1);
  append_remark(cut_remark_ ? *cut_remark_ : result_.pattern.description.comments.emplace_back(),
                without_trailing(text));
}

void Reading::add_remark(std::string_view line) {
  if (line.starts_with("#N")) return add_name(line.substr(2));
  if (line.starts_with("#O")) return add_author(line.substr(2));
  const bool tagged = line.starts_with("#C") || line.starts_with("#c") || line.starts_with("#D");
  add_comment(line.substr(tagged ? 2 : 1));
}

OpenedPattern Reading::finish(Format format, Content content) {
  line_number_ = 0;
  input_.skip_rest();
  const Board& board = universe().board;
  const Rect box = bounds_of(content);
  if (!Rect::everything().contains(box)) throw beyond_coordinate_limit();
  if (!board.area().contains(box)) {
    throw InputError(
        fmt::format("its cells ({}x{} at {},{}) do not fit {}; choose a larger board with --board", box.width,
                    box.height, box.x, box.y, to_string(board)));
  }
  result_.format = format;
  result_.pattern.content = std::move(content);
  return std::move(result_);
}

Coord parse_coordinate(std::string_view word) {
  const auto value = parse_number<Coord>(word.starts_with('+') ? word.substr(1) : word);
  if (value && *value >= -coord_limit && *value < coord_limit) return *value;
  throw InputError(
      fmt::format("{} is not a coordinate; use a whole number within the limit of ±2^60", in_quotes(word)));
}

}  // namespace petri
