#pragma once

#include "life/counts.h"
#include "life/rule.h"

namespace petri {

/// As a Life-like rule, but a cell that does not survive takes a while to die: it passes through each state
/// after 1, a generation in each. Meanwhile it is no live neighbour, and nothing is born in its place.
struct Generations {
  Counts counts;
  int states = 3;  // With the dead one: from 2 to 256.

  static std::optional<Generations> parse(std::string_view text);
  RuleFacts facts() const;
  State next_state(const Neighbourhood& around) const;
  Circuit circuit(GateSize size) const;

  friend bool operator==(const Generations&, const Generations&) = default;
};

}  // namespace petri
