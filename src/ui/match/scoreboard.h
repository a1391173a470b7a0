#pragma once

#include "game/play/match_session.h"
#include "ui/kit/layout.h"

namespace petri::ui {

/// "1:05", rounded up, so that it reads "0:00" only when the time is up.
std::string clock_face(double seconds);

/// The strip over the board: each player's name, state, clock, live cells and pieces, the round, and the
/// lead.
void draw_scoreboard(const MatchSession& session, const Box& box);

}  // namespace petri::ui
