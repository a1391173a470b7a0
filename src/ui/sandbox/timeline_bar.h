#pragma once

#include "ui/sandbox/action.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// Time travel, by button, slider or population chart, with the choice of engine at its end.
class TimelineBar {
 public:
  explicit TimelineBar(Session& session) : session_(session) {}

  /// Cuts its bar and the chart off the bottom of `area`.
  void draw(Box& area);
  void draw_dialogs();
  Actions actions();
  Actions engines();

 private:
  void draw_timeline();
  void draw_engine_menu();
  void draw_chart();
  void scrub_to(Generation generation);

  Session& session_;
  std::optional<double> scrub_;  // Where the hand has the timeline, from 0 to 1.
  std::optional<Generation> scrubbed_to_;
  bool asking_generation_ = false;
  std::string generation_;
};

}  // namespace petri::ui
