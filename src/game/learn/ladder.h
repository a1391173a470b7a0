#pragma once

#include "game/match/record.h"
#include "system/settings.h"

namespace petri {

// A person's progress against the built-in players: the ladder, and the rating. The settings keep both.

/// The first rung that is not yet beaten, counted from 0; ladder.size() at the top.
std::size_t rungs_beaten(const Settings& settings);
/// A Duel against the ladder's computer player number `rung`, counted from 0.
MatchSetup ladder_match(std::size_t rung, const Settings& settings);
/// Opens the next rung if the record is a win on the ladder without hints or retries. Returns whether it did.
bool note_ladder_win(const Record& record, Settings& settings);

struct Rating {
  int points = 800;
  int matches = 0;
};

Rating own_rating(const Settings& settings);
/// Elo's update, for a score of 1 after a win, 0.5 after a draw and 0 after a loss.
Rating rating_after(Rating own, int rival, double score);
/// Changes the rating if the record is a finished Duel of a person against a rated player, without hints or
/// retries, that has not been counted before. Returns what happened, as in "Rating 812 (+12)" or "Not rated:
/// you took a hint."; empty for a kind of match that is never rated.
std::string rate_match(const Record& record, Settings& settings);

}  // namespace petri
