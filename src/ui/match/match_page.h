#pragma once

#include <optional>

#include "ui/match/match_board.h"
#include "ui/match/match_layout.h"
#include "ui/match/result_panels.h"

namespace petri::ui {

/// A match in progress or just ended, on the screen.
class MatchPage {
 public:
  /// Throws InputError if a computer player is unknown.
  MatchPage(MatchStory story, MatchServices services, std::filesystem::path unfinished_file,
            LibraryPanel& library, Host& host);

  MatchSession& session() { return session_; }
  /// Returns what the user chose on the end screen.
  AfterMatch draw(const Box& area);

 private:
  void notice_stage();
  void draw_hand_over(const Box& box);
  void draw_message_board(const Box& box);
  void draw_turn_buttons(HumanTurn& turn, Box& bar);
  void draw_life_buttons(Box& bar);
  /// False for a moment after a stage begins, so that a double click does not also press the next button.
  bool settled() const;

  LibraryPanel& library_;
  Settings& settings_;
  MatchSession session_;
  MatchBoard board_;
  std::optional<std::pair<Stage, int>> moment_;  // The stage and the round when last drawn.
  double stage_began_ = 0;
  bool going_by_itself_;  // Two computer players need nobody to press Go.
};

}  // namespace petri::ui
