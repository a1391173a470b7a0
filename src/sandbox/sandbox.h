#pragma once

#include "formats/pattern_file.h"
#include "sandbox/editing/editor.h"
#include "sandbox/running/simulation.h"

namespace petri::sandbox {

/// A simulation as a document: it can be edited, and it knows its file and whether it has unsaved changes.
class Sandbox : public Simulation {
 public:
  using Simulation::Simulation;
  using Reader = std::function<OpenedPattern(const Task&)>;

  Editor& editor() { return editor_; }

  /// Opening and clearing pause the simulation, and can be undone.
  void open(Pattern pattern, const std::filesystem::path& path = {}, const Task& task = {});
  void open_file(const std::filesystem::path& path, const Task& task = {});
  void open_with(const Reader& read, const std::filesystem::path& path, const Task& task = {});
  void open_text(std::string_view text, const Task& task = {});
  void clear_board();
  /// Opens unsaved work that an earlier run left.
  void recover(const SavedWork& work, const Task& task = {});
  /// Writes the board unless the format would lose something and `despite_losses` is off. Returns what would
  /// be, or was, lost.
  std::vector<std::string> save(const std::filesystem::path& path, bool despite_losses,
                                const Task& task = {});
  /// Whether there are changes that no file has. Merely running is no change.
  bool unsaved() const;
  void mark_as_saved() {
    saved_ = timeline().last_applied_change();
    saved_ahead_ = timeline().last_change_on_timeline();
    *saved_description_ = editor_.undo_stack().edited_description();
  }
  /// For a board that was opened from something other than a file, and is the user's work.
  void mark_as_unsaved() {
    saved_ = nullptr;
    in_no_file_ = timeline().last_applied_change();
  }
  /// The file that the board was opened from or last saved in, if any.
  const std::filesystem::path& path() const { return *path_; }

  /// The name, author and comments. An edit of them outlasts a rewind, and can be undone.
  std::shared_ptr<const Description> description() const;
  void describe(Description description);

  /// The sandbox holds the draft only so that it goes into the recovery file. Null if there is none.
  SharedDraft table_draft() const { return table_draft_; }
  void set_table_draft(SharedDraft draft) { table_draft_ = std::move(draft); }

  void set_universe(const Universe& universe, const Task& task = {});

  /// These three pause the simulation first.
  void return_to_start(const Task& task = {});
  void undo(const Task& task = {});
  void redo(const Task& task = {});

  /// The simulation's status, with the fields about editing and files filled in.
  Status full_status() const;

 private:
  void begin_era(const std::filesystem::path& path);

  Editor editor_{timeline(), running()};
  PerEra<std::filesystem::path> path_{timeline()};
  PerEra<std::shared_ptr<const Description>> saved_description_{timeline()};  // Null if never edited.
  PerEra<std::optional<OpeningView>> opening_view_{timeline()};
  SharedDraft table_draft_;
  SharedChange saved_;        // The last change that the saved file includes.
  SharedChange saved_ahead_;  // The timeline's last change at that save, if it was rewound.
  SharedChange in_no_file_;   // Counts as unsaved even if it starts an era, as recovered work does.
};

}  // namespace petri::sandbox
