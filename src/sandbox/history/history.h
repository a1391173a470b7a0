#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sandbox/history/selection.h"

namespace petri::sandbox {

using SharedPattern = std::shared_ptr<const Pattern>;

/// Anything that happens to a board other than stepping. Opening a pattern starts a new era, which is the
/// stretch of history until the next pattern is opened.
struct Change {
  std::variant<Edit, Universe, SharedPattern> what;
  std::string label;          // Follows the word "Undo".
  Generation at = 0;          // The generation that the board had reached.
  std::uint64_t gesture = 0;  // Consecutive changes with the same gesture, unless 0, are undone together.
  std::uint64_t serial = 0;   // Counts up with each change that is recorded, even after an undo.
  bool while_running = false;
  Selection selection_before;
  Selection selection_after;
  std::array<std::int64_t, 2> pieces{};  // The pieces that the change cost each player, under a piece limit.

  bool starts_era() const { return std::holds_alternative<SharedPattern>(what); }
};
using SharedChange = std::shared_ptr<const Change>;

/// A point in the history. The number of changes applied and the generation reached together determine the
/// cells.
struct Moment {
  std::size_t changes = 0;
  Generation generation = 0;

  friend auto operator<=>(const Moment&, const Moment&) = default;
};

/// A checkpoint, or the pattern that starts an era.
struct StoredBoard {
  Moment moment;
  SharedPattern pattern;
  std::shared_ptr<const SavedBoard> saved;  // If set, this holds the cells, and `pattern` is empty.

  std::size_t bytes() const { return saved ? saved->bytes() : bytes_of(pattern->content); }
};

/// The rule-table editor's text, while it has changes that are in no file.
struct TableDraft {
  std::string text;
  std::string saved_text;  // The text as it was opened or last saved.
  std::string path;        // The file that it came from, if any.
};
using SharedDraft = std::shared_ptr<const TableDraft>;

/// A starting pattern and the changes that lead from it to a board. It shares the history's data, so it is
/// cheap to take and safe to hand to another thread.
struct SavedWork {
  SharedPattern base;
  std::vector<SharedChange> changes;
  Generation generation = 0;
  Description description;
  SharedDraft table_draft;  // May be null.
};

/// Every change in order, and checkpoints between them. Stepping is deterministic, so the changes alone
/// give any moment; the checkpoints only make that quick, and are thinned to stay within the budget.
class History {
 public:
  explicit History(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  std::size_t size() const { return entries_.size(); }
  const SharedChange& change(std::size_t index) const { return entries_[index].change; }
  /// The cells that a change overwrote, unless they were dropped to save memory.
  const std::optional<Overwritten>& overwritten(std::size_t index) const { return entries_[index].before; }
  /// The oldest change that is still known. It starts an era.
  std::size_t oldest() const { return oldest_; }
  /// The serial number of the change that was recorded last.
  std::uint64_t last_serial() const { return entries_.back().change->serial; }
  std::size_t bytes() const { return bytes_; }
  std::size_t max_bytes() const { return max_bytes_; }
  void set_max_bytes(std::size_t max_bytes) { max_bytes_ = max_bytes; }

  /// Until it is called with an empty label, all changes get this label and are undone together. Undo never
  /// stops within such a group, so a change that starts an era replaces the group's earlier changes.
  void group_changes(std::string label);

  /// Appends `change` at `now`, and drops any changes that came after `now`.
  void record(Moment now, Change change, std::optional<Overwritten> before);
  void add_checkpoint(StoredBoard checkpoint);

  /// The pattern that started the era of `moment`.
  StoredBoard era_of(Moment moment) const;
  /// Whether `to` can be reached from `from` by stepping forwards and replaying the changes on the way.
  bool leads_to(Moment from, Moment to) const;
  /// The latest stored board that leads to `moment`.
  StoredBoard base_for(Moment moment) const;
  SavedWork work_up_to(Moment moment) const;

 private:
  struct Entry {
    SharedChange change;
    std::optional<Overwritten> before;
    std::size_t era = 0;  // The index of the change that started this entry's era.

    std::size_t bytes() const;
  };

  void fit_budget(Moment now);
  void drop_checkpoint(std::size_t index);
  std::size_t least_useful_checkpoint(Moment now) const;
  bool forget_oldest_era(Moment now);

  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::size_t oldest_ = 0;
  std::uint64_t recorded_ = 0;
  std::string group_label_;
  std::uint64_t group_gesture_ = 0;  // 0 while changes are not grouped.
  std::vector<Entry> entries_;
  std::vector<StoredBoard> checkpoints_;  // In order of their moments.
};

}  // namespace petri::sandbox
