#include "formats/rule_file.h"

#include <fmt/format.h>

#include <map>

#include "formats/text_input.h"
#include "life/table_rule.h"
#include "life/text.h"

namespace petri {
namespace {

/// The numbers at the start of a line. Any words after them describe the line.
std::vector<int> leading_numbers(std::string_view line) {
  std::vector<int> numbers;
  while (const auto number = parse_number<int>(take_word(line))) numbers.push_back(*number);
  return numbers;
}

void read_colour(std::string_view line, std::vector<StateLook>& looks) {
  const std::vector<int> numbers = leading_numbers(line);
  const auto blend = [&](int from, int to, double share) {
    std::uint32_t colour = 0;
    for (int part = 0; part < 3; ++part) {
      const auto level = std::lround(std::lerp(numbers[from + part], numbers[to + part], share));
      colour = colour << 8 | std::clamp<long>(level, 0, 255);
    }
    return colour;
  };
  const auto highest = std::ssize(looks) - 1;
  if (numbers.size() >= 6) {
    for (int state = 1; state <= highest; ++state)
      looks[state].colour = blend(0, 3, (state - 1) / std::max(static_cast<double>(highest - 1), 1.0));
  } else if (numbers.size() >= 4 && numbers[0] >= 1 && numbers[0] <= highest) {
    looks[numbers[0]].colour = blend(1, 1, 0);
  }
}

void read_state_name(std::string_view line, std::vector<StateLook>& looks) {
  const auto state = parse_number<std::size_t>(take_word(line));
  if (state && *state < looks.size() && !line.empty())
    looks[*state].name = without_leading(line).substr(0, 60);
}

bool keeps_empty_space(const RuleTree& tree) {
  std::uint32_t node = tree.root;
  for (std::size_t input = 0; input < tree.inputs.size(); ++input) node = tree.entries[node];
  return node == dead_state;
}

}  // namespace

void RuleSection::add(std::size_t number, std::string_view line) {
  line = without_blanks_around(line.substr(0, line.find('#')));
  if (!line.empty()) lines_.emplace_back(number, line);
}

void RuleSection::read(const std::function<void(std::string_view)>& read_line) const {
  for (const auto& [number, line] : lines_) {
    try {
      read_line(line);
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", number, error.what()));
    }
  }
}

int parse_bounded(std::string_view word, std::string_view what, int least, int most) {
  const auto number = parse_number<int>(word);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(fmt::format("{} is not {} from {} to {}", in_quotes(word), what, least, most));
}

std::optional<std::string_view> rule_name_in(std::string_view line) {
  if (take_word(line) != "@RULE") return std::nullopt;
  return take_word(line);
}

Rule read_rule_file(std::string_view text, std::string_view name, bool travels) {
  RuleFacts facts;
  std::map<std::string, RuleSection> sections;
  RuleSection* section = nullptr;
  std::string definer;  // Whichever of @TABLE and @TREE comes first.
  TextInput input([&] { return std::exchange(text, {}); }, [](std::size_t) {});
  while (const auto whole_line = input.next_line(false)) {
    std::string_view line = without_blanks_around(*whole_line);
    if (facts.spelling.empty()) {
      facts.spelling = rule_name_in(line).value_or("");
      if (facts.spelling.empty()) continue;
    }
    if (travels) facts.rule_file += fmt::format("{}\n", without_trailing(*whole_line));
    if (line.starts_with('@')) {
      const auto [found, is_new] = sections.try_emplace(folded(take_word(line)));
      section = is_new ? &found->second : nullptr;
      if (definer.empty() && (found->first == "@table" || found->first == "@tree")) definer = found->first;
    } else if (section) {
      section->add(input.line_number(), line);
    }
  }
  if (folded(facts.spelling) != folded(name))
    throw InputError(fmt::format("it must start with @RULE {}", name));
  if (definer.empty()) throw InputError("it has no @TABLE or @TREE section");

  RuleDefinition rule = (definer == "@table" ? read_rule_table : read_rule_tree)(sections[definer]);
  if (!keeps_empty_space(rule.tree))
    throw InputError("it brings empty space to life, which only B0 rules may do");
  facts.states = numbered_looks(rule.states);
  facts.symmetry = rule.symmetry;
  facts.tiling = rule.tiling;
  facts.tree = std::make_shared<RuleTree>(std::move(rule.tree));
  sections["@colors"].read([&](std::string_view line) { read_colour(line, facts.states); });
  sections["@names"].read([&](std::string_view line) { read_state_name(line, facts.states); });
  // A tree has no other way to say that its cells are hexagons.
  sections["@icons"].read([&](std::string_view line) {
    if (line == "hexagons") facts.tiling = Tiling::hexagons;
  });
  return TableRule{facts};
}

}  // namespace petri
