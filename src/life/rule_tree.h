#pragma once

#include <functional>
#include <string>
#include <vector>

#include "life/state.h"

namespace petri {

/// A rule of range 1 with any number of states, as a decision tree whose equal branches are shared. This is
/// how the engines run a rule that would be too large as a circuit.
struct RuleTree {
  /// So that it fits the storage that every graphics card has.
  static constexpr std::size_t most_entries = 1 << 22;

  /// The cells that it looks at, in order.
  std::vector<Point> inputs;
  /// A node is an entry for each state. Each is the index of the next node's first entry or, after the last
  /// input, the next state.
  std::vector<std::uint32_t> entries;
  std::uint32_t root = 0;
};

/// All that matters of the inputs that have been read so far.
using TreeSummary = std::u32string;

/// Builds a tree from a way to add one more input's state to a summary, and to tell the next state from a
/// complete one. It is quick if few summaries differ. Throws InputError if the tree would be too large.
RuleTree grow_tree(int states, std::vector<Point> inputs, const TreeSummary& start,
                   const std::function<TreeSummary(const TreeSummary&, State)>& extend,
                   const std::function<State(const TreeSummary&)>& next_state);

}  // namespace petri
