#pragma once

#include <bitset>
#include <map>
#include <span>
#include <unordered_map>

#include "life/rule_tree.h"

namespace petri {

/// The transitions of a rule table. Each allows a set of states at each input, and the first one that matches
/// gives the next state. If none does, the cell stays as it is.
class TransitionList {
 public:
  using States = std::bitset<most_states>;
  /// After variables and symmetries are written out.
  static constexpr std::size_t most_transitions = 2'000'000;

  explicit TransitionList(int states);

  /// Equal sets get equal numbers.
  int number_of(const States& set);

  /// Takes the number of a set for each input, from the cell's own. Throws InputError past the limit.
  void add(std::span<const int> sets, State next);

  RuleTree to_tree(const std::vector<Point>& inputs);

 private:
  /// What a transition still asks for from some input on. Transitions that end alike share their tails, so
  /// that a list of tails tells all that matters of the inputs before.
  struct Tail {
    int set = 0;
    char32_t rest = 0;
    State next = 0;
    bool always_matches = true;
  };

  char32_t tail_for(std::span<const int> sets, State next);

  int states_;
  std::vector<States> sets_;  // The first has all states.
  std::unordered_map<States, int> set_numbers_;
  std::vector<Tail> tails_;  // It starts with an empty tail for each next state.
  std::unordered_map<std::uint64_t, char32_t> tail_numbers_;
  TreeSummary transitions_;
};

}  // namespace petri
