// Seeded random use of the real window. For a long run:
//   PETRI_STRESS_SECONDS=1800 PETRI_STRESS_SEED=7 window_tests --gtest_filter='Stress.*'

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <map>
#include <random>
#include <span>

#include "base/stopwatch.h"
#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

// These lead out of the test's own home folder, to a browser, or onto the network.
constexpr std::array off_limits{"Computer", "Parent folder", "conwaylife.com/wiki", "Apart"};

/// A part of the sandbox that chance alone would seldom reach.
struct Corner {
  const char* command;  // As typed into the palette.
  const char* widget;   // Shows that the part is open.
};
constexpr std::array corners{Corner{"Find", "Start finding"}, Corner{"New rule table", "Save and use"},
                             Corner{"Script soup.lua", "Clear the console"}};
constexpr const char* soup_script = R"lua(local g = golly()
  print(g.getrule())
  g.select({-8, -8, 16, 16})
  g.randfill(40)
  for step = 1, 5 do g.run(3) g.update() g.show(g.getpop()) end)lua";

// No word means anything to a shell.
constexpr std::array random_words{
    "0",    "1",       "17",      "-5",   "300", "1e3",    "64x64",       "99999999999999999999",
    "B2/S", "B36/S23", "Octagon", "%s%n", "##x", "glider", "LifeMajority"};
constexpr std::array random_keys{"Return",    "space",       "Tab",
                                 "Escape",    "Escape",      "plus",
                                 "minus",     "bracketleft", "bracketright",
                                 "Left",      "Up",          "f",
                                 "t",         "l",           "a",
                                 "r",         "m",           "p",
                                 "c",         "x",           "y",
                                 "greater",   "F1",          "F2",
                                 "F4",        "F5",          "Delete",
                                 "BackSpace", "ctrl+z",      "ctrl+shift+z",
                                 "ctrl+a",    "ctrl+c",      "ctrl+x",
                                 "ctrl+v",    "ctrl+n",      "ctrl+o",
                                 "ctrl+s",    "ctrl+r",      "ctrl+t",
                                 "ctrl+w",    "ctrl+w",      "ctrl+Tab",
                                 "ctrl+i",    "ctrl+k",      "ctrl+g",
                                 "ctrl+l",    "ctrl+5",      "F6",
                                 "ctrl+j"};

std::uint64_t from_environment(const char* name, std::uint64_t otherwise) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::stoull(value) : otherwise;
}

