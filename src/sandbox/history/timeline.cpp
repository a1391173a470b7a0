#include "sandbox/history/timeline.h"

#include <fmt/format.h>

#include "base/stopwatch.h"
#include "base/text.h"
#include "engines/card/card_lost.h"
#include "life/jump_slicer.h"

namespace petri::sandbox {
namespace {

/// An edit that overwrites more bytes than this keeps no copy of them, and is undone from a checkpoint.
constexpr double most_overwritten_bytes = 16 << 20;

/// For loading a checkpoint, which must not be cancelled because that would leave half a board.
Task without_stop(const Task& task) {
  return {{}, task.progress};
}

/// A guess at the length of a run in the window, for the first choice of an engine.
constexpr Generation usual_run = 10'000;

}  // namespace

Timeline::Timeline(TimelineOptions options)
    : options_(std::move(options)),
      chooser_(options_.engines),
      choice_{options_.engine, usual_run},
      history_(options_.history_bytes) {
  // The user's engine may be slow to create, so it is not made until the first pattern is opened.
  const auto empty = std::make_shared<const Pattern>();
  engine_ = chooser_.load({}, *empty);
  record({}, {.what = empty});
}

std::vector<Generation> Timeline::change_generations() const {
  std::vector<Generation> generations;
  for (std::size_t index = history_.era_of(now()).moment.changes; index < end_.changes; ++index) {
    const Generation at = history_.change(index)->at;
    if (generations.empty() || generations.back() != at) generations.push_back(at);
  }
  return generations;
}

/// Falls back to the automatic choice if the user's engine cannot run a rule that the board had earlier.
EngineChoice Timeline::choice_for_past(const Universe& universe) const {
  EngineChoice choice = choice_;
  if (choice.named && choice.named->refusal(universe)) choice.named = nullptr;
  return choice;
}

void Timeline::record(Moment before, Change change, std::optional<Overwritten> overwritten) {
  history_.record(before, std::move(change), std::move(overwritten));
  applied_ = history_.size();
  end_ = now();
  ++revision_;
}

void Timeline::open(Pattern pattern, std::string label, const Task& task) {
  // The first pattern replaces the empty board that the timeline started with, so undo cannot return to that.
  const bool first = blank();
  const Moment before = first ? Moment{} : now();
  if (!first) checkpoint_after(1);
  const auto* cells = std::get_if<Cells>(&pattern.content);
  if (!first && cells && cells->empty() && pattern.universe == engine_->universe()) {
    engine_->load(pattern.content, pattern.generation);
  } else {
    engine_ = chooser_.load(choice_, pattern, task);
  }
  work_seconds_ = checkpoint_seconds_ = 0;
  record(before, {.what = std::make_shared<const Pattern>(std::move(pattern)), .label = std::move(label)});
}

void Timeline::follow(const SavedWork& work, const Task& task) {
  Pattern base = *work.base;
  base.description = work.description;
  open(std::move(base), "recovery", task);
  for (const SharedChange& change : work.changes) history_.record({end_.changes++, change->at}, *change, {});
  end_.generation = work.generation;
  travel({end_.changes, work.generation}, task);
}

void Timeline::follow_on_new_engine(const EngineKind* named, const SavedWork& work, const Task& task) {
  choice_.named = named;
  engine_ = chooser_.load(choice_, {engine_->universe(), engine_->generation()});
  work_seconds_ = 0;  // Keeps the empty board from becoming a checkpoint.
  follow(work, task);
}

void Timeline::edit(Change change, const Task& task, const std::function<void(Change&)>& check) {
  const Edit& edit = std::get<Edit>(change.what);
  const Moment before = now();
  std::optional<Overwritten> overwritten;
  if (bytes_overwritten(*engine_, edit) <= most_overwritten_bytes) {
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
      rebuild(before, without_stop(task));
    }
    throw;
  }
  work_seconds_ += watch.seconds();
  record(before, std::move(change), std::move(overwritten));
}

void Timeline::append(const Change& change) {
  apply_whole(std::get<Edit>(change.what));
  record(now(), change);
}

void Timeline::set_universe(const Universe& universe, bool while_running, const Task& task) {
  if (universe == engine_->universe()) return;
  checkpoint_after(1);
  const char* label = universe.board == engine_->universe().board ? "rule change" : "board change";
  engine_ = chooser_.copy(choice_, *engine_, universe, task);
  record(now(), {.what = universe, .label = label, .while_running = while_running});
}

