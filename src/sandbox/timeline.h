#pragma once

#include "sandbox/filled_engine.h"
#include "sandbox/history.h"

namespace petri::sandbox {

struct TimelineOptions {
  EngineMaker make_engine;
  std::optional<EngineKind> engine;  // Nothing means gpu whenever that can hold the board.
  std::size_t history_bytes = std::size_t{256} << 20;
  /// A checkpoint is taken once stepping has cost this many times as much as taking one.
  double work_per_checkpoint = 30;
  /// Used in place of make_engine where another kind would do, so it may refuse one that is slow to make.
  EngineMaker offer_engine = make_engine;
};

/// A board with its past: owns the engine, records every change, and travels to any moment by loading a
/// checkpoint and stepping on from it. A call that fails or is cancelled leaves a true moment of the history
/// on the board.
class Timeline {
 public:
  /// Starts with an empty infinite board.
  explicit Timeline(TimelineOptions options);

  /// For reading. It is replaced when the universe or the kind of engine changes.
  Engine& engine() const { return *engine_; }
  const History& history() const { return history_; }
  Moment now() const { return {made_, engine_->generation()}; }
  /// Whether it still has the board that it was made with.
  bool blank() const { return history_.size() == 1 && last_change()->label.empty(); }
  /// The last change that was made, which tells states apart.
  const SharedChange& last_change() const { return history_.change(made_ - 1); }
  /// Now or, after a rewind, the moment just after the last change that lies ahead; and that moment's change.
  Moment latest() const { return made_ < kept_ ? Moment{kept_, latest_change()->at} : now(); }
  const SharedChange& latest_change() const { return history_.change(std::max(made_, kept_) - 1); }
  /// The pattern that this era started from.
  SharedPattern origin() const { return history_.era_of(now()).pattern; }
  /// The end of the timeline: the latest generation that was visited.
  Generation reached() const { return reached_; }
  /// The generations of the changes on the timeline, each once.
  std::vector<Generation> marks() const;
  /// Grows whenever the board changes other than by plain stepping.
  std::uint64_t revision() const { return revision_; }
  /// All the time that the engine has spent stepping.
  double stepping_seconds() const { return stepping_seconds_; }
  const std::optional<EngineKind>& wanted_engine() const { return options_.engine; }
  const EngineMaker& engine_maker() const { return options_.make_engine; }

  /// Starts a new era.
  void open(Pattern pattern, std::string label, const Task& task = {});
  /// Makes the board of saved work again.
  void follow(const SavedWork& work, const Task& task = {});
  /// Makes a change that holds an Edit. `check` sees the result, and refuses it by throwing.
  void edit(Change change, const Task& task = {}, const std::function<void(Change&)>& check = {});
  /// Changes the rule or the board, keeping the cells.
  void set_universe(const Universe& universe, bool while_running, const Task& task = {});
  void set_engine(std::optional<EngineKind> kind, const Task& task = {});
  /// Moves to another engine without making it the user's choice.
  void move_to(EngineKind kind, const Task& task = {});

  /// Steps on, making again any changes that lie ahead after a rewind.
  void advance(Generation count, const std::stop_token& stop = {});
  /// Goes to a generation of this era, earlier or later. Throws InputError if it is before the start.
  void go_to(Generation generation, const Task& task = {});
  /// Goes to the era's first generation, and undoes every later change.
  void return_to_start(const Task& task = {});
  /// Lets `use` step the engine, then comes back to this moment.
  void lend(const std::function<void(Engine&)>& use);

  /// What undo or redo would take back or bring back; empty if nothing.
  std::string undo_label() const;
  std::string redo_label() const;
  void undo(const Task& task = {});
  void redo(const Task& task = {});

 private:
  /// A place that undo left, for redo to return to.
  struct Bookmark {
    Moment moment;
    std::size_t kept = 0;
    Generation reached = 0;
    std::string label;
  };

  std::unique_ptr<Engine> build(const Universe& universe, EngineKind first, const EngineFiller& fill) const;
  std::unique_ptr<Engine> any_engine(EngineKind first, const Universe& universe,
                                     const EngineFiller& fill) const;
  void record(Moment before, Change change, std::optional<Overwritten> overwritten = {});
  bool undoes_a_run() const;
  Generation generation_after_last_change() const;
  void leave_for(Moment moment, std::string label, const Task& task);
  Moment moment_at(Generation generation) const;
  void travel(Moment target, const Task& task);
  bool take_back_to(Moment target);
  void restore(const StoredBoard& checkpoint, const Task& task);
  void replay(Moment target, const Task& task);
  void make_next_change();
  void step(Generation count, const std::stop_token& stop);
  void checkpoint_after(double work_ratio);

  TimelineOptions options_;
  History history_;
  std::unique_ptr<Engine> engine_;
  std::size_t made_ = 0;  // How many of the history's changes the board has had.
  std::size_t kept_ = 0;  // Changes up to here lie on the timeline; later ones were undone.
  Generation reached_ = 0;
  std::vector<Bookmark> undone_;
  std::uint64_t revision_ = 0;
  double stepping_seconds_ = 0;
  double work_seconds_ = 0;  // Since the last checkpoint.
  double checkpoint_seconds_ = 0;
};

}  // namespace petri::sandbox
