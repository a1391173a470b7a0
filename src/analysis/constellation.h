#pragma once

#include <vector>

#include "analysis/fate.h"
#include "analysis/repeat.h"

namespace petri {

/// A pattern on the infinite board, explained as parts that each repeat on their own.
///
/// Tiles that were ever occupied during some consecutive generations fall into islands, a whole tile apart,
/// which cannot have influenced each other. An island that repeated in that time goes on repeating until it
/// comes near another, and boxes that move at constant speeds tell when that can be.
class Constellation {
 public:
  /// Generations from `first` to `last`, counted from the first frame.
  struct Encounter {
    long double first = 0;
    long double last = 0;
  };

  /// Nothing unless every island repeats within `frames`, which are consecutive generations.
  static std::optional<Constellation> from_frames(const std::vector<Cells>& frames, const Universe& universe);

  /// When parts may be near enough to interact, in the past or the future: merged, and earliest first.
  std::vector<Encounter> encounters() const;

  /// Where the parts were, `back` generations before the first frame, had they always repeated.
  Cells cells_before(Generation back) const;

  /// The kind, period and displacement, if the parts never meet.
  Fate fate() const;

 private:
  struct Part {
    Repeat repeat;
    std::vector<Cells> phases;
    Rect reach;  // Moving at the part's speed, it holds the part and the cells that the part influences.
  };

  static std::optional<Part> part_from(std::vector<Cells> frames, const Universe& universe);
  std::optional<Encounter> encounter(const Part& a, const Part& b) const;

  std::vector<Part> parts_;
  Coord range_ = 1;
};

}  // namespace petri
