#include "sandbox/timeline.h"

#include <fmt/format.h>

#include "life/text.h"
#include "sandbox/pace.h"
#include "system/stopwatch.h"

namespace petri::sandbox {
namespace {

/// Edits that overwrite more are undone from a checkpoint.
constexpr double largest_patch = 16 << 20;

/// Loading is not interrupted where half a board would be left behind.
Task without_stop(const Task& task) {
  return {{}, task.progress};
}

EngineKind first_choice(const Pattern& pattern) {
  const bool tree = std::holds_alternative<Quadtree>(pattern.content) && !pattern.universe.board.bounded();
  return tree ? EngineKind::hashlife : EngineKind::gpu;
}

EngineKind first_choice(const Engine& present, const Universe& universe) {
  return present.kind() == EngineKind::hashlife && !universe.board.bounded() ? EngineKind::hashlife
                                                                             : EngineKind::gpu;
}

EngineFiller loader(const Pattern& pattern, const Task& task) {
  return [&pattern, task](Engine& engine) { engine.load(pattern.content, pattern.generation, task); };
}

EngineFiller copier(Engine& from, const Task& task) {
  return [&from, task](Engine& engine) { transfer(from, engine, task); };
}

}  // namespace

Timeline::Timeline(TimelineOptions options) : options_(std::move(options)), history_(options_.history_bytes) {
  const auto empty = std::make_shared<const Pattern>();
  // The cheapest engine to make; the first pattern brings its own.
  engine_ =
      any_filled_engine(options_.make_engine, EngineKind::reference, empty->universe, loader(*empty, {}));
  record({}, {.what = empty});
}

std::vector<Generation> Timeline::marks() const {
  std::vector<Generation> generations;
  for (std::size_t index = history_.era_of(now()).moment.changes; index < kept_; ++index) {
    const Generation at = history_.change(index)->at;
    if (generations.empty() || generations.back() != at) generations.push_back(at);
  }
  return generations;
}

/// On the engine that the user chose, which is never replaced, or else on any.
std::unique_ptr<Engine> Timeline::build(const Universe& universe, EngineKind first,
                                        const EngineFiller& fill) const {
  return options_.engine ? filled_engine(options_.make_engine, *options_.engine, universe, fill)
                         : any_engine(first, universe, fill);
}

/// The past must be reachable even where the chosen engine cannot run it.
std::unique_ptr<Engine> Timeline::any_engine(EngineKind first, const Universe& universe,
                                             const EngineFiller& fill) const {
  return options_.engine ? any_filled_engine(options_.make_engine, *options_.engine, universe, fill)
                         : any_filled_engine(options_.offer_engine, first, universe, fill);
}

void Timeline::record(Moment before, Change change, std::optional<Overwritten> overwritten) {
  history_.record(before, std::move(change), std::move(overwritten));
  made_ = kept_ = history_.size();
  reached_ = engine_->generation();
  undone_.clear();
  ++revision_;
}

void Timeline::open(Pattern pattern, std::string label, const Task& task) {
  // The empty board that the timeline was made with is not worth going back to.
  const bool first = blank();
  const Moment before = first ? Moment{} : now();
  if (!first) checkpoint_after(1);
  const auto* cells = std::get_if<Cells>(&pattern.content);
  if (!first && cells && cells->empty() && pattern.universe == engine_->universe()) {
    engine_->load(pattern.content, pattern.generation);
  } else {
    engine_ = build(pattern.universe, first_choice(pattern), loader(pattern, task));
  }
  work_seconds_ = checkpoint_seconds_ = 0;
  record(before, {.what = std::make_shared<const Pattern>(std::move(pattern)), .label = std::move(label)});
}

void Timeline::follow(const SavedWork& work, const Task& task) {
  Pattern base = *work.base;
  base.description = work.description;
  open(std::move(base), "recovery", task);
  for (const SharedChange& change : work.changes) history_.record({kept_++, change->at}, *change, {});
  reached_ = work.generation;
  travel({kept_, work.generation}, task);
}

void Timeline::edit(Change change, const Task& task, const std::function<void(Change&)>& check) {
  const Edit& edit = std::get<Edit>(change.what);
  const Moment before = now();
  std::optional<Overwritten> overwritten;
  if (bytes_overwritten(*engine_, edit) <= largest_patch) {
    overwritten.emplace();
  } else {
    checkpoint_after(0);
  }
  const Stopwatch watch;
  try {
    if (!apply_edit(*engine_, edit, overwritten ? &*overwritten : nullptr, task)) return;
    if (check) check(change);
  } catch (...) {
    if (overwritten) {
      overwritten->restore(*engine_);
    } else {
      restore(history_.base_for(before), task);
      replay(before, without_stop(task));
    }
    throw;
  }
  work_seconds_ += watch.seconds();
  record(before, std::move(change), std::move(overwritten));
}

void Timeline::set_universe(const Universe& universe, bool while_running, const Task& task) {
  if (universe == engine_->universe()) return;
  checkpoint_after(1);
  const char* label = universe.board == engine_->universe().board ? "rule change" : "board change";
  engine_ = build(universe, first_choice(*engine_, universe), copier(*engine_, task));
  record(now(), {.what = universe, .label = label, .while_running = while_running});
}

void Timeline::set_engine(std::optional<EngineKind> kind, const Task& task) {
  if (kind) {
    move_to(*kind, task);
  } else if (engine_->kind() != EngineKind::gpu) {
    engine_ = any_filled_engine(options_.offer_engine, EngineKind::gpu, engine_->universe(),
                                copier(*engine_, task));
    ++revision_;
  }
  options_.engine = kind;
}

void Timeline::move_to(EngineKind kind, const Task& task) {
  if (kind == engine_->kind()) return;
  engine_ = filled_engine(options_.make_engine, kind, engine_->universe(), copier(*engine_, task));
  ++revision_;
}

Moment Timeline::moment_at(Generation generation) const {
  std::size_t changes = made_;
  const std::size_t start = history_.era_of(now()).moment.changes;
  while (changes > start && history_.change(changes - 1)->at > generation) --changes;
  while (changes < kept_ && history_.change(changes)->at <= generation) ++changes;
  return {changes, generation};
}

void Timeline::advance(Generation count, const std::stop_token& stop) {
  while (count != 0 && !stop.stop_requested()) {
    const Generation from = engine_->generation();
    step(made_ < kept_ ? std::min(count, history_.change(made_)->at - from) : count, stop);
    count -= engine_->generation() - from;
    while (made_ < kept_ && history_.change(made_)->at == engine_->generation()) make_next_change();
  }
  checkpoint_after(options_.work_per_checkpoint);
}

void Timeline::go_to(Generation generation, const Task& task) {
  if (const Generation first = origin()->generation; generation < first) {
    throw InputError(
        fmt::format("this pattern starts at generation {}, and Life cannot run backwards from there",
                    with_commas(first)));
  }
  travel(moment_at(generation), task);
}

void Timeline::return_to_start(const Task& task) {
  const Moment start = moment_at(origin()->generation);
  if (start == now()) return;
  const bool same_future = start.changes == kept_;
  const Generation reached = reached_;
  leave_for(start, "run", task);
  if (same_future) reached_ = reached;
}

void Timeline::lend(const std::function<void(Engine&)>& use) {
  const Moment moment = now();
  checkpoint_after(0);
  const auto come_back = [&] {
    if (now() == moment) return;
    restore(history_.base_for(moment), {});
    replay(moment, {});
  };
  try {
    use(*engine_);
  } catch (...) {
    come_back();
    throw;
  }
  come_back();
}

/// Stepping that followed a change made at rest is undone first, as Golly does it.
bool Timeline::undoes_a_run() const {
  return !last_change()->while_running && engine_->generation() > generation_after_last_change();
}

Generation Timeline::generation_after_last_change() const {
  return last_change()->starts_era() ? origin()->generation : last_change()->at;
}

std::string Timeline::undo_label() const {
  if (undoes_a_run()) return "run";
  return made_ > history_.oldest() + 1 ? last_change()->label : "";
}

std::string Timeline::redo_label() const {
  return undone_.empty() ? "" : undone_.back().label;
}

void Timeline::undo(const Task& task) {
  const std::string label = undo_label();
  if (label.empty()) return;
  const Change& last = *last_change();
  if (undoes_a_run()) return leave_for({made_, generation_after_last_change()}, label, task);
  std::size_t first = made_ - 1;
  while (last.gesture != 0 && history_.change(first - 1)->gesture == last.gesture) --first;
  leave_for({first, history_.change(first)->at}, label, task);
}

void Timeline::leave_for(Moment moment, std::string label, const Task& task) {
  undone_.push_back({now(), kept_, reached_, std::move(label)});
  kept_ = moment.changes;
  reached_ = moment.generation;
  try {
    travel(moment, task);
  } catch (...) {
    if (!history_.leads_to(now(), moment)) {
      kept_ = undone_.back().kept;
      reached_ = undone_.back().reached;
      undone_.pop_back();
    }
    throw;
  }
}

void Timeline::redo(const Task& task) {
  if (undone_.empty()) return;
  const Bookmark bookmark = undone_.back();
  const auto arrive = [&] {
    kept_ = bookmark.kept;
    reached_ = bookmark.reached;
    undone_.pop_back();
  };
  try {
    travel(bookmark.moment, task);
  } catch (...) {
    if (history_.leads_to(now(), bookmark.moment)) arrive();
    throw;
  }
  arrive();
}

void Timeline::travel(Moment target, const Task& task) {
  if (take_back_to(target)) return;
  const StoredBoard base = history_.base_for(target);
  // Loading costs about as much as a few generations.
  constexpr Generation near = 8;
  const bool on_the_way =
      history_.leads_to(now(), target) &&
      (now() >= base.moment || (made_ == target.changes && target.generation - now().generation <= near));
  if (!on_the_way) restore(base, task);
  replay(target, task);
}

/// Undoes edits of the present generation from what they overwrote, which is instant on any board.
bool Timeline::take_back_to(Moment target) {
  if (target.generation != engine_->generation() || target.changes >= made_) return false;
  for (std::size_t index = target.changes; index < made_; ++index) {
    if (!history_.overwritten(index) || history_.change(index)->at != target.generation) return false;
  }
  for (; made_ > target.changes; --made_) history_.overwritten(made_ - 1)->restore(*engine_);
  ++revision_;
  return true;
}

void Timeline::restore(const StoredBoard& checkpoint, const Task& task) {
  const Pattern& pattern = *checkpoint.pattern;
  const EngineFiller load = loader(pattern, without_stop(task));
  bool loaded = pattern.universe == engine_->universe();
  if (loaded) {
    try {
      load(*engine_);
    } catch (const OverBudget&) {
      loaded = false;  // Another engine held it at the time, and will again.
    }
  }
  if (!loaded) {
    engine_ = any_engine(first_choice(pattern), pattern.universe, load);
  }
  made_ = checkpoint.moment.changes;
  work_seconds_ = 0;
  ++revision_;
}

void Timeline::replay(Moment target, const Task& task) {
  // Whoever rewinds is likely to rewind again, so checkpoints near the target are worth more.
  constexpr double work_near_target = 2;
  const Generation start = engine_->generation();
  const bool known = target.generation <= reached_;
  Slicer slicer;
  while (now() != target) {
    const Generation from = engine_->generation();
    const double done =
        static_cast<double>(from - start) / std::max(static_cast<double>(target.generation - start), 1.0);
    task.reach(done);
    const Generation until = made_ < target.changes ? history_.change(made_)->at : target.generation;
    if (until == from) {
      make_next_change();
      continue;
    }
    const Stopwatch watch;
    step(std::min(until - from, slicer.count()), task.stop);
    slicer.learn(engine_->generation() - from, watch.seconds(), journey_slice_seconds(*engine_));
    checkpoint_after(known && done > 0.5 ? std::min(work_near_target, options_.work_per_checkpoint)
                                         : options_.work_per_checkpoint);
  }
}

void Timeline::make_next_change() {
  const Change& change = *history_.change(made_);
  ++revision_;
  if (const auto* edit = std::get_if<Edit>(&change.what)) {
    apply_edit(*engine_, *edit);
  } else {
    const auto& universe = std::get<Universe>(change.what);
    engine_ = any_engine(first_choice(*engine_, universe), universe, copier(*engine_, {}));
  }
  ++made_;
}

void Timeline::step(Generation count, const std::stop_token& stop) {
  const Stopwatch watch;
  const auto note = [&] {
    work_seconds_ += watch.seconds();
    stepping_seconds_ += watch.seconds();
    reached_ = std::max(reached_, engine_->generation());
  };
  try {
    engine_->advance(count, stop);
  } catch (...) {
    note();
    throw;
  }
  note();
}

/// Takes a checkpoint if the work that it would save is `work_ratio` times its cost, and it fits the budget.
void Timeline::checkpoint_after(double work_ratio) {
  constexpr double bytes_per_second = 400e6;
  constexpr double least_cost = 0.002;
  const bool tree = engine_->kind() == EngineKind::hashlife;
  const double bytes = tree ? 0 : bytes_within(*engine_, Rect::everything());
  const double cost =
      std::max(checkpoint_seconds_ > 0 ? checkpoint_seconds_ : bytes / bytes_per_second, least_cost);
  if (work_seconds_ < work_ratio * cost || bytes > 0.6 * static_cast<double>(history_.max_bytes())) return;
  if (history_.base_for(now()).moment == now()) return;
  const Stopwatch watch;
  history_.add_checkpoint({now(), std::make_shared<const Pattern>(Pattern{
                                      engine_->universe(), engine_->generation(), engine_->snapshot(), {}})});
  checkpoint_seconds_ = watch.seconds();
  work_seconds_ = 0;
}

}  // namespace petri::sandbox
