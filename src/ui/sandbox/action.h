#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace petri::ui {

/// Something the user can do. Menus, buttons, keys and Help are all made from these.
struct Action {
  const char* icon = "";
  std::string label;  // Empty for a line between groups.
  const char* keys = "";
  std::function<void()> run;
  bool enabled = true;
  bool selected = false;
};
using Actions = std::vector<Action>;

Actions joined(std::initializer_list<Actions> groups);

void draw_menu_items(std::span<const Action> actions);
/// As icon buttons in a row.
void draw_icon_row(std::span<const Action> actions);
void draw_icon(const Action& action);
/// While the status is out of date, keys work even for actions that look disabled.
void run_pressed(std::span<const Action> actions, bool up_to_date);

}  // namespace petri::ui
