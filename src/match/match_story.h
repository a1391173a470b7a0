#pragma once

#include "game/record.h"
#include "remote/link.h"
#include "sandbox/history.h"
#include "sandbox/population_log.h"

namespace petri {

/// A match with all that the window shows of its past.
struct MatchStory {
  /// A match about to begin. Throws InputError if the settings are not valid.
  explicit MatchStory(const MatchSetup& chosen) : setup(chosen), match(chosen.settings) {}

  void add_placement(Cells placed, Generation at);

  MatchSetup setup;
  Match match;
  Move draft;
  std::vector<sandbox::SharedChange> placements;  // Each revealed round's pieces.
  sandbox::PopulationLog populations;
  std::shared_ptr<remote::Exchange> exchange;  // If it is played apart.
  std::shared_ptr<remote::Link> link;          // If that is over the network.
};

/// Replays a record, and throws as replay() does.
MatchStory story_of(const Record& record, Engine& engine, const Task& task = {});

}  // namespace petri
