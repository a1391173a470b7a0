#include "ui/sandbox/editing.h"

#include <fmt/format.h>

#include <cmath>

#include "formats/pattern_file.h"
#include "life/build_tree.h"
#include "life/history_rule.h"
#include "life/life_like.h"
#include "life/text.h"
#include "sandbox/shapes.h"
#include "ui/kit/icons.h"
#include "ui/kit/popups.h"
#include "ui/kit/widgets.h"
#include "ui/sandbox/forms.h"
#include "ui/sandbox/state_picker.h"

namespace petri::ui {
namespace {

/// As in Golly, an empty board takes on the rule of what is pasted.
void offer_rule(Sandbox& box, Rule rule, const Task& task) {
  const Universe universe = box.timeline().engine().universe();
  if (!rule.two_colours()) rule = with_colouring(rule, colouring_of(universe.rule));
  // Text that names no rule reads as Life, which is no reason to leave another rule.
  if (rule == universe.rule || rule == base_rule(universe.rule) ||
      rule == life_rule(colouring_of(universe.rule)))
    return;
  if (box.timeline().engine().census().total() == 0) {
    box.set_universe({rule, universe.board}, task);
    box.notify(Notice::info, fmt::format("The rule is now {}.", to_string(rule)));
  } else {
    box.notify(Notice::warning, fmt::format("That pattern is meant for {}; this board runs {}.",
                                            to_string(rule), to_string(universe.rule)));
  }
}

}  // namespace

Actions Editing::history() {
  const Status& status = session_.status();
  const auto named = [](const std::string& verb, const std::string& what) {
    return what.empty() ? verb : verb + " " + what;
  };
  return {{icon::undo, named("Undo", status.undo_label), "Ctrl+Z", [this] { session_.post(command::Undo{}); },
           !status.undo_label.empty()},
          {icon::redo, named("Redo", status.redo_label), "Ctrl+Shift+Z",
           [this] { session_.post(command::Redo{}); }, !status.redo_label.empty()}};
}

Actions Editing::selection() {
  const bool some = !session_.selection().empty();
  const auto posting = [this](auto order) { return [this, order] { session_.post(order); }; };
  const auto turn = [&](Turn way) { return posting(command::TurnSelection{way}); };
  return {{icon::cut, "Cut", "Ctrl+X", [this] { copy(true); }, some},
          {icon::copy, "Copy", "Ctrl+C", [this] { copy(false); }, some},
          {icon::paste, "Paste", "Ctrl+V", [this] { paste(); }},
          {},
          {icon::rotate_left, "Rotate left", "<", turn(Turn::anticlockwise), some},
          {icon::rotate_right, "Rotate right", ">", turn(Turn::clockwise), some},
          {icon::flip_x, "Flip left to right", "X", turn(Turn::flip_x), some},
          {icon::flip_y, "Flip top to bottom", "Y", turn(Turn::flip_y), some},
          {},
          {icon::trash, "Clear inside", "Delete", posting(command::ClearInside{}), some},
          {icon::crop, "Clear outside", "Shift+Delete", posting(command::ClearOutside{}), some},
          {icon::random, "Fill at random…", "Ctrl+5", [this] { filling_ = true; }, some},
          {icon::star, "Save to library…", "", [this] { naming_ = true; }, some}};
}

Actions Editing::menu() {
  const bool some = !session_.selection().empty();
  Actions actions = history();
  actions.push_back({});
  actions.push_back({icon::select, "Select all", "Ctrl+A", [this] {
                       session_.toolbox.tool = Tool::select;
                       session_.post(command::SelectAll{});
                     }});
  actions.push_back(
      {icon::shrink, "Shrink selection", "S", [this] { session_.post(command::ShrinkSelection{}); }, some});
  actions.push_back({icon::close, "Deselect", "Escape", [this] { session_.select({}); }, some});
  std::ranges::move(selection(), std::back_inserter(actions));
  actions.push_back({});
  actions.push_back(placing_.advancing_by_many());
  std::ranges::copy(identifying_, std::back_inserter(actions));
  return actions;
}

Actions Editing::tools() {
  const auto tool = [this](const char* glyph, const char* name, const char* keys, Tool which) {
    const auto take = [this, which] {
      session_.toolbox.tool = which;
      session_.toolbox.held.release();
    };
    return Action{glyph, name, keys, take, true, session_.toolbox.tool == which && !session_.toolbox.held};
  };
  return {tool(icon::pencil, "Draw", "F2", Tool::draw),
          tool(icon::eraser, "Erase", "F3", Tool::erase),
          tool(icon::line, "Draw lines", "F6", Tool::line),
          tool(icon::flood, "Flood fill", "F8", Tool::flood),
          tool(icon::select, "Select and move", "F4", Tool::select),
          tool(icon::lasso, "Lasso, or click an object", "F7", Tool::lasso),
          tool(icon::ruler, "Measure an offset", "F9", Tool::measure),
          tool(icon::hand, "Pan", "F5", Tool::pan)};
}

Actions Editing::symmetries() {
  using enum sandbox::Mirroring;
  Actions actions;
  for (const auto& [kind, name] : {std::pair{none, "No symmetry"},
                                   {left_right, "Symmetry: left and right"},
                                   {top_bottom, "Symmetry: top and bottom"},
                                   {both_ways, "Symmetry: both ways"},
                                   {half_turn, "Symmetry: half turn"},
                                   {quarter_turn, "Symmetry: quarter turn"},
                                   {eight_ways, "Symmetry: eight ways"}}) {
    const auto choose = [this, chosen = kind] {
      const Point middle = session_.camera.centre().cell;
      const Rect about =
          session_.selection().empty() ? Rect::between(middle, middle) : session_.selection().box;
      session_.post(
          command::SetMirror{sandbox::Mirror::about(about, chosen, session_.status().universe.rule)});
    };
    actions.push_back({"", name, "", choose, true, session_.status().mirror.kind == kind});
  }
  return actions;
}

void Editing::draw_brush_menu() {
  int& brush = session_.toolbox.brush;
  const bool special = brush > 1 || session_.status().mirror.kind != sandbox::Mirroring::none;
  const Menu menu(
      {.icon = icon::brush, .tip = "Brush size and symmetry", .tone = Tone::quiet, .selected = special});
  if (!menu) return;
  for (const int size : {1, 2, 3, 5, 9, 17, 33, sandbox::largest_brush}) {
    const std::string words = size == 1 ? "1 cell" : fmt::format("{} cells wide", size);
    if (menu_item({.label = words, .selected = brush == size})) brush = size;
  }
  menu_separator();
  draw_menu_items(symmetries());
}

void Editing::draw_tool_rail(const Box& board) {
  const Card card("tools", board, {0, 0}, 0, 4);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {2, 0});
  for (const Action& tool : tools()) draw_icon(tool);
  ImGui::PopStyleVar();
  draw_brush_menu();
  if (session_.status().universe.rule.states() > 2) draw_state_button(session_);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {2, 2});
  for (const Action& step : history()) draw_icon(step);
  ImGui::PopStyleVar();
}

