#include "game/match/match_clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace petri {

void MatchClock::tick(double seconds_now, int round, Running running) {
  if (seconds_per_turn_ == 0) return;
  // After a longer gap, this machine or browser tab has been asleep, and could not have heard the rival.
  constexpr double longest_gap = 5;
  const double passed = std::min(seconds_now - std::exchange(last_tick_, seconds_now), longest_gap);
  for (const Seat seat : both_seats) {
    if (runs_for(seat)) used_[index_of(seat)] += passed;
  }
  if (running_.watching) watched_ += passed;
  running_ = running;
  if (std::exchange(round_, round) == round) return;
  used_ = {};
  watched_ = 0;
}

int MatchClock::seconds_used(Seat seat) const {
  return std::min(static_cast<int>(std::ceil(used_[index_of(seat)])), seconds_per_turn_);
}

}  // namespace petri
