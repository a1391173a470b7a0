#pragma once

#include "ui/sandbox/action.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// Gets a piece into its place and phase. The piece is the held pattern, or else the selection.
class Placing {
 public:
  explicit Placing(Session& session) : session_(session) {}

  /// Call on each frame while a pattern is held. Shows its bar, and stamps it on a click.
  void handle_held(const Canvas& canvas, const CanvasInput& input);
  /// The cell that the held pattern is on. It stays there while the cursor is on a panel.
  const std::optional<Point>& held_at() const { return held_at_; }
  /// Whether a pattern is held, or the selection has been nudged or advanced. Call it on each frame.
  bool under_way();

  /// Rewinding and advancing by one.
  Actions timing();
  Action advancing_by_many();
  /// All but that one.
  Actions actions();
  void draw_dialogs();

 private:
  Actions paste_modes();
  Action stamping_at_own_position();
  void draw_held_buttons();
  void advance(std::int64_t generations);
  void nudge(Point by);
  bool has_piece() const { return session_.toolbox.held || !session_.selection().empty(); }

  Session& session_;
  std::optional<Point> held_at_;
  std::int64_t wanted_age_ = 0;  // Of the held pattern, once the worker has caught up.
  bool adjusting_selection_ = false;
  bool asking_ = false;
  int outside_ = 0;
  std::string typed_generations_;
};

}  // namespace petri::ui
