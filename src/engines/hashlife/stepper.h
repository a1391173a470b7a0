#pragma once

#include <stop_token>
#include <vector>

#include "engines/hashlife/store.h"

namespace petri::hashlife {

/// Gosper's recursion. A square's central half, up to a quarter of its side in generations later, depends on
/// nothing outside it. That is worked out in two stages, from nine and then four overlapping squares of half
/// the size, and remembered.
///
/// Nearly all of the time would go in waiting for memory, so each call takes a batch of squares of one level
/// and fetches for all of them at once.
class Stepper {
 public:
  Stepper(Store& store, const Rule& rule);

  /// Whether the rule tells odd generations from even ones. Such a rule leaves an odd generation by a step of
  /// one, so that all other results can assume an even start.
  bool parity_matters() const { return parity_matters_; }

  /// The whole pattern `count` generations on, in a root that may pass the highest level. Throws PoolFull or
  /// Cancelled, and keeps what it has worked out.
  Root advance(Root root, Generation count, bool from_odd_generation, const std::stop_token& stop);

 private:
  void step(std::span<Quadrants> squares, int level, Generation count, Id* results);
  void recall(std::span<Id> nodes, int level, Generation count);
  void remember(std::span<const Id> nodes, int level, Generation count);
  void work_out(std::span<const Quadrants> squares, int level, Generation count, Id* results);
  void run_kernel(std::span<const Quadrants> squares, Generation count, Id* results);

  Store& store_;
  LeafKernel kernel_;
  bool parity_matters_;
  bool odd_ = false;
  std::stop_token stop_;
  std::vector<LeafKernel::Input> inputs_;  // What the kernel takes of a batch,
  std::vector<Plane> planes_;              // and what it makes.
};

}  // namespace petri::hashlife
