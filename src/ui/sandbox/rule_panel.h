#pragma once

#include "life/generations.h"
#include "life/life_like.h"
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
  /// Each draws the controls of one family, and returns the rule as they leave it.
  Rule edited(LifeLike rule);
  Rule edited(Generations rule);
  int edited_states(int states);
  void show(const Universe& universe);
  void apply(const Universe& universe);

  Session& session_;
  Universe shown_;  // Ahead of the status while the worker catches up.
  std::string text_;
  std::string states_;
  std::string problem_;
  std::string_view family_;  // Whose presets are listed.
};

}  // namespace petri::ui
