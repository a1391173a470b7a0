#pragma once

#include "analysis/identify.h"
#include "base/job.h"
#include "ui/sandbox/action.h"
#include "ui/sandbox/object_rows.h"
#include "ui/sandbox/period_map.h"
#include "ui/sandbox/progress_line.h"
#include "ui/sandbox/session.h"

namespace petri::ui {

/// Says what the selection, or else the whole pattern, is. It studies a copy, so the board can carry on.
class IdentifyPanel {
 public:
  explicit IdentifyPanel(Session& session)
      : session_(session), job_([&host = session.host] { host.wake(); }) {}

  /// Identify, and Copy as apgcode.
  Actions actions();
  /// Collects the answer, or stops the work if the panel has gone. An apgcode is copied without the panel.
  void update();
  void draw();

 private:
  struct Answer {
    Identity identity;
    std::optional<PeriodMap> period_map;
  };

  void start(bool copying);
  void copy_apgcode() const;
  void copy(const std::string& words) const;
  void draw_progress();
  void draw_fact(const std::string& caption, const std::string& words) const;
  void draw_objects(const Identity& identity);
  void show_object(std::size_t kind);

  Session& session_;
  Rule rule_;
  bool copying_ = false;
  bool outgrown_ = false;
  std::optional<Identity> identity_;
  std::optional<PeriodMap> period_map_;
  bool shows_map_ = false;  // In place of the list of objects, when there are both.
  ProgressLine progress_{ProgressLine::Estimate::at_most};
  ObjectRows rows_;
  std::optional<std::pair<std::size_t, std::size_t>> shown_;  // A kind of object, and which of its places.
  Job<Answer> job_;
};

}  // namespace petri::ui
