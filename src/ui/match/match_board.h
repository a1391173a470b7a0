#pragma once

#include "game/play/match_session.h"
#include "ui/library/library_panel.h"

namespace petri::ui {

/// Marks an area as covered.
void draw_stripes(ImDrawList& list, const Box& box, ImU32 colour);

/// Draws a match's board, and turns mouse input into the player's move.
class MatchBoard {
 public:
  /// `stage_seconds` is how long the session has been in its stage.
  void draw(MatchSession& session, const Box& box, bool forecast, double stage_seconds);
  /// For a puzzle: `turn` is null while its Life runs.
  void draw(const PlayerView& view, const std::shared_ptr<const Cells>& cells, Generation generation,
            HumanTurn* turn, const Box& box, bool forecast, const std::shared_ptr<const Cells>& solution,
            const Rect& focus);
  /// Resets the camera and drops the held pattern, since both would hint at the last player's secret move.
  void reset();

  HeldPattern& held() { return held_; }
  /// Why the held pattern cannot go where it is; empty if it can.
  const std::string& obstacle_message() const { return obstacle_message_; }

 private:
  void play_turn(HumanTurn& turn, const CanvasInput& input, bool forecast, Scene& scene);
  /// The camera fits `focus` at first, and whenever that changes.
  CanvasInput steer(const Universe& universe, const Box& box, const Rect& focus);
  void draw_hill(const MatchSettings& settings, bool captioned);
  void cover_other_half(const MatchSession& session, const PlayerView& view);

  Canvas canvas_{"match board"};
  Camera camera_;
  bool fitted_ = false;
  Rect focus_;
  HeldPattern held_;
  bool stroking_ = false;
  std::string obstacle_message_;
  std::shared_ptr<const Cells> one_cell_ = std::make_shared<Cells>(Cells{{0, 0}});
};

}  // namespace petri::ui
