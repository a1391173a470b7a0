#pragma once

#include "render/camera.h"
#include "sandbox/worker.h"
#include "ui/kit/host.h"
#include "ui/kit/window_request.h"
#include "ui/library/library_panel.h"

namespace petri::ui {

namespace command = sandbox::command;
using sandbox::Sandbox;
using sandbox::Status;

enum class Tool { draw, erase, line, select, pan };
enum class SidePanel { none, library, rules, free_play, search, identify };

/// What the user chose to see. It persists between launches.
struct ViewOptions {
  bool age = false;
  bool trails = false;
  bool minimap = false;
  bool chart = false;
};

/// What the sandbox's panels share: the worker's latest status to read, and ways to send it work.
class Session {
 public:
  Session(Host& window, WindowRequest request);

  /// Collects what the worker has sent.
  void update();
  bool ready() const { return status_ != nullptr; }
  const Status& status() const { return *status_; }
  /// Whether status() has caught up with all that was sent.
  bool settled() const { return settled_ && worker_.settled(); }
  sandbox::Worker& worker() { return worker_; }

  void post(sandbox::Command command);
  using Work = std::function<void(Sandbox&, const Task&)>;
  /// Sends work that replaces the board, and then shows the new one.
  void replace_board(std::string label, Work work, std::function<void()> then = {});
  void open(Pattern pattern, bool running = false);
  /// The 16384×16384 soup, at full speed.
  void open_huge_soup();
  /// Brings the live cells into view.
  void fit();

  /// These answer at once, without waiting for the worker's status.
  const sandbox::Pace& pace() const { return pace_; }
  void set_pace(const sandbox::Pace& pace);
  const sandbox::Pauses& pauses() const { return pauses_; }
  void set_pauses(const sandbox::Pauses& pauses);
  const Rect& selection() const { return selection_; }
  void select(const Rect& area);
  /// 0 or 1.
  int player() const {
    return status_->universe.rule.two_colours() && status_->drawing_state == second_player;
  }
  ImU32 drawing_colour() const;
  /// With two colours, this switches player.
  void next_drawing_state();

  Host& host;
  Camera camera;
  HeldPattern held;
  Tool tool = Tool::draw;
  int brush = 1;
  bool following = false;
  bool welcoming = false;
  ViewOptions view_options;
  SidePanel side_panel = SidePanel::none;

 private:
  void show(const Rect& cells, const Board& board, Camera::Motion motion);

  sandbox::Worker worker_;
  std::shared_ptr<const Status> status_;
  bool settled_ = false;
  sandbox::Pace pace_;
  sandbox::Pauses pauses_;
  Rect selection_;
};

/// A different seed each time, for soups that the user did not ask to repeat.
std::uint64_t fresh_seed();

}  // namespace petri::ui
