#include "sandbox/autosave.h"

#include <fmt/format.h>

#include "system/browser.h"

namespace petri::sandbox {
namespace {

/// The least time between two writes. A desktop window writes once more as it closes, which a web page
/// cannot.
constexpr double least_pause = in_browser ? 0.2 : 1;

}  // namespace

Autosave::Autosave(Sandbox& sandbox, const std::filesystem::path& folder, bool recover)
    : sandbox_(sandbox), recovery_(folder, recover) {}

bool Autosave::restore(const Task& task) {
  const std::optional<SavedWork> work = recovery_.adopted();
  if (!work) return false;
  try {
    sandbox_.recover(*work, task);
  } catch (...) {
    recovery_.leave();
    throw;
  }
  kept_change_ = sandbox_.timeline().last_change_on_timeline();
  kept_generation_ = sandbox_.timeline().latest().generation;
  kept_description_ = sandbox_.description();
  kept_draft_ = sandbox_.table_draft();
  sandbox_.notify(Notice::Kind::success, "Recovered the work that was not saved last time.");
  return true;
}

std::optional<double> Autosave::update() {
  if ((sandbox_.unsaved() || sandbox_.table_draft()) && edited_since_write()) note_edits_at_risk(true);
  const std::optional<double> wait = update_file();
  const bool up_to_date = !edited_since_write() && !recovery_.busy() && failure_.empty();
  if (!wait || up_to_date) note_edits_at_risk(false);
  return wait;
}

bool Autosave::edited_since_write() const {
  return kept_change_ != sandbox_.timeline().last_change_on_timeline() ||
         kept_description_ != sandbox_.description() || kept_draft_ != sandbox_.table_draft();
}

/// The page asks its user before it is closed or reloaded, while any board has edits at risk.
void Autosave::note_edits_at_risk(bool at_risk) {
  if (std::exchange(edits_at_risk_, at_risk) == at_risk) return;
  if constexpr (in_browser) ask_page("countBoardsAtRisk", at_risk ? "1" : "-1");
}

std::optional<double> Autosave::update_file() {
  constexpr double shortest_wait = 0.1;
  if (!sandbox_.unsaved() && !sandbox_.table_draft()) {
    if (std::exchange(kept_change_, nullptr)) recovery_.forget();
    failure_.clear();
    return std::nullopt;
  }
  note_failure([this] {
    if (recovery_.check()) failure_.clear();
  });
  if (recovery_.busy()) return shortest_wait;
  const Timeline& timeline = sandbox_.timeline();
  const bool edited = edited_since_write();
  if (!edited && kept_generation_ == timeline.latest().generation && failure_.empty()) return std::nullopt;
  // Generations can be computed again, so they are less urgent than edits.
  const bool urgent = edited || (!sandbox_.running() && failure_.empty());
  const double wait = pause_seconds_ * (urgent ? 1 : 10) - since_write_.seconds();
  if (wait <= 0) write();
  return std::max(wait, shortest_wait);
}

void Autosave::flush() {
  pause_seconds_ = 0;
  recovery_.wait();
  update();  // Starts a write if the file is out of date.
  recovery_.wait();
  update();  // Collects the result of that write.
  if (!failure_.empty()) fmt::print(stderr, "petri: unsaved work could not be kept: {}\n", failure_);
}

void Autosave::note_failure(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    if (!std::exchange(failure_, error.what()).empty()) return;
    sandbox_.notify(Notice::Kind::warning,
                    fmt::format("Unsaved work will not survive a crash: {}.", failure_));
  }
}

void Autosave::write() {
  constexpr double bytes_per_second = 2e6;
  const Timeline& timeline = sandbox_.timeline();
  kept_change_ = timeline.last_change_on_timeline();
  kept_generation_ = timeline.latest().generation;
  kept_description_ = sandbox_.description();
  kept_draft_ = sandbox_.table_draft();
  pause_seconds_ = std::max(pause_seconds_, least_pause);
  note_failure([&] {
    SavedWork work = timeline.history().work_up_to(timeline.latest());
    work.description = *kept_description_;
    work.table_draft = kept_draft_;
    pause_seconds_ = least_pause + static_cast<double>(bytes_of(work.base->content)) / bytes_per_second;
    recovery_.keep(std::move(work));
  });
  since_write_.restart();
}

}  // namespace petri::sandbox
