#pragma once

#include <stop_token>
#include <utility>

#include "base/error.h"
#include "base/stopwatch.h"
#include "life/cells/soup.h"

namespace petri::bots {

/// The random numbers and the time limit of the search for one move. It does not use <random>, whose
/// distributions differ between standard libraries, because a seed must give the same move everywhere.
class SearchContext {
 public:
  SearchContext(std::uint64_t seed, double seconds, std::stop_token stop)
      : state_(seed), seconds_(seconds), stop_(std::move(stop)) {}

  /// A number in [0, count).
  int below(std::size_t count) { return static_cast<int>(scramble(state_++) % count); }
  Point point_in(const Rect& area) { return area.corner() + Point{below(area.width), below(area.height)}; }
  Point near(Point cell, Coord reach) { return point_in(Rect{cell.x, cell.y, 1, 1}.grown(reach)); }
  const auto& one_of(const auto& choices) { return choices[below(choices.size())]; }

  /// Whether to go on with a search that must end by that share of the move time. A little time is kept for
  /// finishing. Throws Cancelled after a stop.
  bool has_time(double share = 1) const {
    if (stop_.stop_requested()) throw Cancelled();
    return watch_.seconds() < 0.9 * share * seconds_;
  }

 private:
  std::uint64_t state_;
  double seconds_;
  std::stop_token stop_;
  Stopwatch watch_;
};

}  // namespace petri::bots
