#pragma once

#include <optional>
#include <span>

#include "engines/cpu/dense_board.h"
#include "engines/cpu/small_boards.h"
#include "game/bots/arena.h"

namespace petri::bots {

/// What the opponent might place, now and in the last round.
struct Opposition {
  Move now;
  Move last;
};

/// Plays out moves in an arena. A rollout's margin is this player's lead at the horizon or, with banked
/// points, the sum of the leads after each round until then.
class Rollouts {
 public:
  /// Each rollout runs for `generations`.
  Rollouts(const PlayerView& view, const Arena& arena, int generations);
  Rollouts(const PlayerView& view, const Arena& arena) : Rollouts(view, arena, horizon(view)) {}

  /// Runs one rollout. The opposition is a rough guess: its pieces on live cells, or on `move`, are left out.
  int margin(const Move& move, const Opposition& opposition = {});
  /// Runs one rollout against each of the rival's moves, by the match's rules: pieces on the same cell
  /// cancel. On a small board, several rollouts take no longer than one.
  void margins(const Move& move, std::span<const Move> rival_moves, std::span<int> results);
  int used() const { return used_; }

 private:
  void reset();
  void place(int copy, Point cell, Seat seat);
  void run(int from, int to);
  int lead(int copy) const;
  void play_out(const Move& last, std::span<int> results);

  const PlayerView& view_;
  const Arena& arena_;
  int generations_;
  int hill_bonus_;
  int used_ = 0;
  // An arena too large for SmallBoards is played on one DenseBoard, which is copy 0.
  std::optional<cpu::SmallBoards> small_;
  std::optional<cpu::DenseBoard> start_;
  std::optional<cpu::DenseBoard> board_;
  cpu::Workers one_thread_{1};
};

}  // namespace petri::bots
