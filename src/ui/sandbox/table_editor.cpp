#include "ui/sandbox/table_editor.h"

#include <fmt/format.h>

#include "base/text.h"
#include "formats/rule_folders.h"
#include "system/browser.h"
#include "system/files.h"
#include "ui/sandbox/forms.h"

namespace petri::ui {
namespace {

constexpr std::string_view starter_table = R"(@RULE MyRule

@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute

var a={0,1,2}
var b={a}
var c={a}
var d={a}

# The cell, its neighbours, and its next state.
# The first line that matches counts.
0,1,a,b,c,1
1,a,b,c,d,2
2,a,b,c,d,0

@COLORS
1 255 200 80
2 200 70 60

@ICONS
circles
)";

/// Nothing if the file is missing, or is not text.
std::optional<std::string> table_in(const std::filesystem::path& path) {
  try {
    return plain_rule_text(read_file(path, largest_rule_file));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

TableEditor::TableEditor(Session& session)
    : session_(session), checking_(session.host.waker()), watcher_(session.max_memory, session.host.waker()) {
  session.worker().ask(command::GetTableDraft{}, [this](const sandbox::SharedDraft& draft) {
    if (draft) recover(*draft);
  });
}

void TableEditor::recover(const sandbox::TableDraft& draft) {
  load(draft.text, path_named(draft.path).value_or(""));
  saved_text_ = draft.saved_text;
  has_draft_ = true;
  show_panel();
}

/// Call after every change of the text, or of the saved text.
void TableEditor::keep_draft() {
  if (!has_draft_ && !unsaved()) return;
  has_draft_ = unsaved();
  sandbox::SharedDraft draft;
  if (has_draft_)
    draft =
        std::make_shared<const sandbox::TableDraft>(sandbox::TableDraft{text_, saved_text_, path_.string()});
  session_.post(command::SetTableDraft{std::move(draft)});
}

Actions TableEditor::actions() {
  const bool has_table = session_.rule().family() == "Tables" || unsaved();
  return {{icon::pencil, "Edit the rule table", "", [this] { edit_board_rule(); }, has_table},
          {icon::plus, "New rule table", "", [this] { edit_new_table(); }}};
}

void TableEditor::edit_new_table() {
  when_saved([this] {
    load(std::string(starter_table), {});
    show_panel();
  });
}

void TableEditor::edit_board_rule() {
  if (unsaved()) return show_panel();
  const Rule& rule = session_.rule();
  const std::string name = to_string(rule);
  if (const std::filesystem::path path = sandbox::own_file_of(rule); !path.empty()) {
    // The board may run a pattern's own version of the table, and then that version is the one to edit.
    const std::optional<std::string> in_file = table_in(path);
    const auto runs = [&](const std::string& text) {
      return plain_rule_text(load_rule_file({}, blocks_of(text), name, {}).text) ==
             plain_rule_text(rule.rule_file());
    };
    load(in_file && (!reload_problem_.empty() || runs(*in_file)) ? *in_file : rule.rule_file(), path);
  } else if (const std::optional<RuleFile> installed = find_installed_rule_file(name, {})) {
    // The copy gets a name of its own. Under the old name it would change every pattern of that rule.
    load("@RULE My" + name + installed->text.substr(installed->text.find('\n')), {});
  } else {
    return toast(fmt::format("{} is built in, and has no table to edit.", name));
  }
  show_panel();
}

void TableEditor::install(std::string_view pasted) {
  if (pasted.size() > largest_rule_file)
    throw InputError(fmt::format("the pasted rule passes the limit of {} MiB", largest_rule_file >> 20));
  when_saved([this, text = plain_rule_text(pasted)] { load(text, {}, AfterCheck::install); });
}

void TableEditor::open_file(const std::filesystem::path& path) {
  // A browser has only a copy of the file, which is deleted in time, and any edits would go with it.
  if (in_browser) return install(read_file(path, largest_rule_file));
  when_saved([this, whole_path = absolute(path), text = plain_rule_text(read_file(path, largest_rule_file))] {
    load(text, whole_path, AfterCheck::run);
    watcher_.watch(whole_path);
  });
}

void TableEditor::load(std::string text, std::filesystem::path path, AfterCheck after_check) {
  text_ = saved_text_ = std::move(text);
  path_ = std::move(path);
  keep_draft();
  area_.text_replaced();
  forget_check(0);
  after_check_ = after_check;
}

void TableEditor::forget_check(double seconds_to_next) {
  check_.reset();
  checking_.cancel();
  check_due_ = now() + seconds_to_next;
  after_check_ = AfterCheck::nothing;
  redraw_in(seconds_to_next);
}

void TableEditor::update() {
  if (!session_.ready()) return;
  update_reload();
  update_check();
}

void TableEditor::update_check() {
  if (std::optional<CheckedTable> check = checking_.take()) check_ = std::move(check);
  if (check_) return act_on_check();
  if (checking_.busy() || (text_.empty() && !unsaved())) return;
  if (now() < check_due_) return redraw_in(check_due_ - now());
  checking_.start([text = text_, source = path_, max_memory = session_.max_memory](const Task& task) {
    return check_edited_table(text, source, {max_memory, task.stop});
  });
}

void TableEditor::act_on_check() {
  const AfterCheck wanted = std::exchange(after_check_, AfterCheck::nothing);
  if (wanted == AfterCheck::nothing) return;
  if (check_->line != 0) area_.scroll_to(check_->line);
  if (wanted == AfterCheck::show_fault) return;
  if (!check_->problem.empty()) show_panel();
  if (check_->rule) return wanted == AfterCheck::install ? save() : run(*check_->rule);
  toast(wanted == AfterCheck::install ? "The pasted table has a fault, so it is not installed yet."
                                      : "The table has a fault, so the board keeps its rule.",
        Notice::warning);
  if (path_ == watcher_.path() && wanted == AfterCheck::run) reload_problem_ = check_->problem;
}

void TableEditor::run(const Rule& rule) {
  reload_problem_.clear();
  session_.post(command::SetUniverse{{rule, session_.board()}});
}

void TableEditor::update_reload() {
  // A command that is on its way may be about to change the rule or the board.
  if (!session_.settled()) return;
  if (const Rule& rule = session_.rule(); rule != board_rule_) {
    board_rule_ = rule;
    if (const std::filesystem::path file = sandbox::own_file_of(rule); file != watcher_.path()) {
      watcher_.watch(file);
      reload_problem_.clear();
    }
  }
  const std::optional<CheckedTable> reload = watcher_.take();
  if (!reload) return;
  if (path_ == watcher_.path() && !unsaved()) load(table_in(path_).value_or(text_), path_);
  const std::string file = in_quotes(watcher_.path().filename().string());
  reload_problem_ = reload->rule ? "" : reload->problem;
  if (!reload->rule) {
    toast(fmt::format("{} has a fault, so the board keeps its rule: {}.", file, reload->problem),
          Notice::error);
  } else if (*reload->rule != board_rule_) {
    run(*reload->rule);
    if (reload->problem.empty()) return toast(fmt::format("Reloaded {}.", file), Notice::success);
    toast(fmt::format("Reloaded {} without its icons: {}.", file, reload->problem), Notice::warning);
  }
}

void TableEditor::when_saved(std::function<void()> then) {
  if (!unsaved()) return then();
  after_saving_ = std::move(then);
  asking_to_save_ = true;
  show_panel();
  redraw_in();
}

/// A faulty table is saved too, so that work can stop at any point. A file is replaced without a question
/// only if it holds the text that is being edited.
void TableEditor::save(std::function<void()> then) {
  after_saving_ = std::move(then);
  const std::filesystem::path path = file_for_table(text_, path_);
  const std::optional<std::string> in_file = table_in(path);
  if (!exists(path) || in_file == plain_rule_text(saved_text_) || in_file == plain_rule_text(text_))
    return write(path);
  file_to_replace_ = path;
  asking_to_replace_ = true;
  redraw_in();
}

void TableEditor::write(const std::filesystem::path& path) {
  if (const std::string text = plain_rule_text(text_); table_in(path) != text) write_user_file(path, text);
  if (path != path_) {
    toast(in_browser ? "The table is saved in this browser."
                     : fmt::format("The table is saved as {}.", path.string()),
          Notice::success);
  }
  path_ = path;
  saved_text_ = text_;
  keep_draft();
  watcher_.watch(path);
  after_check_ = AfterCheck::run;
  check_due_ = 0;
  redraw_in();
  if (!after_saving_) return;
  // What follows may load another text, which would drop the run of this one.
  if (check_ && check_->rule) act_on_check();
  std::exchange(after_saving_, nullptr)();
}

void TableEditor::draw() {
  // ImGui goes through all of a field's text in each frame.
  constexpr std::size_t largest_edited = 1 << 20;
  constexpr float footer_height = control_height + 44;
  const std::string title = path_.empty() ? "Rule table" : path_.filename().string();
  label(unsaved() ? title + " *" : title, Font::bold, 0, room() - control_height - 2);
  if (!in_browser) tooltip(path_.string());
  beside(2);
  if (icon_button(icon::close, "Close the table"))
    when_saved([this] { session_.side_panel = SidePanel::rules; });
  if (text_.size() > largest_edited) {
    footnote(
        "A table of over 1 MiB is too large to edit here. Petri reloads it when another editor saves it.");
  } else if (area_.draw("Table text", text_, ImGui::GetContentRegionAvail().y - footer_height - item_gap,
                        check_ ? check_->line : 0, check_ && check_->rule ? theme().warning : theme().bad)) {
    constexpr double pause_in_typing = 0.4;
    forget_check(pause_in_typing);
    keep_draft();
  }
  draw_footer();
}

void TableEditor::draw_footer() {
  constexpr float verdict_height = 36;
  ImGui::BeginChild("verdict", {0, verdict_height});
  if (check_ && !check_->problem.empty()) {
    problem_line(check_->rule ? "The icons are left out: " + check_->problem : check_->problem);
  } else if (check_) {
    const bool running = *check_->rule == session_.rule();
    footnote(fmt::format("No faults. {} {} has {}.", running ? "The board's rule" : "The rule",
                         to_string(*check_->rule), counted(check_->rule->states(), "state")));
  } else if (checking_.busy() && !checking_.cancelled()) {
    footnote("Compiling…");
  }
  ImGui::EndChild();
  const bool saving =
      button({.icon = icon::save,
              .label = "Save and use",
              .tip = "Save the table, and make it the board's rule. Ctrl+S does so while you type",
              .tone = Tone::primary});
  if (saving || (area_.typing() && pressed_while_typing("Ctrl+S"))) reporting_errors([this] { save(); });
  if (!check_ || check_->line == 0) return;
  beside();
  if (button({.label = fmt::format("Show line {}", check_->line)})) area_.scroll_to(check_->line);
}

void TableEditor::draw_dialogs() {
  reporting_errors([this] { draw_unsaved_question(); });
  reporting_errors([this] { draw_replace_question(); });
}

void TableEditor::draw_replace_question() {
  Dialog dialog{"Replace the rule file?", asking_to_replace_, 460};
  if (!dialog) return;
  paragraph(
      fmt::format("{} already holds a different table. To keep both, change the name on the @RULE line.",
                  in_quotes(file_to_replace_.filename().string())));
  if (!in_browser) footnote(file_to_replace_.string());
  const int choice = dialog.closing_buttons({{.label = "Replace", .tone = Tone::danger},
                                             {.label = "Cancel"},
                                             {.label = "Change the name", .tone = Tone::primary}});
  if (choice == 0) write(file_to_replace_);
  if (choice != 2) return;
  show_panel();
  area_.scroll_to(1);
}

void TableEditor::draw_unsaved_question() {
  Dialog dialog{"Save the rule table?", asking_to_save_, 420};
  if (!dialog) return;
  paragraph("The rule table has changes that are not in any file.");
  const int choice = dialog.closing_buttons({{.label = "Don't save", .tone = Tone::danger},
                                             {.label = "Cancel"},
                                             {.label = "Save", .keys = "Enter", .tone = Tone::primary}});
  if (choice == 2) save(after_saving_);
  if (choice != 0) return;
  load(saved_text_, path_);
  std::exchange(after_saving_, nullptr)();
}

}  // namespace petri::ui
