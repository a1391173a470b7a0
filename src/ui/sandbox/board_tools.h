#pragma once

#include "ui/kit/canvas.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// Turns the left button's strokes on the board into edits, and previews those still under the hand.
class BoardTools {
 public:
  explicit BoardTools(Session& session) : session_(session) {}

  void handle(const Canvas& canvas, const CanvasInput& input);
  /// What goes over the board, for the cell under the cursor.
  std::vector<Overlay> overlays(const std::optional<Point>& hovered) const;
  void decorate(Canvas& canvas, const std::optional<Point>& hovered) const;

 private:
  enum class Drag { none, line, select, move };

  void handle_held(const Canvas& canvas, const CanvasInput& input);
  void draw(const StrokeEvent& event);
  void draw_line(const StrokeEvent& event, bool straight);
  void select(const StrokeEvent& event);
  void lift_selection();
  Point move_offset() const;

  Session& session_;
  std::uint64_t gesture_ = 0;
  Drag drag_ = Drag::none;
  Point from_;
  Point to_;
  bool travelled_ = false;
  std::shared_ptr<const Cells> preview_;  // The line, or the cells being moved.
};

}  // namespace petri::ui
