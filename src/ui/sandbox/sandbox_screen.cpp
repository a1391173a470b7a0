#include "ui/sandbox/sandbox_screen.h"

#include "sandbox/recovery/recovery.h"
#include "system/browser.h"
#include "ui/kit/popups.h"
#include "ui/sandbox/sandbox_tab.h"

namespace petri::ui {
namespace {

constexpr std::size_t most_tabs = 16;

constexpr std::array<std::pair<std::string_view, bool ViewOptions::*>, 8> view_option_keys{
    {{"sandbox.age", &ViewOptions::age},
     {"sandbox.trails", &ViewOptions::trails},
     {"sandbox.minimap", &ViewOptions::minimap},
     {"sandbox.chart", &ViewOptions::chart},
     {"sandbox.look_ahead", &ViewOptions::look_ahead},
     {"sandbox.lanes", &ViewOptions::lanes},
     {"sandbox.icons", &ViewOptions::icons},
     {"sandbox.labels", &ViewOptions::labels}}};

/// The sandbox's tabs, of which one is shown and may run.
class SandboxScreen final : public Screen {
 public:
  SandboxScreen(Host& host, LibraryPanel& library, WindowRequest request);

  void update() override;
  void draw_header(const Box& area) override {
    shown().refresh_actions(actions());
    shown().draw_header(area);
  }
  void draw(const Box& whole) override;
  void set_shown(bool is_shown) override {
    if (!is_shown) shown().session().post(command::Pause{});
  }
  bool open_file(const std::filesystem::path& path) override { return shown().open_file(path); }
  bool may_close() override;
  bool shows_octagons() override { return shown().session().ready() && shown().session().rule().octagonal(); }
  std::vector<KeyHelp> keys() override { return shown().keys(); }

 private:
  SandboxTab& shown() { return *tabs_[shown_]; }
  Actions actions();
  void add_tab(WindowRequest request);
  void add_empty_tab();
  void open_in_new_tab(Pattern pattern);
  void show(std::size_t index);
  void ask_to_close(std::size_t index, bool quitting);
  void close(std::size_t index);
  void draw_tabs(const Box& area);

