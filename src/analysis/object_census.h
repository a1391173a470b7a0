#pragma once

#include <map>
#include <vector>

#include "analysis/fate_search.h"

namespace petri {

/// Counts the still lifes, oscillators and ships that patterns leave behind on the infinite board. All
/// phases of an object count as one, as do its turns and reflections if the rule is symmetric, and so do
/// objects so close that they could interact.
class ObjectCensus {
 public:
  struct Entry {
    Cells cells;  // The phase with the fewest cells, at the origin.
    Fate fate;
    std::uint64_t count = 0;
  };

  /// `engine` has a one-colour rule and the infinite board; its cells are overwritten.
  explicit ObjectCensus(Engine& engine) : engine_(engine) {}

  /// Runs `start` and counts what it leaves, unless its fate is still unknown after `most` generations
  /// or at the engine's memory budget. Throws Cancelled after a stop.
  Fate add(const Content& start, Generation most, const std::stop_token& stop = {});

  /// The commonest first.
  std::vector<Entry> entries() const;

 private:
  using Shape = std::vector<std::pair<Point, State>>;

  Shape shape_of(const Cells& cells) const;
  Entry* look_up(const Cells& object);
  Entry* identify(const Cells& object);

  Engine& engine_;
  std::map<Shape, Entry> entries_;
  std::map<Shape, Entry*> seen_;  // Null for a fragment that does not repeat on its own.
};

}  // namespace petri
