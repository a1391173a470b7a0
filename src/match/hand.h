#pragma once

#include "game/settings.h"
#include "library/entry.h"

namespace petri {

/// A cheap pattern of the library, by what it does when it is alone under a match's rule.
struct HandPattern {
  enum class Use { grow, attack, block };

  std::string name;
  std::shared_ptr<const LibraryPattern> pattern;
  Use use = Use::grow;
  std::uint64_t yield = 0;  // Its cells after one round.
  Point direction;          // Of one that attacks.
};

/// Up to eight: the best growers, then ships, then what stays put.
std::vector<HandPattern> starting_hand(const MatchSettings& settings);

}  // namespace petri
