#pragma once

#include "sandbox/timeline.h"

namespace petri::sandbox {

/// Decides which moments undo and redo travel to. Unlike a rewind, an undo also takes what it passes off the
/// timeline, so running on from there does not make it again.
class UndoStack {
 public:
  explicit UndoStack(Timeline& timeline) : timeline_(timeline) {}

  /// What undo or redo would take back or bring back; empty if nothing.
  std::string undo_label() const;
  std::string redo_label() const;
  void undo(const Task& task = {});
  void redo(const Task& task = {});
  /// Goes to the era's first generation, and undoes every later change.
  void return_to_start(const Task& task = {});

 private:
  /// A place that undo left, for redo to return to.
  struct Bookmark {
    Moment moment;
    Moment end;
    std::string label;
  };

  bool undoes_a_run() const;
  Generation generation_after_last_change() const;
  bool can_redo() const;
  void leave_for(Moment moment, Moment end, std::string label, const Task& task);
  void travel(Moment moment, const Task& task, const std::function<void()>& commit);

  Timeline& timeline_;
  std::vector<Bookmark> undone_;
  SharedChange newest_;  // The history's last change when the bookmarks were made. A new one voids them.
};

}  // namespace petri::sandbox
