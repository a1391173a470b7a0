#pragma once

#include <span>
#include <string>

namespace petri {

struct NamedRule {
  std::string_view name;
  std::string_view spelling;
};

/// The rules that are known by a common name. A rule's first name is its usual one.
std::span<const NamedRule> named_rules();

/// The spelling of the rule with that name, whatever its letter case and punctuation; or else the same text.
std::string expand_rule_name(std::string_view text);

}  // namespace petri
