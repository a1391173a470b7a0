#pragma once

#include "ui/sandbox/command.h"
#include "ui/sandbox/session.h"

namespace petri::ui::workbench {

/// The bottom bar: running, speed and the figures.
class Transport {
 public:
  explicit Transport(Session& session) : session_(session) {}

  /// Cuts its bar off the bottom of `area`.
  void draw(Box& area);
  /// Those that have keys but no button of their own.
  Commands commands();

 private:
  void draw_buttons();
  void draw_speed();
  void draw_step_size();
  void draw_figures();
  void change_speed(int notches);

  Session& session_;
};

}  // namespace petri::ui::workbench