void Timeline::choose_engine(const EngineChoice& choice, const Task& task) {
  if (!choice.named || choice.named != choice_.named || choice.named != &engine_->kind()) {
    engine_ = chooser_.copy(choice, *engine_, engine_->universe(), task);
    ++revision_;
  }
  choice_ = choice;
}

void Timeline::set_engine(const EngineKind* named, const Task& task) {
  choose_engine({named, usual_run, choice_.compared}, task);
}

void Timeline::set_compared(bool compared, const Task& task) {
  if (compared != choice_.compared) choose_engine({choice_.named, usual_run, compared}, task);
}

Moment Timeline::moment_at(Generation generation) const {
  std::size_t changes = applied_;
  const std::size_t start = history_.era_of(now()).moment.changes;
  while (changes > start && history_.change(changes - 1)->at > generation) --changes;
  while (changes < end_.changes && history_.change(changes)->at <= generation) ++changes;
  return {changes, generation};
}

void Timeline::advance(Generation count, const std::stop_token& stop, double seconds) {
  const Stopwatch watch;
  while (count != 0 && !stop.stop_requested()) {
    const Generation from = engine_->generation();
    step(applied_ < end_.changes ? std::min(count, history_.change(applied_)->at - from) : count, stop,
         seconds);
    count -= engine_->generation() - from;
    while (applied_ < end_.changes && history_.change(applied_)->at == engine_->generation())
      apply_next_change();
    if (watch.seconds() >= seconds) break;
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

void Timeline::lend(const std::function<void(Engine&)>& use) {
  const Moment moment = now();
  checkpoint_after(0);
  try {
    use(*engine_);
  } catch (...) {
    travel(moment);
    throw;
  }
  travel(moment);
}

void Timeline::recover(Moment target, const Task& task) {
  // A card is often lost only because the device slept, and the CPU could take minutes to repeat the card's
  // work. So the card gets a second chance before the CPU takes over.
  constexpr int most_losses = 2;
  const Pattern blank{engine_->universe()};
  while (true) {
    if (++cards_lost_ > most_losses) {
      chooser_.distrust(gpu_kind);
      choice_.named = nullptr;
    }
    try {
      engine_ = chooser_.load(choice_, blank);
      return rebuild(target, without_stop(task));
    } catch (const CardLost&) {
      if (cards_lost_ > most_losses) throw;
    } catch (const MachineError&) {
      if (cards_lost_ > most_losses) throw;
      cards_lost_ = most_losses;
    }
  }
}

void Timeline::travel(Moment target, const Task& task) {
  if (undo_edits_to(target)) return;
  // Loading a checkpoint costs about as much as stepping this many generations.
  constexpr Generation near = 8;
  const bool on_the_way = history_.leads_to(now(), target) &&
                          (now() >= history_.base_for(target).moment ||
                           (applied_ == target.changes && target.generation - now().generation <= near));
  on_the_way ? replay(target, task) : rebuild(target, task);
}

/// Undoes edits of the present generation from what they overwrote, which is instant on any board.
bool Timeline::undo_edits_to(Moment target) {
  if (target.generation != engine_->generation() || target.changes >= applied_) return false;
  for (std::size_t index = target.changes; index < applied_; ++index) {
    if (!history_.overwritten(index) || history_.change(index)->at != target.generation) return false;
  }
  for (; applied_ > target.changes; --applied_) history_.overwritten(applied_ - 1)->restore(*engine_);
  ++revision_;
  return true;
}

void Timeline::rebuild(Moment target, const Task& task) {
  const StoredBoard base = history_.base_for(target);
  const Pattern& pattern = *base.pattern;
  const auto fill = [&](Engine& engine) {
    base.saved ? engine.restore(*base.saved, pattern.generation)
               : engine.load(pattern.content, pattern.generation, without_stop(task));
  };
  const auto move_to_new_engine = [&](const EngineChoice& choice) {
    std::unique_ptr<Engine> engine = chooser_.load(choice, pattern, without_stop(task));
    if (base.saved) fill(*engine);
    engine_ = std::move(engine);
  };
  try {
    pattern.universe == engine_->universe() ? fill(*engine_)
                                            : move_to_new_engine(choice_for_past(pattern.universe));
  } catch (const OverBudget&) {
    move_to_new_engine({});  // This board did fit in some other engine, so let the chooser find it.
  }
  applied_ = base.moment.changes;
  work_seconds_ = 0;
  ++revision_;
  replay(target, task);
}

void Timeline::replay(Moment target, const Task& task) {
  // A user who rewinds is likely to rewind again, so take checkpoints more often near the target.
  constexpr double work_near_target = 2;
  constexpr double slice_seconds = 0.02;
  const Generation start = engine_->generation();
  const bool known = target.generation <= end_.generation;
  JumpSlicer slicer(target.generation - start);
  while (now() != target) {
    const Generation from = engine_->generation();
    const double done =
        static_cast<double>(from - start) / std::max(static_cast<double>(target.generation - start), 1.0);
    task.reach(done);
    const Generation until = applied_ < target.changes ? history_.change(applied_)->at : target.generation;
    if (until == from) {
      apply_next_change();
      continue;
    }
    const Stopwatch watch;
    step(slicer.next(until - from), task.stop, slice_seconds);
    slicer.note(engine_->generation() - from, watch.seconds(), engine_->kind());
    checkpoint_after(known && done > 0.5 ? std::min(work_near_target, options_.work_per_checkpoint)
                                         : options_.work_per_checkpoint);
  }
}

/// An edit that fails halfway, such as a move that has lifted its cells, must not stay on the board.
void Timeline::apply_whole(const Edit& edit) {
  try {
    apply_edit(*engine_, edit);
  } catch (...) {
    rebuild(now(), {});
    throw;
  }
}

void Timeline::apply_next_change() {
  const Change& change = *history_.change(applied_);
  ++revision_;
  if (const auto* edit = std::get_if<Edit>(&change.what)) {
    apply_whole(*edit);
  } else {
    const auto& universe = std::get<Universe>(change.what);
    engine_ = chooser_.copy(choice_for_past(universe), *engine_, universe);
  }
  ++applied_;
}

void Timeline::step(Generation count, const std::stop_token& stop, double seconds) {
  const Stopwatch watch;
  const auto note = [&] {
    work_seconds_ += watch.seconds();
    end_.generation = std::max(end_.generation, engine_->generation());
  };
  try {
    engine_->advance(count, stop, seconds);
  } catch (...) {
    note();
    throw;
  }
  note();
}

/// Takes a checkpoint if the work since the last one is `work_ratio` times the cost of taking it.
void Timeline::checkpoint_after(double work_ratio) {
  constexpr double bytes_per_second = 1e9;
  constexpr double least_cost = 0.002;
  const double bytes = engine_->kind().stores_tree ? 0 : bytes_within(*engine_, Rect::everything());
  const double cost =
      std::max(checkpoint_seconds_ > 0 ? checkpoint_seconds_ : bytes / bytes_per_second, least_cost);
  if (work_seconds_ < work_ratio * cost || history_.base_for(now()).moment == now()) return;

  // A huge board gets room for about four checkpoints, as far as the engine leaves that much of the memory
  // budget.
  const std::size_t used = engine_->memory_used();
  const std::size_t spare = engine_->options().max_memory - std::min(used, engine_->options().max_memory);
  const bool huge = 4 * bytes > static_cast<double>(TimelineOptions{}.history_bytes);
  history_.set_max_bytes(
      std::max(options_.history_bytes, huge ? std::min(static_cast<std::size_t>(5 * bytes), spare) : 0));
  if (bytes > 0.8 * static_cast<double>(history_.max_bytes())) return;

  const Stopwatch watch;
  work_seconds_ = 0;
  std::shared_ptr<const SavedBoard> saved;
  try {
    saved = engine_->save();
  } catch (const OverBudget&) {
    return;  // The graphics card is full. Rewinding only takes longer.
  }
  Pattern pattern{engine_->universe(), engine_->generation(), saved ? Cells{} : engine_->snapshot()};
  history_.add_checkpoint({now(), std::make_shared<const Pattern>(std::move(pattern)), std::move(saved)});
  checkpoint_seconds_ = watch.seconds();
}

}  // namespace petri::sandbox
