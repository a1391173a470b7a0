#pragma once

// The one way to run a request, which the command line, the window and Python share.

#include "find/request.h"
#include "search/search_card.h"

namespace petri::find {

struct Result {
  Points cells;  // The whole starting pattern.
  /// Of a collision, the generation in which the target appears.
  Generation generation = 0;
  /// Of catalysts, the objects that are left in the end. Results are grouped by these words.
  std::string leaves;
};

/// Why a search ended.
enum class Ending { running, complete, enough, time_limit, interrupted, memory, out_of_reach };

struct Report {
  Universe universe;  // The results' rule and board.
  /// Each has been checked on the reference engine. Groups are together, and with `smallest` the smallest
  /// result comes first.
  std::vector<std::shared_ptr<const Result>> results;
  Ending ending = Ending::running;
  bool smallest = false;
  std::uint64_t tried = 0;      // Collisions, or placings of the catalysts.
  std::uint64_t on_card = 0;    // How many of those the graphics card ruled out.
  std::uint64_t conflicts = 0;  // The dead ends that the SAT solver has met.
  double fraction = 0;          // The share of the possibilities that is covered, as far as that is known.
  double seconds = 0;
  Generation parity = 0;  // 1 if the rule flashes and the results start in an odd generation.

  /// Whether every possibility was covered. No results is then a proof, and so is the smallest result.
  bool complete() const { return ending == Ending::complete; }
  /// "found", "none" or "stopped". A search that was stopped may have results too.
  std::string_view outcome() const;
  /// A sentence for the user that says how the search ended, or how far it is.
  std::string summary() const;
  Pattern pattern_of(const Result& result) const;
};

struct Options {
  std::uint64_t limit = 1;  // The most results.
  double seconds = 0;       // 0 is no limit.
  int threads = 0;          // 0 uses every core.
  std::size_t max_memory = EngineOptions().max_memory;
  /// Collisions of three or more gliders use a card as the soup search does: see card_for_search.
  const EngineKind* engine = nullptr;
  SearchCard::Open open_card;  // Empty if there is no card to use.
  SearchCard::Tell on_card_left_out = [](const std::string&) {};
  /// Called on the calling thread, about ten times a second.
  std::function<void(const Report&)> on_progress = [](const Report&) {};
};

/// Searches until there are enough results, the possibilities or the time run out, or a stop is requested.
/// Throws InputError or OverBudget, before it searches, if the request is not supported or too large.
Report run(const Request& request, const Options& options, const std::stop_token& stop = {});

/// All results as one pattern. A single result keeps its place; several lie in rows, with a new row for each
/// group.
Pattern side_by_side(const Report& report);

}  // namespace petri::find
