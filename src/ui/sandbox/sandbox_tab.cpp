#include "ui/sandbox/sandbox_tab.h"

#include <numeric>

#include "ui/kit/popups.h"
#include "ui/sandbox/comparison_bar.h"

namespace petri::ui {

std::string SandboxTab::title() const {
  if (!session_.ready()) return "";
  const std::string name = title_of(session_.status());
  return session_.status().unsaved ? (name.empty() ? "Untitled" : name) + " *" : name;
}

void SandboxTab::update() {
  session_.update();
  identify_.update();
}

Actions SandboxTab::view_menu() {
  const auto toggled = [](const char* glyph, const char* name, const char* keys, bool& value) {
    return Action{glyph, name, keys, [&value] { value = !value; }, true, value};
  };
  const Board board = session_.status().universe.board;
  ViewOptions& view_options = session_.toolbox.view_options;
  return {{icon::fit, "Fit the pattern", "F", [this] { session_.fit(); }},
          {icon::square, "Fit the whole board", "B",
           [this, board] { session_.camera.fit(board.area(), Camera::Motion::glide); }, board.bounded()},
          {icon::zoom_in, "Look at a place…", "Ctrl+L", [this] { board_.ask_for_place(); }},
          toggled(icon::follow, "Follow the pattern", "T", session_.following),
          {},
          toggled(icon::clock, "Colour by age", "A", view_options.age),
          toggled(icon::magic, "Fading trails", "R", view_options.trails),
          toggled(icon::map, "Minimap", "M", view_options.minimap),
          toggled(icon::chart, "Population chart", "P", view_options.chart),
          {},
          toggled(icon::eye, "Look ahead while placing", "", view_options.look_ahead),
          toggled(icon::line, "Ships' lanes while placing", "", view_options.lanes),
          {},
          {icon::search, "Find anything…", "Ctrl+K", [this] { palette_.show(); }}};
}

Actions SandboxTab::panels() {
  const auto opener = [this](const char* glyph, const char* name, SidePanel panel) {
    const bool open = session_.side_panel == panel;
    return Action{glyph, name, "", [=, this] { session_.side_panel = open ? SidePanel::none : panel; },
                  true,  open};
  };
  const bool comparing = session_.status().comparison.has_value();
  return {opener(icon::library, "Library", SidePanel::library),
          opener(icon::sliders, "Rules", SidePanel::rules),
          opener(icon::search, "Search", SidePanel::search),
          opener(icon::users, "Free play", SidePanel::free_play),
          {icon::compare, "Compare with CPU", "",
           [=, this] { session_.post(command::Compare{comparing ? nullptr : &default_judge()}); }, true,
           comparing}};
}

Actions SandboxTab::editing_actions() {
  return joined({editing_.tools(), editing_.menu(), placing_.actions(), editing_.symmetries()});
}

Actions SandboxTab::other_actions(const Actions& tabs) {
  return joined({run_bar_.actions(), timeline_.actions(), view_menu(), file_menu_.menu(), tabs, panels(),
                 timeline_.engines()});
}

std::vector<KeyHelp> SandboxTab::keys(const Actions& tabs) {
  std::vector<KeyHelp> help{{"C", "Next player or state", true},
                            {"Shift", "Add to the selection; straight lines", true}};
  if (!session_.ready()) return help;
  for (const bool editing : {false, true}) {
    for (const Action& action : editing ? editing_actions() : other_actions(tabs)) {
      if (*action.keys != '\0') help.push_back({action.keys, action.label, editing});
    }
  }
  return help;
}

void SandboxTab::draw_header(const Box& area, const Actions& tabs) {
  if (!session_.ready()) return;
  const auto menu = [](const char* name, const auto& actions) {
    if (const Menu opened{{.label = name, .tone = Tone::quiet}}) draw_menu_items(actions());
    beside(0);
  };
  menu("File", [&] { return joined({{tabs[0], tabs[1], {}}, file_menu_.menu()}); });
  menu("Edit", [this] { return editing_.menu(); });
  menu("View", [this] { return view_menu(); });

  constexpr std::array tips{"Patterns to drag onto the board", "Who lives and who dies",
                            "Count what random soups leave", "Two colours and a scoreboard",
                            "Run a CPU engine alongside and compare the cells"};
  const Actions actions = panels();
  std::vector<Button> buttons;
  for (const Action& action : actions)
    buttons.push_back({.icon = action.icon,
                       .label = action.label,
                       .tip = tips.at(buttons.size()),
                       .tone = Tone::quiet,
                       .selected = action.selected});
  const auto width = [&] {
    return std::transform_reduce(buttons.begin(), buttons.end(), 0.0F, std::plus{},
                                 [](const Button& spec) { return button_width(spec) + 2; });
  };
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  if (cursor.x + width() > area.right()) {
    for (Button& spec : buttons) spec.icon = {};
  }
  ImGui::SetCursorScreenPos({std::max(area.right() - width(), cursor.x), cursor.y});
  for (std::size_t index = 0; index < buttons.size(); ++index) {
    if (button(buttons[index])) actions[index].run();
    beside(2);
  }
}

void SandboxTab::draw(Box area, const Actions& tabs) {
  draw_progress(area);
  if (!session_.ready()) return;
  const Status& status = session_.status();
  session_.host.set_title(title());

  run_bar_.draw(area);
  timeline_.draw(area);
  draw_side_panel(area);
  if (status.comparison) draw_comparison_bar(session_, area);
  board_.draw(area);
  editing_.draw_cards(area);
  draw_welcome(area);

  file_menu_.draw_dialogs();
  editing_.draw_dialogs();
  timeline_.draw_dialogs();
  board_.draw_dialogs();
  placing_.draw_dialogs();
  const Actions all = joined({other_actions(tabs), editing_actions()});
  palette_.draw(all);
  // After all else, so that a held pattern or a button has had its keys first.
  run_pressed(all, session_.settled());
}

void SandboxTab::draw_side_panel(Box& area) {
  if (session_.side_panel == SidePanel::none) return;
  const Status& status = session_.status();
  const Panel panel("side", area.cut_right(LibraryPanel::width), left_side);
  if (session_.side_panel == SidePanel::rules) return rules_.draw();
  if (session_.side_panel == SidePanel::free_play) return free_play_.draw();
  if (session_.side_panel == SidePanel::search) return search_.draw();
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
  label("  Click or drag on the board to draw, and press Enter to run or pause.");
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

/// Work that is over within a blink shows nothing.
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
  if (!progress || progress->seconds < blink) return;
  const Card card("progress", board, {0.5F, 0.45F}, 380);
  label(progress->label, Font::bold, 0, room() - 90);
  beside_right(80);
  if (button({.label = "Cancel", .keys = "Escape", .enabled = cancellable, .width = 80}))
    session_.worker().cancel();
  progress_bar(progress->compiling ? -1 : progress->fraction);
  if (progress->compiling)
    text("Compiling and tuning the GPU kernel. Next time this is quick.", Font::small, theme().muted);
  expose("Progress", progress->label);
}

}  // namespace petri::ui
