#pragma once

#include <functional>

#include "game/bots/search_context.h"
#include "game/match/player_view.h"

namespace petri::bots {

/// A board small enough to simulate thousands of times: the match's own, or a window on it.
struct Arena {
  Universe universe;
  Cells cells;
  Rect zone;
  Rect opposing_zone;
  int pieces = 0;  // The most to place.
  int opposing_pieces = 0;
  int rollouts = 0;

  /// Whether a piece may go on the cell.
  bool is_free(Point cell) const { return zone.contains(cell) && cells.get(cell) == dead_state; }
};

/// The rounds to come, this one included. A match without a limit is taken to have a few more.
int rounds_left(const PlayerView& view);

/// How many generations a rollout runs: to the end of the match, unless that is too far off to foresee.
int horizon(const PlayerView& view);
/// How many generations a rollout runs if it ends with this round.
int round_horizon(const PlayerView& view);

/// Pieces are spread over the rounds, since each round's search can correct for what the rival has done. The
/// first round, which claims ground, and the last, which the rival cannot answer, get double shares.
int pieces_to_spend(const PlayerView& view);

/// Shares `pieces` and `rollouts` between arenas, and joins the moves that `search` finds in them. On a
/// large board it searches the few busiest windows and one empty window, whose move it repeats in quiet
/// windows.
Move search_arenas(const PlayerView& view, int pieces, int rollouts, SearchContext& context,
                   const std::function<Move(const Arena&)>& search);

}  // namespace petri::bots
