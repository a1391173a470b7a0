#pragma once

#include "ui/sandbox/action.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// The bottom bar: running, speed and the figures.
class RunBar {
 public:
  explicit RunBar(Session& session) : session_(session) {}

  /// Cuts its bar off the bottom of `area`.
  void draw(Box& area);
  Actions actions();

 private:
  void draw_buttons();
  void draw_speed();
  void draw_step_size();
  void draw_figures();
  void reset_board();
  void change_speed(int notches);

  Session& session_;
};

}  // namespace petri::ui