double resident_mebibytes(pid_t process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

bool has_widget(const std::vector<Widget>& widgets, const std::string& name) {
  return std::ranges::count(widgets, name, &Widget::name) > 0;
}

class Monkey {
 public:
  Monkey(PetriWindow& window, std::string home, std::uint64_t seed)
      : window_(window), home_(std::move(home)), random_(seed) {}

  void act() {
    std::vector<Widget> targets = window_.settled_widgets();
    // Choosing the home folder makes the next file dialog start in the folder above it.
    if (has_widget(targets, "File name") &&
        std::ranges::none_of(targets, [&](const Widget& widget) { return widget.name.starts_with(home_); }))
      return window_.click(note("Home"));
    for (const Corner& corner : corners)
      actions_in_[corner.command] += has_widget(targets, corner.widget) ? 1 : 0;
    std::erase_if(targets, [](const Widget& widget) {
      return !widget.clickable || std::ranges::count(off_limits, widget.name) > 0;
    });
    const auto board = std::ranges::find_if(
        targets, [](const Widget& widget) { return widget.value.ends_with(" resting"); });
    const std::uint64_t roll = below(100);
    if (roll < 2) {
      note("minimise");
      window_.minimise_and_restore();
    } else if (roll < 5) {
      // Without waiting for the window manager, the next click could aim beyond the new edge.
      window_.xdotool(note(fmt::format("windowsize --sync %w {} {}", 1024 + below(400), 640 + below(250))));
      window_.move({3, 3});
    } else if (roll < 25 || targets.empty()) {
      window_.key(note(random_keys.at(below(random_keys.size()))));
    } else if (roll < 32) {
      window_.type(note(random_words.at(below(random_words.size()))));
    } else if (roll < 55 && board != targets.end()) {
      use_mouse_on(*board);
    } else {
      const Widget& target = targets[below(targets.size())];
      note("click " + target.name);
      window_.click(target.middle());
    }
  }

  void close_dialogs() {
    for (int dialog = 0; dialog < 3; ++dialog) window_.key(note("Escape"));
  }

  /// Does nothing on the match's screen.
  void open_next_corner() {
    close_dialogs();
    if (!has_widget(window_.settled_widgets(), "Scripts")) return;
    window_.key(note("ctrl+k"));
    if (!has_widget(window_.settled_widgets(), "Command")) return;
    window_.type(note(corners.at(corners_opened_++ % corners.size()).command));
    window_.key(note("Return"));
  }

  /// Returns whether only one is left.
  bool close_tabs() {
    for (int attempt = 0; attempt < 100; ++attempt) {
      const std::vector<Widget> widgets = window_.settled_widgets();
      if (!has_widget(widgets, "Tabs")) return true;
      if (const auto no = std::ranges::find(widgets, "Don't save", &Widget::name); no != widgets.end()) {
        window_.click(no->middle());
      } else {
        window_.key(note("ctrl+w"));
      }
    }
    return false;
  }

  const std::string& history() const { return history_; }
  const std::map<std::string, int>& actions_in_corners() const { return actions_in_; }

 private:
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

  std::string note(const std::string& action) {
    history_ += "\n  " + action;
    history_.erase(0, history_.size() - std::min<std::size_t>(history_.size(), 1500));
    return action;
  }

  void use_mouse_on(const Widget& board) {
    const auto somewhere = [&] {
      return Point{static_cast<Coord>(board.x + board.width * static_cast<double>(below(100)) / 100),
                   static_cast<Coord>(board.y + board.height * static_cast<double>(below(100)) / 100)};
    };
    const int button = std::array{1, 1, 1, 1, 2, 3, 4, 5}.at(below(8));
    const Point from = somewhere();
    const Point to = button > 3 || below(2) == 0 ? from : somewhere();
    note(fmt::format("button {} from {},{} to {},{}", button, from.x, from.y, to.x, to.y));
    window_.drag(from, to, button);
  }

  PetriWindow& window_;
  std::string home_;
  std::mt19937_64 random_;
  std::string history_;
  std::size_t corners_opened_ = 0;
  std::map<std::string, int> actions_in_;
};

TEST(Stress, RandomUseCausesNoCrashOpenGlErrorOrGrowth) {
  constexpr std::size_t fewest_actions = 60;
  const auto seconds = static_cast<double>(from_environment("PETRI_STRESS_SECONDS", 0));
  Desktop desktop(true);
  // Golly's folder is hidden, because its scripts run Python and write where they like.
  setenv("PETRI_GOLLY", desktop.scratch("no-golly").c_str(), 1);
  write_user_file(desktop.home() / ".local/share/petri/scripts/soup.lua", soup_script);
  PetriWindow window(desktop, "--max-memory 64");
  unsetenv("PETRI_GOLLY");
  Monkey monkey(window, desktop.home().string(), from_environment("PETRI_STRESS_SEED", 1));
  std::vector<double> memory;
  for (const Stopwatch run; memory.size() < fewest_actions || run.seconds() < seconds;) {
    // Left to chance, one screen could get all the attention.
    if (memory.size() % 100 == fewest_actions / 2) {
      monkey.close_dialogs();
      window.click(window.find(memory.size() / 100 % 2 == 0 ? "Match" : "Sandbox").middle());
    }
    // Each tab has a budget of its own, so the floor is found with one, just after a switch to the sandbox.
    if (memory.size() % 400 == 100 + fewest_actions / 2) {
      ASSERT_TRUE(monkey.close_tabs()) << "after:" << monkey.history();
    }
    if (memory.size() % 25 == 10) monkey.open_next_corner();
    ASSERT_NO_THROW(monkey.act()) << "after:" << monkey.history();
    memory.push_back(resident_mebibytes(window.process_id()));
  }

  // Boards and history come and go, but the floor beneath them must stay level once all is warm.
  const std::size_t quarter = memory.size() / 4;
  const double earlier = std::ranges::min(std::span(memory).subspan(quarter, quarter));
  const double later = std::ranges::min(std::span(memory).last(quarter));
  fmt::print("{} actions; least memory {:.0f} MiB in the second quarter and {:.0f} MiB in the last\n",
             memory.size(), earlier, later);
  fmt::print("actions with each part open: {}\n", monkey.actions_in_corners());
  // A short run may still be filling the board, its checkpoints and the match, each of which has the budget
  // of 64 MiB. The sanitizers' presets allow more, for their own records and quarantine.
  EXPECT_LT(later, earlier + static_cast<double>(from_environment("PETRI_STRESS_SLACK_MIB", 3 * 64)));
  kill(window.process_id(), SIGINT);
  EXPECT_EQ(window.wait_for_exit(), 130);
}

}  // namespace
}  // namespace petri::test
