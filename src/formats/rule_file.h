// Golly's .rule files. docs/rules.md has the grammar and the limits.
#pragma once

#include <span>

#include "life/rule.h"

namespace petri {

inline constexpr std::size_t largest_rule_file = 64 << 20;

/// Throws InputError with words such as "line 7: …". With `travels`, saved patterns will include the text.
Rule read_rule_file(std::string_view text, std::string_view name, bool travels = true);

/// The name that an @RULE line gives, or nothing if the line is not one.
std::optional<std::string_view> rule_name_in(std::string_view line);

/// The lines of one section, without comments and blank lines.
class RuleSection {
 public:
  void add(std::size_t number, std::string_view line);
  /// Adds its line number to any InputError that `read_line` throws.
  void read(const std::function<void(std::string_view)>& read_line) const;

 private:
  std::vector<std::pair<std::size_t, std::string>> lines_;
};

/// What an @TABLE or an @TREE section defines.
struct RuleDefinition {
  int states = 0;
  RuleTree tree;
  Symmetry symmetry = Symmetry::none;
  Tiling tiling = Tiling::squares;
};

RuleDefinition read_rule_table(const RuleSection& section);
RuleDefinition read_rule_tree(const RuleSection& section);

/// Throws InputError, which says what the number is for, unless it is from `least` to `most`.
int parse_bounded(std::string_view word, std::string_view what, int least, int most);

}  // namespace petri