  Host& host_;
  LibraryPanel& library_;
  WindowRequest blank_request_;
  Toolbox toolbox_;
  std::vector<std::unique_ptr<SandboxTab>> tabs_;
  std::vector<std::unique_ptr<SandboxTab>> closed_;  // Until their workers have ended.
  std::size_t shown_ = 0;
  int to_recover_ = sandbox::Recovery::count_left_behind(recovery_folder());
  bool quitting_ = false;
  bool answered_ = false;  // The user has answered for the last tab, so the window may close.
};

SandboxScreen::SandboxScreen(Host& host, LibraryPanel& library, WindowRequest request)
    : host_(host), library_(library), blank_request_{.engine = request.engine, .options = request.options} {
  ViewOptions& options = toolbox_.view_options;
  for (const auto& [key, option] : view_option_keys)
    options.*option = host.settings().flag(key, options.*option);
  const std::filesystem::path census = request.census;
  if (request.invitation || !request.record.empty() || !census.empty())
    request.open = [](const Task&) { return OpenedPattern{}; };
  if (request.open && std::exchange(to_recover_, 0) > 0 && !request.embedded) {
    toast(in_browser ? "There is unsaved work from last time. Open Petri without a link to get it back."
                     : "There is unsaved work from last time. Start Petri without a pattern to get it back.");
  }
  --to_recover_;
  if (request.embedded) toolbox_.tool = Tool::pan;
  add_tab(std::move(request));
  if (!census.empty()) shown().open_file(census);
}

void SandboxScreen::add_tab(WindowRequest request) {
  tabs_.push_back(std::make_unique<SandboxTab>(host_, toolbox_, library_, std::move(request)));
}

void SandboxScreen::add_empty_tab() {
  WindowRequest request = blank_request_;
  request.open = [rule = shown().session().rule()](const Task&) { return OpenedPattern{{{rule}}}; };
  add_tab(std::move(request));
  tabs_.back()->session().side_panel = shown().session().side_panel;
  show(tabs_.size() - 1);
}

void SandboxScreen::open_in_new_tab(Pattern pattern) {
  if (tabs_.size() == most_tabs)
    return toast("There is no room for another tab. Close one first.", Notice::warning);
  WindowRequest request = blank_request_;
  request.open = [opened = OpenedPattern{std::move(pattern)}](const Task&) { return opened; };
  add_tab(std::move(request));
  show(tabs_.size() - 1);
}

void SandboxScreen::update() {
  for (const auto& tab : tabs_) tab->update();
  for (std::size_t index = 0; index < tabs_.size(); ++index) {
    for (const ScriptRunner::NewLayer& layer : tabs_[index]->scripts().take_new_layers()) {
      WindowRequest request = blank_request_;
      request.open = [pattern = layer.pattern](const Task&) { return OpenedPattern{pattern}; };
      add_tab(std::move(request));
      tabs_.back()->session().post(command::MarkAsUnsaved{});
      if (layer.current) show(tabs_.size() - 1);
    }
  }
  if (auto pattern = std::exchange(toolbox_.for_new_tab, {})) open_in_new_tab(std::move(*pattern));
  // Recover one tab at a time. Two tabs searching the recovery slots together would each find a file locked
  // by the other.
  if (to_recover_ > 0 && tabs_.size() < most_tabs && tabs_.back()->session().settled()) {
    --to_recover_;
    add_tab(blank_request_);
  }
  for (std::size_t index = tabs_.size(); index-- > 0;) {
    if (tabs_[index]->files().take_permission_to_close()) close(index);
  }
  std::erase_if(closed_, [](const auto& tab) { return tab->session().worker().ended(); });
  for (const auto& [key, option] : view_option_keys)
    host_.settings().set_flag(key, toolbox_.view_options.*option);
}

void SandboxScreen::show(std::size_t index) {
  if (index != shown_) shown().session().post(command::Pause{});
  shown_ = index;
  redraw_in();
}

bool SandboxScreen::may_close() {
  if (std::exchange(answered_, false)) return true;
  for (std::size_t index = 0; index < tabs_.size(); ++index) {
    if (!tabs_[index]->unsaved()) continue;
    ask_to_close(index, true);
    return false;
  }
  return true;
}

void SandboxScreen::ask_to_close(std::size_t index, bool quitting) {
  quitting_ = quitting;
  show(index);
  shown().ask_to_close();
}

void SandboxScreen::close(std::size_t index) {
  answered_ = tabs_.size() == 1 && quitting_;
  if (tabs_.size() > 1) {
    tabs_[index]->session().worker().quit();
    closed_.push_back(std::move(tabs_[index]));
    tabs_.erase(tabs_.begin() + static_cast<std::ptrdiff_t>(index));
    shown_ = std::min(shown_ - (shown_ > index ? 1 : 0), tabs_.size() - 1);
  }
  if (std::exchange(quitting_, false)) host_.close();
  redraw_in();
}

Actions SandboxScreen::actions() {
  const std::size_t count = tabs_.size();
  const auto add = [=, this] {
    if (count < most_tabs) add_empty_tab();
  };
  const auto close_shown = [=, this] {
    if (count > 1) ask_to_close(shown_, false);
  };
  return {
      {icon::plus, "New tab", "Ctrl+T", add, count < most_tabs, false, "", shown_in::file_menu},
      {icon::close, "Close the tab", "Ctrl+W", close_shown, count > 1, false, "", shown_in::file_menu},
      {"", "Next tab", "Ctrl+Tab", [=, this] { show((shown_ + 1) % count); }, count > 1},
      {"", "Previous tab", "Ctrl+Shift+Tab", [=, this] { show((shown_ + count - 1) % count); }, count > 1}};
}

void SandboxScreen::draw(const Box& whole) {
  Box area = whole;
  if (tabs_.size() > 1) draw_tabs(area.cut_top(control_height + 7));
  shown().refresh_actions(actions());  // The header or the tab bar may have switched tabs.
  shown().draw(area);
}

void SandboxScreen::draw_tabs(const Box& area) {
  const Panel panel("tabs", area, bottom_side, 0);
  ImGui::SetCursorPos({panel_padding, 3});
  const float widest = std::min((room() - 3 * control_height) / static_cast<float>(tabs_.size()) - 2, 220.0F);
  for (std::size_t index = 0; index < tabs_.size(); ++index) {
    const std::string title = tabs_[index]->title();
    Button spec{.label = title.empty() ? std::string_view("Untitled") : title,
                .tone = Tone::quiet,
                .selected = index == shown_};
    spec.width = std::floor(std::min(std::max(button_width(spec), 96.0F), widest));
    if (spec.width < text_width(spec.label)) spec.tip = spec.label;
    ImGui::PushID(static_cast<int>(index));
    if (button(spec)) show(index);
    if (ImGui::IsItemClicked(ImGuiMouseButton_Middle)) ask_to_close(index, false);
    ImGui::PopID();
    beside(2);
  }
  expose("Tabs", std::to_string(tabs_.size()));
  if (!shown().session().ready()) return;
  const Actions all = actions();
  draw_icon(all[0]);
  beside_right(control_height + panel_padding);
  draw_icon(all[1]);
}

}  // namespace

std::unique_ptr<Screen> make_sandbox_screen(Host& host, LibraryPanel& library, WindowRequest request) {
  return std::make_unique<SandboxScreen>(host, library, std::move(request));
}

}  // namespace petri::ui
