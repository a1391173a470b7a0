#pragma once

#include <cmath>

#include "engines/chooser.h"
#include "sandbox/history/history.h"

namespace petri::sandbox {

struct TimelineOptions {
  EngineChooser::Setup engines{.graphics = Graphics::none};
  const EngineKind* engine = nullptr;  // Null chooses automatically.
  std::size_t history_bytes = std::size_t{256} << 20;
  /// A checkpoint is taken once stepping has cost this many times as much as taking one.
  double work_per_checkpoint = 30;
};

/// A board with its past. It owns the engine, records every change, and travels to any moment by going back
/// to a checkpoint and stepping on from it. A call that fails or is cancelled leaves a true moment of the
/// history on the board.
class Timeline {
 public:
  /// Starts with an empty infinite board.
  explicit Timeline(TimelineOptions options);

  /// Callers only read the engine. It is replaced when the universe or the choice of engine changes.
  Engine& engine() const { return *engine_; }
  State state_at(Point cell) const { return engine_->read(Rect::between(cell, cell)).get(cell); }
  EngineChooser& chooser() { return chooser_; }
  const EngineKind* wanted_engine() const { return choice_.named; }
  const History& history() const { return history_; }

  Moment now() const { return {applied_, engine_->generation()}; }
  /// The latest moment that was visited. Changes beyond it have been undone.
  Moment end() const { return end_; }
  void set_end(Moment end) { end_ = end; }
  /// The moment in this era at that generation, after any changes that were made there.
  Moment moment_at(Generation generation) const;
  /// Whether no pattern has been opened and no change made yet.
  bool blank() const { return history_.size() == 1 && last_applied_change()->label.empty(); }
  const SharedChange& last_applied_change() const { return history_.change(applied_ - 1); }
  /// now(), unless a rewind left changes ahead; then the moment just after the last of them.
  Moment latest() const {
    return applied_ < end_.changes ? Moment{end_.changes, last_change_on_timeline()->at} : now();
  }
  const SharedChange& last_change_on_timeline() const {
    return history_.change(std::max(applied_, end_.changes) - 1);
  }
  /// The pattern that this era started from.
  SharedPattern origin() const { return history_.era_of(now()).pattern; }
  /// The generations of the changes on the timeline, each once.
  std::vector<Generation> change_generations() const;
  /// Grows whenever the board changes other than by plain stepping.
  std::uint64_t revision() const { return revision_; }

  /// Starts a new era.
  void open(Pattern pattern, std::string label, const Task& task = {});
  /// Opens the saved work's starting pattern, and replays its changes.
  void follow(const SavedWork& work, const Task& task = {});
  /// Like follow(), but on a new engine, which is `named` or else chosen automatically. No cells are read
  /// from the old engine, which may have failed.
  void follow_on_new_engine(const EngineKind* named, const SavedWork& work, const Task& task = {});
  /// Makes a change that holds an Edit. `check` sees the result, and refuses it by throwing.
  void edit(Change change, const Task& task = {}, const std::function<void(Change&)>& check = {});
  /// Like edit(), but the change is recorded even if it alters no cell.
  void append(const Change& change);
  /// See History::group_changes.
  void group_changes(std::string label) { history_.group_changes(std::move(label)); }
  /// Changes the rule or the board, keeping the cells.
  void set_universe(const Universe& universe, bool while_running, const Task& task = {});
  /// These choose the engine anew; see EngineChoice.
  void set_engine(const EngineKind* named, const Task& task = {});
  void set_compared(bool compared, const Task& task = {});

  /// Steps on as Engine::advance does, making again any changes that lie ahead after a rewind.
  void advance(Generation count, const std::stop_token& stop = {}, double seconds = HUGE_VAL);
  /// The one way to reach another moment, earlier or later.
  void travel(Moment target, const Task& task = {});
  /// Travels to a generation of this era. Throws InputError if it is before the start.
  void go_to(Generation generation, const Task& task = {});
  /// Lets `use` step the engine freely, and then travels back to the present moment.
  void lend(const std::function<void(Engine&)>& use);
  /// After CardLost: replaces the engine, and computes that moment again from a checkpoint.
  void recover(Moment target, const Task& task = {});

 private:
  EngineChoice choice_for_past(const Universe& universe) const;
  void choose_engine(const EngineChoice& choice, const Task& task);
  void record(Moment before, Change change, std::optional<Overwritten> overwritten = {});
  bool undo_edits_to(Moment target);
  void rebuild(Moment target, const Task& task);
  void replay(Moment target, const Task& task);
  void apply_whole(const Edit& edit);
  void apply_next_change();
  void step(Generation count, const std::stop_token& stop, double seconds);
  void checkpoint_after(double work_ratio);

  TimelineOptions options_;
  EngineChooser chooser_;
  EngineChoice choice_;
  History history_;
  std::unique_ptr<Engine> engine_;
  std::size_t applied_ = 0;  // How many of the history's changes are applied to the board.
  Moment end_;
  std::uint64_t revision_ = 0;
  double work_seconds_ = 0;  // Since the last checkpoint.
  double checkpoint_seconds_ = 0;
  int cards_lost_ = 0;
};

}  // namespace petri::sandbox