void Editing::draw_cards(const Box& board) {
  draw_tool_rail(board);
  const Rect& area = session_.selection().box;
  if (area.empty() || session_.toolbox.held) return;
  const Card card("selection", board, {0.5F, 0}, 0, 4);
  label(fmt::format("  {} × {}", with_commas(area.width), with_commas(area.height)), Font::small,
        theme().muted);
  expose("Selection", fmt::format("{},{} {}x{}", area.x, area.y, area.width, area.height));
  divider();
  draw_icon_row(placing_.timing());
  divider();
  draw_icon_row(selection());
  beside(2);
  draw_icon(identifying_.front());
}

void Editing::draw_dialogs() {
  if (Dialog dialog{"Fill at random", filling_, 380}) {
    density_row(density_);
    hint_line(session_.status().mirror.kind == sandbox::Mirroring::none
                  ? "For a symmetric fill, choose a symmetry under the brush."
                  : "It has the symmetry that is chosen under the brush.",
              false);
    if (confirmed(dialog, filling_, "Fill")) session_.post(command::FillAtRandom{density_, fresh_seed()});
  }
  if (Dialog dialog{"Save to library", naming_, 380}) {
    form_row("Name", 60);
    text_field("Name", name_, {.hint = "My pattern", .focus = dialog.appearing()});
    if (confirmed(dialog, naming_, "Save", !folded(name_).empty())) keep_in_library();
  }
}

void Editing::copy(bool cutting) {
  session_.worker().ask(
      "Copying",
      [cutting](Sandbox& box, const Task& task) {
        return cutting ? box.editor().cut(task) : box.editor().copy();
      },
      [this](std::string text) { session_.host.set_clipboard(std::move(text)); });
}

/// The clipboard is read after the jobs ahead of it, one of which may be the copy.
void Editing::paste() {
  const auto hold = [this](std::string pasted) {
    session_.worker().ask(
        "Pasting",
        [text = std::move(pasted)](Sandbox& box, const Task& task) {
          if (folded(text).empty())
            throw InputError("the clipboard has no text; copy a pattern or an apgcode first");
          OpenedPattern opened = read_pattern(text, {.max_bytes = sandbox::largest_selection}, task);
          for (std::string& notice : opened.notices) box.notify(Notice::warning, std::move(notice));
          Pattern pattern = std::move(opened.pattern);
          pattern.content = cells_of(pattern.content, Rect::everything(), sandbox::largest_selection);
          if (std::get<Cells>(pattern.content).empty())
            throw InputError("the pattern on the clipboard has no live cells");
          offer_rule(box, pattern.universe.rule, task);
          if (pattern.universe.rule.as<HistoryRule>()) {
            ContentSource marked(pattern.content);
            const auto fitted =
                std::bind_front(state_under, box.timeline().engine().universe().rule, pattern.universe.rule);
            pattern.content = mapped(marked, fitted, sandbox::largest_selection);
          }
          return pattern;
        },
        [this](const Pattern& pattern) {
          const std::string& name = pattern.description.name;
          session_.toolbox.held.hold(name.empty() ? "Clipboard" : name, std::get<Cells>(pattern.content));
        });
  };
  session_.worker().ask(
      "Pasting", [](Sandbox&, const Task&) { return true; },
      [=, this](bool) { session_.host.read_clipboard(hold); });
}

void Editing::keep_in_library() {
  session_.worker().ask(
      "Saving",
      [name = std::exchange(name_, "")](Sandbox& box, const Task&) {
        Cells cells = box.editor().selected();
        if (cells.empty()) throw InputError("the selection has no live cells to save");
        return Pattern{{box.timeline().engine().universe().rule, {}}, 0, std::move(cells), {name}};
      },
      [this](const Pattern& pattern) {
        library_.save(pattern);
        session_.side_panel = SidePanel::library;
        toast(fmt::format("Saved {} to your library.", in_quotes(pattern.description.name)), Notice::success);
      });
}

}  // namespace petri::ui
