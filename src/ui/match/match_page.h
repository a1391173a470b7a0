#pragma once

#include <optional>

#include "ui/match/invitation_card.h"
#include "ui/match/match_board.h"
#include "ui/match/match_layout.h"
#include "ui/match/result_panels.h"
#include "ui/match/turn_panel.h"

namespace petri::ui {

/// A match in progress or just ended, on the screen.
class MatchPage {
 public:
  /// Throws InputError if a computer player is unknown.
  MatchPage(MatchStart start, MatchServices services, std::filesystem::path unfinished_file,
            LibraryPanel& library, Host& host);

  MatchSession& session() { return session_; }
  Debrief& debrief() { return debrief_; }
  /// The round that MatchRequest::retry goes back to.
  int round_to_retry() const { return round_to_retry_; }
  /// Returns what the user chose that the page cannot do itself.
  MatchRequest draw(const Box& area);

 private:
  void track_stage();
  bool forecasting() const;
  void draw_turn_panel(HumanTurn& turn);
  void draw_hand_over(const Box& box);
  void draw_message_board(const Box& box);
  void draw_turn_buttons(HumanTurn& turn, Box& bar);
  void draw_life_buttons(Box& bar);
  /// False for a moment after a stage begins, so that a double click does not also press the next button.
  bool past_double_click() const;

  LibraryPanel& library_;
  Host& host_;
  Settings& settings_;
  MatchSession session_;
  Debrief debrief_{session_, host_};
  MatchBoard board_;
  InvitationCard invitation_;
  std::optional<std::pair<Stage, int>> moment_;  // The stage and the round when last drawn.
  double stage_began_ = 0;
  SuggestionTiles suggestions_;
  bool browsing_ = false;  // The whole library is shown in place of the suggestions.
  int round_to_retry_ = 0;
};

}  // namespace petri::ui
