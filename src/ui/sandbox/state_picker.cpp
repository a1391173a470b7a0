#include "ui/sandbox/state_picker.h"

#include <fmt/format.h>

#include "ui/kit/drawing.h"
#include "ui/kit/popups.h"

namespace petri::ui {
namespace {

constexpr float picker_width = 312;

void draw_states(Session& session) {
  const Rule& rule = session.status().universe.rule;
  const int columns = rule.states() > 25 ? 16 : 8;
  const float side = (picker_width - 2 * panel_padding) / static_cast<float>(columns);
  State named = session.status().drawing_state;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  ImGui::BeginGroup();
  for (int number = 1; number < rule.states(); ++number) {
    const auto state = static_cast<State>(number);
    if ((number - 1) % columns != 0) beside(0);
    const Item item = interactive_item(fmt::format("State {}", number), side, side);
    fill_box(item.box.inset(2), packed(theme().palette.colour_of(state, rule)), 3);
    if (state == session.status().drawing_state || item.hovered)
      outline_box(item.box, item.hovered ? theme().muted : theme().text, 4);
    if (item.hovered) named = state;
    if (!item.clicked) continue;
    session.post(command::SetDrawingState{state});
    ImGui::CloseCurrentPopup();
  }
  ImGui::PopStyleVar();
  ImGui::EndGroup();
  text(fmt::format("State {}: {}", named, rule.look(named).name), Font::small, theme().muted);
}

}  // namespace

void draw_state_button(Session& session) {
  const Status& status = session.status();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  if (status.universe.rule.two_colours()) {
    if (icon_button(" ", "Switch the colour you draw in", "C")) session.next_drawing_state();
  } else if (const Menu menu{
                 {.icon = " ", .tip = "Choose the state you draw (C takes the next)", .tone = Tone::quiet},
                 picker_width}) {
    draw_states(session);
  } else if (pressed("C")) {
    session.next_drawing_state();
  }
  fill_box({corner.x + 8, corner.y + 8, 14, 14}, session.drawing_colour(), 3);
  expose_box("Drawing state", std::to_string(status.drawing_state), {}, false);
}

}  // namespace petri::ui
