#include "sandbox/sandbox.h"

#include "formats/save_warning.h"

namespace petri::sandbox {

void Sandbox::open(Pattern pattern, const std::filesystem::path& path, const Task& task) {
  timeline().open(std::move(pattern), path.empty() ? "new board" : "opening", task);
  begin_era(path);
}

void Sandbox::begin_era(const std::filesystem::path& path) {
  *path_ = path;
  editor_.select({});
  pause();
}

void Sandbox::open_with(const Reader& read, const std::filesystem::path& path, const Task& task) {
  const auto half = [&task](double from) {
    return Task{task.stop, [&task, from](double done) { task.reach(from + done / 2); }};
  };
  OpenedPattern opened = read(half(0));
  open(std::move(opened.pattern), path, half(0.5));
  *opening_view_ = opened.view;
  for (std::string& notice : opened.notices) notify(Notice::Kind::warning, std::move(notice));
}

void Sandbox::open_file(const std::filesystem::path& path, const Task& task) {
  const ReadOptions options{.max_memory = timeline().engine().options().max_memory};
  open_with([&](const Task& reading) { return read_pattern_file(path, options, reading); }, path, task);
}

void Sandbox::open_text(std::string_view text, const Task& task) {
  const ReadOptions options{.max_memory = timeline().engine().options().max_memory,
                            .board_rule = to_string(timeline().engine().universe().rule)};
  open_with([&](const Task& reading) { return read_pattern(text, options, reading); }, {}, task);
}

void Sandbox::clear_board() {
  timeline().open({timeline().engine().universe()}, "Reset Board");
  begin_era({});
}

void Sandbox::recover(const SavedWork& work, const Task& task) {
  pause();
  const SharedPattern before = timeline().origin();
  try {
    timeline().follow(work, task);
  } catch (const Cancelled&) {
    // If the starting pattern is already open, cancelling loses nothing: the changes lie ahead on the
    // timeline.
    if (timeline().origin() == before) throw;
  }
  begin_era({});
  mark_as_unsaved();
  table_draft_ = work.table_draft;
}

std::vector<std::string> Sandbox::save(const std::filesystem::path& path, bool despite_losses,
                                       const Task& task) {
  const Format format = format_for(path);
  const auto about = description();
  const PatternView board(timeline().engine(), *about);
  std::vector<std::string> lost = losses(board, format);
  if (!lost.empty() && !despite_losses) return lost;
  write_pattern_file(path, board, task);
  if (const auto warning = save_warning(board, format)) notify(Notice::warning, *warning);
  *path_ = path;
  mark_as_saved();
  return lost;
}

std::shared_ptr<const Description> Sandbox::description() const {
  if (auto edited = editor_.undo_stack().edited_description()) return edited;
  const SharedPattern origin = timeline().origin();
  return {origin, &origin->description};
}

void Sandbox::describe(Description description) {
  if (description != *this->description()) editor_.undo_stack().describe(std::move(description));
}

bool Sandbox::unsaved() const {
  if (editor_.undo_stack().edited_description() != *saved_description_) return true;
  const SharedChange& last = timeline().last_applied_change();
  const SharedChange& latest = timeline().last_change_on_timeline();
  if (latest != last && latest != saved_ahead_) return true;
  return last != saved_ && (!last->starts_era() || last == in_no_file_);
}

void Sandbox::set_universe(const Universe& universe, const Task& task) {
  timeline().set_universe(universe, running(), task);
  editor_.set_selection(editor_.selection());
}

void Sandbox::return_to_start(const Task& task) {
  pause();
  editor_.undo_stack().return_to_start(task);
}

void Sandbox::undo(const Task& task) {
  pause();
  editor_.undo(task);
}

void Sandbox::redo(const Task& task) {
  pause();
  editor_.redo(task);
}

Status Sandbox::full_status() const {
  Status all = status();
  all.description = description();
  all.path = *path_;
  all.opening_view = *opening_view_;
  all.unsaved = unsaved();
  all.undo_label = editor_.undo_stack().undo_label();
  all.redo_label = editor_.undo_stack().redo_label();
  all.drawing_state = editor_.drawing_state();
  all.selection = editor_.selection();
  all.mirror = editor_.mirror();
  all.piece_limit = editor_.pieces().limit();
  all.pieces_left = editor_.pieces().left();
  return all;
}

}  // namespace petri::sandbox
