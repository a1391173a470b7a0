#pragma once

#include <mutex>

#include "engines/reference/reference_engine.h"
#include "find/find.h"

namespace petri::find {

/// What the threads of one search share: its results, its progress, and the reason for its end.
class Collector {
 public:
  Collector(const Universe& universe, const Options& options, bool smallest, Generation start = 0);

  const Universe& universe() const { return universe_; }
  const LocalRule& rule() const { return rule_; }
  /// The generation in which the results start: 0, or under a flashing rule perhaps 1.
  Coord parity() const { return parity_; }
  const Options& options() const { return options_; }
  /// The part of the budget that is not kept for results.
  std::size_t memory_for_search() const { return options_.max_memory - memory_for_results(); }

  /// Takes a result, unless one with the same `identity` is at least as good. First `holds` must confirm the
  /// result on the reference engine that it is given, which has the result's cells.
  void offer(Result result, Points identity, const std::function<bool(Engine& reference)>& holds);
  /// A further result is of use only if it has fewer cells than this.
  std::size_t population_to_beat() const { return population_to_beat_; }

  /// Asks all threads to stop. The first reason counts.
  void end(Ending why);
  bool ended() const { return stop_.stop_requested(); }
  std::stop_token stop() const { return stop_.get_token(); }
  /// Steps an engine. Throws Cancelled if the search has ended.
  void advance(Engine& engine, Generation generations) const;

  /// How many threads the options and the budget allow. Throws OverBudget if there is no room for one.
  std::size_t threads_for(double bytes_per_thread) const;
  /// Runs work(index) on that many threads and waits. An error in one thread stops the others and is thrown
  /// again here, except that OverBudget only ends the search, so that its results are kept.
  void on_threads(std::size_t count, const std::function<void(std::size_t)>& work);

  Report report() const;

  // The searches keep these up to date. Report explains them.
  std::atomic<std::uint64_t> tried = 0;
  std::atomic<std::uint64_t> on_card = 0;
  std::atomic<std::uint64_t> conflicts = 0;
  std::atomic<double> fraction = 0;

 private:
  struct Kept {
    std::shared_ptr<const Result> result;
    std::size_t group = 0;
    std::uint64_t arrival = 0;
  };

  std::size_t memory_for_results() const { return options_.max_memory / 8; }
  bool is_wanted(const Result& result, const Points& identity) const;
  void keep_only_the_smallest();

  Universe universe_;
  LocalRule rule_;
  const Options& options_;
  bool smallest_;
  Coord parity_;
  Stopwatch age_;
  std::stop_source stop_;
  std::atomic<Ending> ending_ = Ending::running;
  std::atomic<std::size_t> population_to_beat_ = SIZE_MAX;

  mutable std::mutex mutex_;                   // For the members below.
  std::map<Points, Kept> kept_;                // By identity.
  std::map<std::string, std::size_t> groups_;  // Numbered in the order in which they appeared.
  std::uint64_t arrivals_ = 0;
  std::size_t bytes_ = 0;
};

/// All of an engine's cells.
Points points_on(Engine& engine);

}  // namespace petri::find
