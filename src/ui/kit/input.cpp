#include "ui/kit/input.h"

#include "ui/kit/kit_state.h"

namespace petri::ui {

bool pressed(std::string_view keys) {
  if (ImGui::GetIO().WantTextInput) return false;
  if (keys == "Escape" && kit().menu_open()) return false;
  return kit().take_shortcut(keys);
}

bool pressed_while_typing(std::string_view keys) {
  return kit().take_shortcut(keys);
}

void redraw_in(double seconds) {
  kit().next_frame = std::min(kit().next_frame, now() + seconds);
}

double now() {
  return kit().now;
}

bool reduced_motion() {
  return !kit().look.animate;
}

}  // namespace petri::ui
