#include "ui/sandbox/sandbox_tab.h"

#include <numeric>

#include "base/text.h"
#include "formats/user_rules.h"
#include "game/match/record.h"
#include "ui/kit/popups.h"

namespace petri::ui {

std::string SandboxTab::title() const {
  if (!session_.ready()) return "";
  const std::string name = title_of(session_.status());
  return session_.status().unsaved ? (name.empty() ? "Untitled" : name) + " *" : name;
}

void SandboxTab::update() {
  session_.update();
  tables_.update();
  identify_.update();
  scripts_.update();
  follow_side_panel();
}

/// Closing a panel stops its search. A panel that another one has replaced searches on, since stopping could
/// lose hours of work, and comes back when that one is closed. So nothing searches while no panel is open.
void SandboxTab::follow_side_panel() {
  SidePanel& panel = session_.side_panel;
  if (panel == SidePanel::none) {
    if (last_side_panel_ == SidePanel::find) find_.stop();
    if (last_side_panel_ == SidePanel::search) search_.pause();
    if (find_.searching()) panel = SidePanel::find;
    if (search_.searching()) panel = SidePanel::search;
  }
  last_side_panel_ = panel;
}

bool SandboxTab::open_file(const std::filesystem::path& path) {
  if (is_search_result_file(path)) {
    search_.open(path);
  } else if (is_record_name(path)) {
    return false;
  } else {
    folded(path.extension().string()) == ".rule" ? tables_.open_file(path) : files_.open(path);
  }
  return true;
}

void SandboxTab::use_clipboard(const std::function<void(std::string)>& use_pattern) {
  const auto use = [=, this](std::string text) {
    is_rule_text(text) ? tables_.install(text) : use_pattern(std::move(text));
  };
  // The clipboard is read only after the earlier commands, because one of them may be the Copy.
  session_.worker().ask(command::Wait{}, [=, this] { session_.host.read_clipboard(use); });
}

std::vector<KeyHelp> SandboxTab::keys() const {
  std::vector<KeyHelp> help{{"C", "Next player or state", true},
                            {"Shift", "Add to the selection; straight lines", true}};
  for (const Action& action : session_.actions) {
    const bool editing = (action.places & (shown_in::edit_menu | shown_in::editing_help)) != 0;
    if (*action.keys != '\0') help.push_back({action.keys, action.label, editing});
  }
  return help;
}

void SandboxTab::draw_header(const Box& area) {
  if (!session_.ready()) return;
  for (const auto& [name, place] : {std::pair{"File", shown_in::file_menu},
                                    {"Edit", shown_in::edit_menu},
                                    {"View", shown_in::view_menu}}) {
    if (const Menu opened{{.label = name, .tone = Tone::quiet}}) draw_menu_items(session_.actions_in(place));
    beside(0);
  }
  scripts_.draw_menu();
  beside(0);

  const Actions actions = session_.actions_in(shown_in::top_bar);
  if (narrow()) {
    const bool open = std::ranges::any_of(actions, &Action::selected);
    const Button opener{.icon = icon::library, .label = "Panels", .tone = Tone::quiet, .selected = open};
    beside_right(button_width(opener));
    if (const Menu menu{opener}) draw_menu_items(actions);
    return;
  }
  std::vector<Button> buttons;
  for (const Action& action : actions)
    buttons.push_back({action.icon, action.label, action.tip, {}, Tone::quiet, action.selected});
  const auto width = [&] {
    return std::transform_reduce(buttons.begin(), buttons.end(), 0.0F, std::plus{},
                                 [](const Button& spec) { return button_width(spec) + 2; });
  };
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  if (cursor.x + width() > area.right()) {
    for (Button& spec : buttons) spec.icon = {};
  }
  // In the smallest window, the last and longest button has room only for its icon.
  if (const Action& last = actions.back(); cursor.x + width() > area.right())
    buttons.back() = {last.icon, {}, last.label, {}, Tone::quiet, last.selected};
  ImGui::SetCursorScreenPos({std::max(area.right() - width(), cursor.x), cursor.y});
  for (std::size_t index = 0; index < buttons.size(); ++index) {
    if (button(buttons[index])) actions[index].run();
    beside(2);
  }
}

void SandboxTab::draw(Box area) {
  draw_progress(area);
  if (!session_.ready()) return;
  const Status& status = session_.status();
  session_.host.set_title(title());
  if (session_.embedded) {
    draw_embedded_bar(session_, area);
    return board_.draw(area);
  }

  draw_run_bar(session_, area);
  timeline_.draw(area);
  draw_side_panel(area);
  if (status.comparison) draw_comparison_bar(session_, area);
  scripts_.draw(area);
  draw_tools_above(session_, area);
  board_.draw(area);
  draw_tool_bars(session_, area);
  draw_welcome(area);

  new_board_.draw();
  export_.draw();
  files_.draw();
  tables_.draw_dialogs();
  about_.draw();
  sharing_.draw();
  benchmark_.draw();
  prompts_.draw();
  placing_.draw_dialogs();
  palette_.draw();
  // Keys come last, so that a held pattern or a button that shares a key has taken it first.
  run_pressed(session_.actions, session_.settled());
}

void SandboxTab::draw_side_panel(Box& area) {
  if (session_.side_panel == SidePanel::none) return;
  const Status& status = session_.status();
  const float width = session_.side_panel == SidePanel::rule_table ? TableEditor::width
                      : session_.side_panel == SidePanel::search   ? SearchPanel::width
                                                                   : LibraryPanel::width;
  const Panel panel("side", cut_side_panel(area, width, false), left_side);
  if (session_.side_panel == SidePanel::rule_table) return tables_.draw();
  if (session_.side_panel == SidePanel::rules) return rules_.draw();
  if (session_.side_panel == SidePanel::free_play) return free_play_.draw();
  if (session_.side_panel == SidePanel::search) return search_.draw();
  if (session_.side_panel == SidePanel::find) return find_.draw();
  if (session_.side_panel == SidePanel::identify) return identify_.draw();
  LibraryOptions options{.rule = status.universe.rule, .player = session_.player(), .can_open = true};
  if (status.piece_limit) options.pieces = status.pieces_left[session_.player()];
  if (auto pattern = library_.draw(session_.toolbox.held, options)) session_.open(std::move(*pattern));
}

void SandboxTab::draw_welcome(const Box& board) {
  const Status& status = session_.status();
  if (status.unsaved || status.comparison || session_.toolbox.held ||
      session_.side_panel != SidePanel::none || !session_.selection().empty()) {
    session_.welcoming = false;
  }
  if (!session_.welcoming) return;
  const Card card("welcome", board, {0.5F, 0}, 0, 8);
  label(narrow() ? " Tap or drag to draw. Pinch to zoom and pan."
                 : "  Click or drag on the board to draw, and press Enter to run or pause.");
  beside(16);
  if (button({.icon = icon::bolt,
              .label = "Run 268 million cells",
              .tip = "A 16384 × 16384 soup at full speed",
              .tone = Tone::primary})) {
    session_.open_huge_soup();
  }
  beside(4);
  if (icon_button(icon::close, "Do not show this again")) {
    session_.welcoming = false;
    session_.host.settings().set_flag("sandbox.welcomed", true);
  }
}

/// Work that ends within a moment shows no progress bar, which would only flicker.
void SandboxTab::draw_progress(const Box& board) {
  constexpr double blink = 0.3;
  if (!session_.worker().settled() || !board_.shown()) redraw_in(0.1);
  auto progress = session_.worker().progress();
  const bool cancellable = progress.has_value();
  // A huge board is counted and drawn for a good while after the job that loads it.
  if (!board_.shown()) {
    if (!progress) progress = {"Loading", -1};
    progress->seconds = now();
  }
  progress_line_.note(progress && !progress->compiling ? progress->fraction : -1,
                      progress ? progress->seconds : 0);
  if (!progress || progress->seconds < blink) return;
  const Card card("progress", board, {0.5F, 0.45F}, 380);
  label(progress->label, Font::bold, 0, room() - 90);
  beside_right(80);
  if (button({.label = "Cancel", .keys = "Escape", .enabled = cancellable, .width = 80}))
    session_.worker().cancel();
  progress_line_.draw();
  if (progress->compiling)
    text("Compiling and tuning the GPU kernel. Next time this is quick.", Font::small, theme().muted);
  expose("Progress", progress->label);
}

}  // namespace petri::ui
