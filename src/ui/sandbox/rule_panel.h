#pragma once

#include "ui/sandbox/session.h"

namespace petri::ui {

/// The rule as text, as tick boxes and as presets. A change applies to the board at once.
class RulePanel {
 public:
  explicit RulePanel(Session& session) : session_(session) {}

  void draw();

 private:
  void draw_text();
  void draw_presets();
  void apply(const Universe& universe);

  Session& session_;
  Universe shown_;  // Ahead of the status while the worker catches up.
  std::string text_;
  std::string problem_;
};

}  // namespace petri::ui
