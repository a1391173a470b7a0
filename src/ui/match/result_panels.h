#pragma once

#include "ui/match/debrief.h"

namespace petri::ui {

enum class MatchRequest {
  nothing,
  rematch,
  new_match,
  save,
  retry,
  retry_reviewed,
  save_moves,
  open,
  copy_move,
  paste_move
};

inline constexpr float pace_menu_width = 96;

// These three functions draw into the current Panel.
void draw_messages(const MatchSession& session);
/// The populations so far and every message, newest first.
void draw_match_so_far(const MatchSession& session);
/// The winner, the reason, the score and what to do next.
MatchRequest draw_result(MatchSession& session, Debrief& debrief, int& round_to_retry);

/// The chart of the whole match, which scrubs the replay, and the replay's buttons.
void draw_replay(MatchSession& session, const Box& box);
/// Chooses how long each generation stays on screen.
void draw_pace_menu(MatchSession& session);

}  // namespace petri::ui
