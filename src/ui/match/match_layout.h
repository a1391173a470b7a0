#pragma once

#include "ui/library/library_panel.h"

namespace petri::ui {

/// Where the parts of a match go. The set-up screen needs it too, to fit a board to the window.
struct MatchLayout {
  static constexpr float board_margin = 10;
  /// In a narrow window, the stage's buttons have a row of this height under the message board.
  static constexpr float button_row_height = 56;

  Box bar;  // The message board and the stage's buttons; once the match is over, the replay.
  Box side;
  Box scoreboard;
  Box board;

  /// A narrow window's side panel shrinks, to a row or two, so that the board, whose shape is
  /// `height_per_width`, can be as wide as the window.
  explicit MatchLayout(Box area, bool over = false, float height_per_width = 0) {
    if (narrow()) {
      bar = area.cut_bottom(over ? 128 : 62 + button_row_height);
      scoreboard = area.cut_top(78);
      constexpr float lowest_side = 112;
      Box usual_board = area;
      const float usual_side = cut_side_panel(usual_board, LibraryPanel::width, true).height;
      const float spare = std::floor(area.height - area.width * height_per_width);
      side = area.cut_bottom(std::min(usual_side, std::max(spare, lowest_side)));
    } else {
      if (!over) bar = area.cut_bottom(76);
      side = area.cut_left(LibraryPanel::width);
      if (over) bar = area.cut_bottom(176);
      scoreboard = area.cut_top(60);
    }
    board = area;
  }
};

}  // namespace petri::ui
