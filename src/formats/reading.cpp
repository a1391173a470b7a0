#include "formats/reading.h"

#include <fmt/format.h>

#include <utility>

#include "base/advice.h"
#include "base/text.h"
#include "formats/size_limits.h"
#include "formats/viewer_script.h"
#include "life/rules/history_rule.h"
#include "life/rules/rule_names.h"

namespace petri {

Reading::Reading(NextBlock next_block, const ReadOptions& options, RuleFileFinder nearby, const Task& task)
    : options_(options),
      nearby_(std::move(nearby)),
      task_(task),
      input_(std::move(next_block), std::bind_front(&Reading::charge, this)) {}

std::optional<std::string_view> Reading::next_line(bool may_cut) {
  line_number_ = 0;  // An error in decoding the bytes has no line number.
  const auto line = input_.next_line(may_cut);
  if (line) line_number_ = input_.line_number();
  return line;
}

bool Reading::can_afford(std::size_t bytes) const {
  constexpr std::size_t always_allowed = 16 << 20;
  return charged_ + bytes <= std::min(options_.max_bytes, options_.max_memory / 2 + always_allowed);
}

void Reading::charge(std::size_t bytes) {
  if (task_.stop.stop_requested()) throw Cancelled();
  charged_ += bytes;
  if (charged_ > options_.max_bytes) {
    throw OverBudget(fmt::format("the pattern needs more than {} MiB; open it as a board of its own",
                                 with_commas(options_.max_bytes >> 20)));
  }
  if (can_afford(0)) return;
  throw OverBudget(fmt::format("reading the pattern needs more than half of the memory budget of {} MiB; {}",
                               with_commas(options_.max_memory >> 20), advice_for_memory));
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

void Reading::name_board(const Board& board) {
  if (settled_) throw InputError("the board comes after the first cells; move it above them");
  file_board_ = board;
}

void Reading::add_rule_line(std::string_view line) {
  charge(2 * line.size());
  embedded_rule_.append(line).push_back('\n');
  if (embedded_rule_.size() > largest_rule_file)
    throw InputError(fmt::format("the embedded rule passes the limit of {} MiB", largest_rule_file >> 20));
}

void Reading::settle_universe() {
  Universe& universe = result_.pattern.universe;
  const std::size_t colon = std::min(rule_text_.find(':'), rule_text_.size());
  const std::string name = rule_text_.substr(0, colon);
  // A .rule file that comes with the pattern may also take a common name, such as Maze.
  awaits_rule_ = expand_rule_name(name) != name && folded(name) != "life";
  try {
    universe.rule = file_rule_ = parse_rule(name, [&](std::string_view) {
      awaits_rule_ = is_rule_file_name(name);
      return awaits_rule_ ? std::optional(Rule()) : std::nullopt;
    });
  } catch (const InputError&) {
    if (!options_.rule) throw;
  }
  if (!has_own_board()) universe.board = parse_universe("Life" + rule_text_.substr(colon), file_board_).board;
  line_number_ = 0;  // Later errors may come from the caller's options, not from this line.
  if (options_.rule) {
    universe = parse_universe(*options_.rule, universe.board, rule_finder(compile_budget(), nearby_));
    awaits_rule_ = false;
  }
  if (options_.board) universe.board = *options_.board;
  validate(universe);
  if (file_rule_.two_colours() && !universe.rule.two_colours())
    add_notice(fmt::format("the colours were dropped, as {} has one", to_string(universe.rule)));
  if (file_rule_.has_marks() && !universe.rule.has_marks())
    add_notice(fmt::format("the marks were dropped, as {} has none", to_string(universe.rule)));
}

std::optional<RuleFile> Reading::own_rule_file(const std::string& name) {
  if (folded(rule_name_in(embedded_rule_).value_or("")) != folded(name))
    return nearby_ ? nearby_(name, compile_budget()) : std::nullopt;
  RuleFile embedded = load_rule_file("its embedded @RULE", blocks_of(std::exchange(embedded_rule_, {})), name,
                                     compile_budget());
  // A saved pattern keeps the rule that made it, even after the user has edited the rule's file.
  try {
    const std::optional<RuleFile> file = find_rule_file(name, compile_budget(), nearby_);
    if (!file || !file->travels) return embedded;
    embedded.path = file->path;
    if (file->text != embedded.text) {
      add_notice(
          fmt::format("the pattern runs its own copy of {}, which differs from {}; set the rule to {} "
                      "again to run that file",
                      name, file->place, name));
    }
  } catch (const InputError&) {
    return embedded;  // The pattern does not need the damaged file.
  }
  return embedded;
}

void Reading::settle_named_rule() {
  const std::string name(without_blanks_around(std::string_view(rule_text_).substr(0, rule_text_.find(':'))));
  Rule& rule = result_.pattern.universe.rule;
  std::optional<Rule> own;
  line_number_ = rule_line_;
  try {
    if (std::optional<RuleFile> file = own_rule_file(name))
      own = compile_rule_file(std::move(*file), compile_budget());
  } catch (const InputError& error) {
    throw InputError(fmt::format("rule {} {}", in_quotes(name), error.what()));
  }
  rule = own ? *own : parse_rule(name, rule_finder(compile_budget()));
  line_number_ = highest_line_;
  require_state(highest_seen_);
  line_number_ = 0;
}

void Reading::require_state(int state) const {
  const Rule& rule = result_.pattern.universe.rule;
  if (state <= rule.highest_state()) return;
  throw InputError(fmt::format("rule {} has no state {}{}", to_string(rule), state,
                               state == 2 ? "; for two colours use LifeMajority or Immigration" : ""));
}

State Reading::state_for(int state) {
  const Rule& rule = universe().rule;
  if (state > highest_seen_) std::tie(highest_seen_, highest_line_) = std::pair(state, line_number_);
  if (awaits_rule_ && state < most_states) return static_cast<State>(state);
  // Colours and marks can be dropped for another rule, as they do not change who lives.
  if (state <= file_rule_.highest_state() && file_rule_.has_marks())
    return state_under(rule, file_rule_, static_cast<State>(state));
  if (state == second_player && file_rule_.two_colours() && !rule.two_colours()) return live_state;
  if (state >= most_states) throw InputError(fmt::format("state {} is past the limit of 255", state));
  require_state(state);
  return static_cast<State>(state);
}

int Reading::planes() {
  const int own = universe().rule.planes();
  return awaits_rule_ ? planes_for(static_cast<State>(highest_seen_)) : own;
}

Point Reading::corner_for(Point size) {
  const auto [width, height] = size;
  const auto& [rule, board] = universe();
  if (board.infinite()) return {};
  const Rect area = board.area();
  const bool usable = width > 0 && height > 0 && width <= area.width && height <= area.height;
  const Rect box = usable ? Rect::centred(width, height) : Rect::centred(board.width, board.height);
  if (!rule.octagonal() || has_even_parity(box.corner())) return box.corner();
  // The file's top-left cell is an octagon, so it must land on a cell of even parity.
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
  if (awaits_rule_) settle_named_rule();
  // An embedded rule that is not used is text like any other.
  for (Lines lines(embedded_rule_); const auto line = lines.next();) add_comment(fmt::format(" {}", *line));
  const Rect box = bounds_of(content);
  if (!Rect::everything().contains(box)) throw beyond_coordinate_limit();
  if (!board.area().contains(box)) {
    throw InputError(fmt::format(
        "its cells ({}x{} at {},{}) do not fit {}; {}", box.width, box.height, box.x, box.y, to_string(board),
        advice("choose a larger board with --board", "give its rule a larger board")));
  }
  Description& description = result_.pattern.description;
  if (board.infinite()) description = with_annotations_moved(std::move(description), position_);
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
