#pragma once

// The parts of a match's page that only a match played apart has, other than the invitation.

#include "ui/match/result_panels.h"

namespace petri::ui {

/// Once a remote rival's time has run out, a card at the top of the board that offers the win.
void draw_claim(MatchSession& session, const Box& board);

/// For the result's panel: the rematch of a match over the network, or the last move of a match by file.
MatchRequest draw_apart_ending(MatchSession& session);

}  // namespace petri::ui
