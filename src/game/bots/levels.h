#pragma once

#include "game/bots/search_context.h"
#include "game/match/player_view.h"

namespace petri::bots {

/// Drops affordable library patterns at random legal places. It runs no rollouts, and so ignores the effort.
Move easy_move(const PlayerView& view, SearchContext& context, int effort);

/// Simulates library patterns at random places, and takes the best.
Move medium_move(const PlayerView& view, SearchContext& context, int rollouts);

/// Searches cell by cell against sampled opposing moves.
Move hard_move(const PlayerView& view, SearchContext& context, int effort);
/// The same search, for a move of at most `pieces`.
Move hard_move_with(int pieces, const PlayerView& view, SearchContext& context, int effort);

/// Works out the moves that the rival might choose, and searches for the best reply to them. In a game that
/// does not suit that search, it plays as hard_move() does with a tenth of the effort.
Move expert_move(const PlayerView& view, SearchContext& context, int effort);

// The baselines test a game's balance.

/// Searches as expert_move() does, but assumes that the rival passes.
Move loner_move(const PlayerView& view, SearchContext& context, int effort);
/// Plays as a person who only reads the forecast: points at some cells for each piece, and keeps the best.
Move hoverer_move(const PlayerView& view, SearchContext& context, int cells_per_piece);
/// Drops shapes that grow well on the hill, whatever is there.
Move camper_move(const PlayerView& view, SearchContext& context, int effort);
/// These two search as hard_move() does, but spend every piece in the first round, or in the last.
Move rusher_move(const PlayerView& view, SearchContext& context, int effort);
Move hoarder_move(const PlayerView& view, SearchContext& context, int effort);

}  // namespace petri::bots
