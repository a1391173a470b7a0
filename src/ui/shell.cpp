#include "ui/shell.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/remote/move_text.h"
#include "ui/kit/kit_state.h"
#include "ui/match/match_screen.h"
#include "ui/sandbox/census_rows.h"
#include "ui/sandbox/sandbox_screen.h"

namespace petri::ui {
namespace {

void draw_logo() {
  constexpr float side = 7;
  const Box box = passive_item(3 * side, control_height);
  for (const auto& [x, y] : logo_cells) {
    fill_box(
        {box.x + static_cast<float>(x) * side, box.y + 5 + static_cast<float>(y) * side, side - 1, side - 1},
        theme().accent, 1.5F);
  }
  beside();
  label("Petri", Font::heading);
}

}  // namespace

Shell::Shell(Host& host, const WindowRequest& request)
    : host_(host),
      preferences_(host),
      help_(host),
      library_(host, request.options.max_memory),
      embedded_(request.embedded) {
  screens_.push_back(make_sandbox_screen(host, library_, request));
  screens_.push_back(make_match_screen(host, library_, request));
  if (request.invitation || !request.record.empty()) {
    screens_[0]->set_shown(false);
    shown_ = 1;
  }
  screens_[shown_]->set_shown(true);
}

void Shell::update() {
  if (auto notice = host_.settings().take_notice()) toast(std::move(*notice), Notice::warning);
  for (const auto& screen : screens_) reporting_errors([&] { screen->update(); });
}

void Shell::show(int index) {
  if (index == shown_) return;
  screens_[shown_]->set_shown(false);
  shown_ = index;
  screens_[shown_]->set_shown(true);
  redraw_in();
}

void Shell::draw(Box area) {
  if (!embedded_) reporting_errors([&] { draw_top_bar(area); });
  reporting_errors([&] { screens_[shown_]->draw(area); });
  help_.draw(*screens_[shown_]);
  // These work over dialogs and text fields too.
  if (kit().input.shortcut == "F11") host_.toggle_full_screen();
  if (kit().input.shortcut == "Ctrl+Q") host_.close();
  preferences_.listen();
}

void Shell::draw_top_bar(Box& whole) {
  constexpr float own_buttons = 3 * control_height + 4;
  const Box area = whole.cut_top(bar_height);
  if (narrow()) {
    const Panel panel("screen bar", whole.cut_top(control_height + 8), bottom_side, 6);
    draw_screen_header(area.right() - 6);
  }
  const Panel panel("top bar", area, narrow() ? no_side : bottom_side);
  draw_logo();
  beside(narrow() ? item_gap : 16);
  if (int choice = shown_;
      segmented("Screen", choice,
                {{.label = "Sandbox", .tip = "Draw, run and study patterns"},
                 {.label = "Match", .tip = "Play Life against a friend or the computer"}})) {
    show(choice);
  }
  const ImVec2 own_corner{area.right() - panel_padding - own_buttons, last_item_box().y};
  if (!narrow()) {
    divider();
    draw_screen_header(own_corner.x - item_gap);
  }
  ImGui::SetCursorScreenPos(own_corner);
  preferences_.draw();
  beside(2);
  if (icon_button(icon::help, "Help", "F1")) help_.show();
}

void Shell::draw_screen_header(float right) {
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  ImGui::PushID(shown_);
  reporting_errors(
      [&] { screens_[shown_]->draw_header({cursor.x, cursor.y, right - cursor.x, control_height}); });
  ImGui::PopID();
}

void Shell::open_file(const std::filesystem::path& path) {
  if (embedded_) return;
  reporting_errors([&] {
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return library_.add(path);
    // The match screen would take a search's result for a match record.
    if (is_search_result_file(path)) show(0);
    // The sandbox would take a saved message with a move in it for a pattern.
    if (remote::is_move_text_file(path)) show(1);
    const auto count = static_cast<int>(screens_.size());
    for (int step = 0; step < count; ++step) {
      const int index = (shown_ + step) % count;
      if (screens_[index]->open_file(path)) return show(index);
    }
    toast(fmt::format("{} is neither a pattern nor a match.", in_quotes(path.filename().string())),
          Notice::error);
  });
}

bool Shell::may_close() {
  help_.hide();
  for (int index = 0; index < std::ssize(screens_); ++index) {
    if (screens_[index]->may_close()) continue;
    show(index);
    return false;
  }
  return true;
}

}  // namespace petri::ui
