#pragma once

#include "sandbox/rule_watcher.h"
#include "ui/sandbox/code_area.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// Work on rule tables: the panel that edits one, installing a pasted one, and reloading the board's table
/// when its file changes. The text is compiled in the background whenever typing pauses, which finds its
/// faults.
class TableEditor {
 public:
  static constexpr float width = 440;

  explicit TableEditor(Session& session);

  Actions actions();
  void update();
  void draw();
  void draw_dialogs();

  /// Saves the text in the user's folder of rules, and runs it. A faulty table opens in the panel instead.
  void install(std::string_view pasted);
  /// Runs a .rule file from where it is. A browser installs it.
  void open_file(const std::filesystem::path& path);

  bool unsaved() const { return text_ != saved_text_; }
  /// Calls `then` once the user has saved any changes to the text, or given them up.
  void when_saved(std::function<void()> then);
  /// Why the table's file could not be reloaded after its last change. Empty if it could.
  const std::string& reload_problem() const { return reload_problem_; }

 private:
  enum class AfterCheck { nothing, show_fault, install, run };

  void edit_board_rule();
  void edit_new_table();
  void show_panel() { session_.side_panel = SidePanel::rule_table; }
  void load(std::string text, std::filesystem::path path, AfterCheck after_check = AfterCheck::show_fault);
  void recover(const sandbox::TableDraft& draft);
  void keep_draft();
  void forget_check(double seconds_to_next);
  void update_check();
  void act_on_check();
  void update_reload();
  void run(const Rule& rule);
  void save(std::function<void()> then = {});
  void write(const std::filesystem::path& path);
  void draw_footer();
  void draw_replace_question();
  void draw_unsaved_question();

  Session& session_;
  std::string text_;
  std::string saved_text_;      // The text as it was opened or last saved.
  std::filesystem::path path_;  // The file that the text came from. It may be empty.
  bool has_draft_ = false;      // Whether the worker holds a draft for the recovery file.
  CodeArea area_;

  std::optional<CheckedTable> check_;  // Of the present text.
  double check_due_ = 0;
  AfterCheck after_check_ = AfterCheck::nothing;
  Job<CheckedTable> checking_;

  bool asking_to_save_ = false;
  bool asking_to_replace_ = false;
  std::filesystem::path file_to_replace_;
  std::function<void()> after_saving_;

  Rule board_rule_;
  std::string reload_problem_;
  sandbox::RuleWatcher watcher_;
};

}  // namespace petri::ui
