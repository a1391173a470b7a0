#pragma once

#include "game/match/player.h"
#include "game/match/record.h"

namespace petri {

/// How a round goes after one choice of move.
struct Variation {
  struct Frame {
    int generation = 0;  // Counted from the start of the round.
    std::shared_ptr<const Cells> cells;
    Score points{};
  };

  Move move;
  Reveal reveal;              // Of this move and the move that the rival really played.
  std::vector<Frame> frames;  // From the reveal to the end of the round. A long round leaves some out.
};

/// The turn in which another move would have gained a player most.
struct BetterMove {
  Seat seat = Seat::first;
  int round = 0;
  Variation played;
  Variation better;
};

/// Makes the built-in player of that name.
using MakeAdviser = std::function<std::unique_ptr<Player>(const std::string& name)>;

/// Whether the match is small enough for find_better_move() to play it again several times.
bool can_review(const Record& record);
/// Nothing if the advisers find no move that gains on any of the seat's. `engine` is of the match's universe.
/// Throws Cancelled.
std::optional<BetterMove> find_better_move(const Record& record, Seat seat, Engine& engine,
                                           const MakeAdviser& make_adviser, const Task& task = {});

/// What the move would have changed, as one sentence.
std::string tell_better_move(const BetterMove& found, const MatchSetup& setup);
/// The match at the start of that round, marked as a retry, with the better move as the turn's draft if its
/// player is the first to move.
Record retry_with(const BetterMove& found, const Record& record);

}  // namespace petri
