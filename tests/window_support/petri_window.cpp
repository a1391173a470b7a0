#include "window_support/petri_window.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <sstream>

#include "system/files.h"

namespace petri::test {
namespace {

std::string launch_command(const Desktop& desktop, const std::string& arguments) {
  std::filesystem::remove(desktop.scratch("probe"));
  return fmt::format("{} PETRI_PROBE={} exec {} {} 2>{}", desktop.environment(),
                     shell_word(desktop.scratch("probe")), shell_word(petri_program()), arguments,
                     shell_word(desktop.scratch("errors")));
}

std::string errors_on(const Desktop& desktop) {
  return read_file(desktop.scratch("errors"), 1 << 24);
}

std::string move_to(Point pixel) {
  return fmt::format("mousemove --window %w -- {} {}", pixel.x, pixel.y);
}

}  // namespace

std::filesystem::path petri_program() {
  return PETRI_PROGRAM;
}

PetriWindow::PetriWindow(Desktop& desktop, const std::string& arguments)
    : desktop_(desktop), process_(launch_command(desktop, arguments)) {
  await("the first frame", [&] { return read_frame().settled; });
  std::istringstream(desktop_.run("xdotool search --sync --onlyvisible --classname petri")) >> window_id_;
  xdotool("windowfocus %w " + move_to({2, 2}));
}

PetriWindow::~PetriWindow() {
  process_.end(SIGKILL);
}

PetriWindow::Frame PetriWindow::read_frame() {
  if (const auto code = process_.exit_code()) {
    throw std::runtime_error(fmt::format("Petri ended with code {}: {}", *code, errors_on(desktop_)));
  }
  Frame frame;
  std::ifstream file(desktop_.scratch("probe"));
  file >> frame.number >> frame.presses >> frame.settled >> frame.pixels_per_point;
  for (Widget widget; std::getline(file.ignore(), widget.name, '\t') &&
                      std::getline(file, widget.value, '\t') &&
                      file >> widget.clickable >> widget.x >> widget.y >> widget.width >> widget.height;) {
    frame.widgets.push_back(widget);
  }
  return frame;
}

void PetriWindow::await(const std::string& what, const std::function<bool()>& done) {
  try {
    wait_until(what, done);
  } catch (const std::runtime_error& error) {
    std::string shown;
    for (const Widget& widget : widgets()) shown += fmt::format("\n  {} [{}]", widget.name, widget.value);
    throw std::runtime_error(fmt::format("{}; the window shows:{}", error.what(), shown));
  }
}

std::vector<Widget> PetriWindow::widgets() {
  return read_frame().widgets;
}

std::vector<Widget> PetriWindow::settled_widgets() {
  Frame frame;
  await("the window to settle", [&] { return (frame = read_frame()).settled; });
  return frame.widgets;
}

bool PetriWindow::shows(const std::string& words) {
  return std::ranges::any_of(
      widgets(), [&](const Widget& widget) { return widget.name.find(words) != std::string::npos; });
}

void PetriWindow::wait_for(const std::string& words) {
  await(words, [&] { return shows(words); });
}

void PetriWindow::wait_for_value(const std::string& name, const std::string& wanted) {
  await(fmt::format("{} to be {}", name, wanted), [&] { return value(name) == wanted; });
}

Widget PetriWindow::find(const std::string& name, bool clickable) {
  std::optional<Widget> found;
  await(name, [&] {
    const Frame frame = read_frame();
    for (const Widget& widget : frame.widgets) {
      if (frame.settled && widget.name == name && (widget.clickable || !clickable)) found = widget;
    }
    return found.has_value();
  });
  return *found;
}

Point PetriWindow::pixel_of(const std::string& canvas, Point cell) {
  // Until the first picture comes, this card covers the middle of the board.
  await("the board to load", [&] {
    return std::ranges::none_of(widgets(), [](const Widget& widget) {
      return widget.name == "Progress" && widget.value == "Loading";
    });
  });
  Widget board;
  await("the camera to rest", [&] { return (board = find(canvas, true)).value.ends_with("resting"); });
  Point centre;
  double across = 0;
  double down = 0;
  double scale = 0;
  std::istringstream(board.value) >> centre.x >> centre.y >> across >> down >> scale;
  scale *= read_frame().pixels_per_point;
  const Point away = cell - centre;
  return {
      static_cast<Coord>(board.x + board.width / 2 + (static_cast<double>(away.x) + 0.5 - across) * scale),
      static_cast<Coord>(board.y + board.height / 2 + (static_cast<double>(away.y) + 0.5 - down) * scale)};
}

std::string PetriWindow::xdotool(std::string commands) {
  for (std::size_t at = 0; (at = commands.find("%w", at)) != std::string::npos;)
    commands.replace(at, 2, window_id_);
  return desktop_.run("xdotool " + commands);
}

void PetriWindow::send(const std::string& commands, std::uint64_t presses) {
  const Frame before = read_frame();
  xdotool(commands);
  await("the window to take " + commands, [&] {
    const Frame frame = read_frame();
    return frame.settled && frame.number > before.number && frame.presses >= before.presses + presses;
  });
}

void PetriWindow::click(Point pixel, int button) {
  send(fmt::format("{0} mousedown {1} mouseup {1}", move_to(pixel), button), 1);
}

void PetriWindow::move(Point pixel) {
  send(move_to(pixel + Point{1, 0}) + " " + move_to(pixel), 0);
}

void PetriWindow::drag(Point from, Point to, int button) {
  send(fmt::format("{0} mousedown {1} {2} mouseup {1}", move_to(from), button, move_to(to)), 1);
}

void PetriWindow::key(const std::string& keys) {
  send("key --delay 0 " + keys, std::ranges::count(keys, '+') + 1);
}

void PetriWindow::type(const std::string& text) {
  // GLFW takes a key that comes again within 20 ms for a held one.
  send("type --delay 50 -- " + shell_word(text), text.size());
}

void PetriWindow::fill_in(const std::string& name, const std::string& text) {
  click(name);
  key("ctrl+a");
  key("BackSpace");
  if (!text.empty()) type(text);
}

void PetriWindow::minimise_and_restore() {
  xdotool("windowminimize --sync %w windowactivate --sync %w");
  move({2, 2});
}

int PetriWindow::quit(const std::string& answer) {
  xdotool("key ctrl+q");
  if (!answer.empty()) xdotool(move_to(find(answer, true).middle()) + " click 1");
  return wait_for_exit();
}

int PetriWindow::wait_for_exit() {
  await("Petri to end", [&] { return process_.exit_code().has_value(); });
  EXPECT_THAT(errors_on(desktop_), testing::Not(testing::HasSubstr("OpenGL error")));
  EXPECT_THAT(errors_on(desktop_), testing::Not(testing::HasSubstr("Sanitizer")));
  return *process_.exit_code();
}

}  // namespace petri::test
