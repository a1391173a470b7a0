#pragma once

#include "bots/arena.h"
#include "engines/cpu/dense_board.h"

namespace petri::bots {

/// What the opponent might place, now and in the last round.
struct Opposition {
  Move now;
  Move last;
};

/// Plays out moves in an arena.
class Rollouts {
 public:
  Rollouts(const PlayerView& view, const Arena& arena);

  /// Whether the cell is dead and in the zone.
  bool is_free(Point cell) const {
    return arena_.zone.contains(cell) && arena_.cells.get(cell) == dead_state;
  }
  /// Own points less the opponent's: at the horizon, or all that are banked until then.
  int margin(const Move& move, const Opposition& opposition = {});
  int used() const { return used_; }

 private:
  void run(int from, int to);
  int lead();

  const PlayerView& view_;
  const Arena& arena_;
  cpu::Workers alone_{1};
  cpu::DenseBoard start_;
  cpu::DenseBoard board_;
  int used_ = 0;
};

}  // namespace petri::bots
