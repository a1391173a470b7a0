#include "sandbox/undo_stack.h"

namespace petri::sandbox {
namespace {

const SharedChange& last_recorded_change(const Timeline& timeline) {
  return timeline.history().change(timeline.history().size() - 1);
}

}  // namespace

/// Stepping that followed a change made at rest is undone first, as Golly does it.
bool UndoStack::undoes_a_run() const {
  return !timeline_.last_applied_change()->while_running &&
         timeline_.now().generation > generation_after_last_change();
}

Generation UndoStack::generation_after_last_change() const {
  const Change& last = *timeline_.last_applied_change();
  return last.starts_era() ? timeline_.origin()->generation : last.at;
}

bool UndoStack::can_redo() const {
  return !undone_.empty() && newest_ == last_recorded_change(timeline_);
}

std::string UndoStack::undo_label() const {
  if (undoes_a_run()) return "run";
  return timeline_.now().changes > timeline_.history().oldest() + 1 ? timeline_.last_applied_change()->label
                                                                    : "";
}

std::string UndoStack::redo_label() const {
  return can_redo() ? undone_.back().label : "";
}

void UndoStack::undo(const Task& task) {
  const std::string label = undo_label();
  if (label.empty()) return;
  Moment target{timeline_.now().changes, generation_after_last_change()};
  if (!undoes_a_run()) {
    const History& history = timeline_.history();
    const std::uint64_t gesture = timeline_.last_applied_change()->gesture;
    --target.changes;
    while (gesture != 0 && history.change(target.changes - 1)->gesture == gesture) --target.changes;
    target.generation = history.change(target.changes)->at;
  }
  leave_for(target, target, label, task);
}

void UndoStack::redo(const Task& task) {
  if (!can_redo()) return;
  travel(undone_.back().moment, task, [this] {
    timeline_.set_end(undone_.back().end);
    undone_.pop_back();
  });
}

void UndoStack::return_to_start(const Task& task) {
  const Moment start = timeline_.moment_at(timeline_.origin()->generation);
  if (start == timeline_.now()) return;
  const bool same_future = start.changes == timeline_.end().changes;
  leave_for(start, same_future ? timeline_.end() : start, "run", task);
}

void UndoStack::leave_for(Moment moment, Moment end, std::string label, const Task& task) {
  const Bookmark here{timeline_.now(), timeline_.end(), std::move(label)};
  travel(moment, task, [&] {
    if (!can_redo()) undone_.clear();
    undone_.push_back(here);
    newest_ = last_recorded_change(timeline_);
    timeline_.set_end(end);
  });
}

/// A journey that is cut short still counts if running on from there leads to `moment`.
void UndoStack::travel(Moment moment, const Task& task, const std::function<void()>& commit) {
  try {
    timeline_.travel(moment, task);
  } catch (...) {
    if (timeline_.history().leads_to(timeline_.now(), moment)) commit();
    throw;
  }
  commit();
}

}  // namespace petri::sandbox
