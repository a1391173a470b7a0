#pragma once

#include "ui/sandbox/session.h"

namespace petri::ui {

/// Moves, advances and stamps the piece, which is the held pattern or else the selection.
class Placing {
 public:
  explicit Placing(Session& session) : session_(session) {}

  /// Call on each frame while a pattern is held. Shows its bar, and stamps it on a click.
  void handle_held(const Canvas& canvas, const CanvasInput& input);
  /// The cell that the held pattern is on. It stays there while the cursor is on a panel.
  const std::optional<Point>& held_at() const { return held_at_; }
  /// Whether a pattern is held, or the selection has been nudged or advanced. Call it on each frame.
  bool under_way();

  /// Makes the pattern in the clipboard's text the held pattern.
  void paste(std::string text);
  void advance(std::int64_t generations);
  void advance_outside(std::int64_t generations);
  void nudge(Point by);
  /// Stamps the held pattern at the coordinates that its file gave it.
  void stamp_at_own_position();
  void draw_dialogs();

  bool asking_generations = false;  // Opens the dialog that advances by any number of generations.

 private:
  std::int64_t keeping_step(std::int64_t generations) const;
  void draw_held_buttons();

  Session& session_;
  std::optional<Point> held_at_;
  std::int64_t wanted_age_ = 0;  // The held pattern's age once the worker has caught up.
  bool adjusting_selection_ = false;
  bool outside_ = false;
  std::string typed_generations_;
};

}  // namespace petri::ui
