#pragma once

#include <mutex>

#include "base/job.h"
#include "find/find.h"
#include "ui/sandbox/find_form.h"
#include "ui/sandbox/object_rows.h"

namespace petri::ui {

/// Searches for a pattern while the sandbox carries on, and lists the results as they come.
class FindPanel {
 public:
  explicit FindPanel(Session& session) : session_(session), job_(session.host.waker()) {}

  void draw();
  /// Whether a search is under way, and has not been asked to stop.
  bool searching() const { return !job_.wait(0) && !stop_.stop_requested(); }
  /// The results so far are kept.
  void stop() { stop_.request_stop(); }

 private:
  using SharedResult = std::shared_ptr<const find::Result>;

  void ask_for_cells();
  void start(const Pattern& selected);
  void publish(find::Report report);
  void draw_results(const find::Report& report);
  void draw_row(const find::Report& report, std::size_t index);
  void draw_chosen(const find::Report& report);
  void stamp(const Pattern& result);

  Session& session_;
  FindForm form_{session_};
  std::string problem_;

  // These describe the last search that was started.
  FindForm::Kind kind_ = FindForm::Kind::predecessor;
  bool has_place_ = false;  // Whether its results belong in a certain place on the board.
  Cells replaced_;          // The cells that a stamped result takes the place of.
  SharedResult chosen_;
  ObjectRows rows_;
  /// For the rows of the last frame and of this one.
  std::map<SharedResult, Thumbnail> earlier_thumbnails_, thumbnails_;

  std::mutex mutex_;  // For the two members below, which the job writes.
  std::shared_ptr<const find::Report> report_;
  std::string card_notice_;
  std::stop_source stop_;  // Unlike cancelling the job, this keeps what it has found.
  Job<> job_;
};

}  // namespace petri::ui
