#pragma once

#include <utility>

#include "formats/pattern_file.h"
#include "sandbox/editor.h"
#include "sandbox/fate_watch.h"
#include "sandbox/status.h"

namespace petri::sandbox {

/// One board to play with: its timeline, the tools, and whatever watches it run. It knows no window, thread
/// or clock; a Worker gives it those. A call that throws leaves the board whole.
class Sandbox {
 public:
  /// `wake` is called, on another thread, when survey() has news.
  explicit Sandbox(TimelineOptions options, std::function<void()> wake = {});

  Timeline& timeline() { return timeline_; }
  Editor& editor() { return editor_; }
  Comparison* comparison() { return comparison_.get(); }
  FateWatch& fate() { return fate_; }

  /// These pause, and can be undone.
  void open(Pattern pattern, const std::filesystem::path& path = {}, const Task& task = {});
  void open_file(const std::filesystem::path& path, const Task& task = {});
  void open_with(const std::function<OpenedPattern(const Task&)>& read, const std::filesystem::path& path,
                 const Task& task = {});
  void open_text(std::string_view text, const Task& task = {});
  void reset();
  /// Opens unsaved work that an earlier run left.
  void recover(const SavedWork& work, const Task& task = {});
  /// The board as a file would hold it.
  Pattern pattern();
  /// Writes the board unless the format would lose something and `despite_losses` is off. Returns what would
  /// be, or was, lost.
  std::vector<std::string> save(const std::filesystem::path& path, bool despite_losses,
                                const Task& task = {});
  /// Whether there are changes that no file has. Merely running is no change.
  bool unsaved() const;
  void discard_changes() {
    saved_ = timeline_.last_change();
    saved_ahead_ = timeline_.latest_change();
  }

  void set_universe(const Universe& universe, const Task& task = {});

  bool running() const { return running_; }
  void start();
  void pause() { running_ = false; }
  Pace& pace() { return pace_; }
  Pauses& pauses() { return pauses_; }
  /// One slice of a run: steps at most `count` generations, and pauses where it should or must.
  void run(Generation count, const std::stop_token& stop = {});

  /// These pause.
  void step_forward(Generation count, const Task& task = {});
  void step_back(Generation count, const Task& task = {});
  void go_to(Generation generation, const Task& task = {});
  void return_to_start(const Task& task = {});
  void undo(const Task& task = {});
  void redo(const Task& task = {});

  /// Starts or ends "Compare with CPU".
  void compare_with(std::optional<EngineKind> judge, const Task& task = {});
  void set_fault(bool faulty, const Task& task = {});
  /// Tells it which cells the user is looking at, and whether the camera follows the pattern.
  void look_at(const Rect& focus, bool following = false) {
    focus_ = focus;
    following_ = following;
  }

  /// Counts the board, checks the comparison and looks for the fate, which may pause. While running or
  /// `hurried`, it skips what would be slow.
  void survey(bool hurried = false);
  /// As of the last survey.
  Status status() const;
  void notify(Notice::Kind kind, std::string text) { notices_.push_back({kind, std::move(text)}); }
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

 private:
  /// A board state, for telling whether a measurement is still true.
  using Stamp = std::pair<std::uint64_t, Generation>;
  Stamp stamp() const { return {timeline_.revision(), timeline_.now().generation}; }

  void begin_era(const std::filesystem::path& path);
  void advance(Generation count, const std::stop_token& stop);
  void prefer_hashlife_for(Generation count, const Task& task);
  void count_cells();
  void check_comparison();
  void announce_fate();
  double cells_per_generation() const;

  Timeline timeline_;
  bool running_ = false;
  Editor editor_{timeline_, running_};
  FateWatch fate_;
  std::unique_ptr<Comparison> comparison_;
  bool differed_ = false;
  Pace pace_;
  Pauses pauses_;
  Generation run_start_ = 0;
  Rect focus_;
  bool following_ = false;

  /// By the index of the change that started each, so that undo brings these back too.
  struct Era {
    std::filesystem::path path;
    PopulationLog populations;
  };
  std::map<std::size_t, Era> eras_;
  SharedChange saved_;
  SharedChange saved_ahead_;  // What lay ahead on the timeline then, and was knowingly left out.
  SharedChange recovered_;

  Census census_;
  Rect bounds_;
  Stamp counted_;
  Stamp measured_;
  Ration counting_{0.04};
  Ration measuring_{0.02};
  std::vector<Notice> notices_;
};

}  // namespace petri::sandbox
