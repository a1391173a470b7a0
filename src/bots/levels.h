#pragma once

#include "bots/thought.h"
#include "game/player_view.h"

namespace petri::bots {

/// Drops affordable library patterns at random legal places.
Move easy_move(const PlayerView& view, Thought& thought);

/// Simulates library patterns at random places, and takes the best.
Move medium_move(const PlayerView& view, Thought& thought, int rollouts);

/// Searches cell by cell against sampled opposing moves.
Move hard_move(const PlayerView& view, Thought& thought, int effort);
/// The same with a given number of pieces.
Move searched_move(const PlayerView& view, Thought& thought, int effort, int pieces);

}  // namespace petri::bots
