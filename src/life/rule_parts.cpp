#include "life/rule_parts.h"

#include "life/generations.h"
#include "life/history_rule.h"
#include "life/map_rule.h"

namespace petri {

std::optional<RuleParts> parts_of(const Rule& rule) {
  using enum RuleParts::Marks;
  const std::optional<Transitions> transitions = transitions_of(rule);
  if (!transitions) return std::nullopt;
  const auto* marked = rule.as<HistoryRule>();
  return RuleParts{*transitions, rule.as<Generations>() ? rule.states() : 2,
                   !marked            ? none
                   : marked->is_super ? super
                                      : history,
                   colouring_of(rule)};
}

Rule rule_of(const RuleParts& parts) {
  using enum RuleParts::Marks;
  const auto& [transitions, states, marks, colouring] = parts;
  if (states > 2 && !transitions.has_b0()) return Generations{transitions, states};
  if (marks != none && !transitions.has_b0()) return HistoryRule{transitions, marks == super};
  return two_state_rule(transitions, colouring);
}

}  // namespace petri
