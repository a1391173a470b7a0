#include "ui/sandbox/sandbox_screen.h"

#include "system/settings.h"
#include "ui/kit/icons.h"
#include "ui/kit/input.h"
#include "ui/kit/popups.h"
#include "ui/sandbox/board_area.h"
#include "ui/sandbox/comparison_bar.h"
#include "ui/sandbox/editing.h"
#include "ui/sandbox/file_menu.h"
#include "ui/sandbox/free_play_panel.h"
#include "ui/sandbox/identify_panel.h"
#include "ui/sandbox/rule_panel.h"
#include "ui/sandbox/run_bar.h"
#include "ui/sandbox/search_panel.h"
#include "ui/sandbox/timeline_bar.h"

namespace petri::ui {
namespace {

/// Lays the sandbox's parts out around the board.
class SandboxScreen final : public Screen {
 public:
  SandboxScreen(Host& host, LibraryPanel& library, WindowRequest request)
      : library_(library), session_(host, std::move(request)) {}

  void update() override {
    session_.update();
    identify_.update();
  }
  void draw_header(const Box& area) override;
  void draw(const Box& whole) override;
  void set_shown(bool shown) override {
    if (!shown) session_.post(command::Pause{});
  }
  bool open_file(const std::filesystem::path& path) override {
    if (path.extension() == ".json") return false;  // A match record.
    file_menu_.open(path);
    return true;
  }
  bool may_close() override { return file_menu_.may_close(); }
  std::vector<KeyHelp> keys() const override { return key_help_; }

 private:
  Actions view_menu();
  void draw_side_panel(Box& area);
  void draw_welcome(const Box& board);
  void draw_progress(const Box& board);
  void take_keys();

  LibraryPanel& library_;
  Session session_;
  BoardArea board_{session_};
  IdentifyPanel identify_{session_};
  Editing editing_{session_, library_, identify_.actions()};
  FileMenu file_menu_{session_};
  RunBar run_bar_{session_};
  TimelineBar timeline_{session_};
  RulePanel rules_{session_};
  FreePlayPanel free_play_{session_};
  SearchPanel search_{session_};
  std::vector<KeyHelp> key_help_;
};

Actions SandboxScreen::view_menu() {
  const auto toggled = [](const char* glyph, const char* name, const char* keys, bool& value) {
    return Action{glyph, name, keys, [&value] { value = !value; }, true, value};
  };
  const Board board = session_.status().universe.board;
  ViewOptions& view_options = session_.view_options;
  return {{icon::fit, "Fit the pattern", "F", [this] { session_.fit(); }},
          {icon::square, "Fit the whole board", "B",
           [this, board] { session_.camera.fit(board.area(), Camera::Motion::glide); }, board.bounded()},
          {icon::zoom_in, "Look at a place…", "Ctrl+L", [this] { board_.ask_for_place(); }},
          toggled(icon::follow, "Follow the pattern", "T", session_.following),
          {},
          toggled(icon::clock, "Colour by age", "A", view_options.age),
          toggled(icon::magic, "Fading trails", "R", view_options.trails),
          toggled(icon::map, "Minimap", "M", view_options.minimap),
          toggled(icon::chart, "Population chart", "P", view_options.chart)};
}

void SandboxScreen::draw_header(const Box& area) {
  if (!session_.ready()) return;
  const auto menu = [](const char* name, const auto& actions) {
    if (const Menu opened{{.label = name, .tone = Tone::quiet}}) draw_menu_items(actions());
    beside(0);
  };
  menu("File", [this] { return file_menu_.menu(); });
  menu("Edit", [this] { return editing_.menu(); });
  menu("View", [this] { return view_menu(); });

  const bool comparing = session_.status().comparison.has_value();
  const auto opener = [this](const char* glyph, const char* name, const char* tip, SidePanel panel) {
    return std::pair(panel, Button{.icon = glyph,
                                   .label = name,
                                   .tip = tip,
                                   .tone = Tone::quiet,
                                   .selected = session_.side_panel == panel});
  };
  const std::array openers{
      opener(icon::library, "Library", "Patterns to drag onto the board", SidePanel::library),
      opener(icon::sliders, "Rules", "Who lives and who dies", SidePanel::rules),
      opener(icon::search, "Search", "Count what random soups leave", SidePanel::search),
      opener(icon::users, "Free play", "Two colours and a scoreboard", SidePanel::free_play)};
  const Button compare{.icon = icon::compare,
                       .label = "Compare with CPU",
                       .tip = "Run a CPU engine alongside and compare the cells",
                       .tone = Tone::quiet,
                       .selected = comparing};
  float width = button_width(compare);
  for (const auto& [panel, spec] : openers) width += button_width(spec) + 2;
  ImGui::SetCursorScreenPos(
      {std::max(area.right() - width, ImGui::GetCursorScreenPos().x), ImGui::GetCursorScreenPos().y});
  for (const auto& [panel, spec] : openers) {
    if (button(spec)) session_.side_panel = spec.selected ? SidePanel::none : panel;
    beside(2);
  }
  if (button(compare)) session_.post(command::Compare{comparing ? nullptr : &default_judge()});
}

void SandboxScreen::draw(const Box& whole) {
  Box area = whole;
  draw_progress(area);
  if (!session_.ready()) return;
  const Status& status = session_.status();
  const std::string title = title_of(status);
  session_.host.set_title(status.unsaved ? (title.empty() ? "Untitled" : title) + " *" : title);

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
  take_keys();
}

void SandboxScreen::draw_side_panel(Box& area) {
  if (session_.side_panel == SidePanel::none) return;
  const Status& status = session_.status();
  const Panel panel("side", area.cut_right(LibraryPanel::width), left_side);
  if (session_.side_panel == SidePanel::rules) return rules_.draw();
  if (session_.side_panel == SidePanel::free_play) return free_play_.draw();
  if (session_.side_panel == SidePanel::search) return search_.draw();
  if (session_.side_panel == SidePanel::identify) return identify_.draw();
  LibraryOptions options{.rule = status.universe.rule, .player = session_.player(), .can_open = true};
  if (status.piece_limit) options.pieces = status.pieces_left[session_.player()];
  if (auto pattern = library_.draw(session_.held, options)) session_.open(std::move(*pattern));
}

void SandboxScreen::draw_welcome(const Box& board) {
  const Status& status = session_.status();
  if (status.unsaved || status.comparison || session_.held || session_.side_panel != SidePanel::none ||
      !session_.selection().empty()) {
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
void SandboxScreen::draw_progress(const Box& board) {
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

/// After all else, so that a held pattern or a button has had its keys first.
void SandboxScreen::take_keys() {
  const bool first = key_help_.empty();
  if (first)
    key_help_ = {{"Enter", "Run or pause"}, {"Space", "One generation"}, {"C", "Next player or state"}};
  for (const Actions& actions : {timeline_.actions(), run_bar_.actions(), editing_.tools(), editing_.menu(),
                                 view_menu(), file_menu_.menu()}) {
    run_pressed(actions, session_.settled());
    for (const Action& action : actions) {
      if (first && *action.keys != '\0') key_help_.push_back({action.keys, action.label});
    }
  }
}

}  // namespace

std::unique_ptr<Screen> make_sandbox_screen(Host& host, LibraryPanel& library, WindowRequest request) {
  return std::make_unique<SandboxScreen>(host, library, std::move(request));
}

}  // namespace petri::ui
