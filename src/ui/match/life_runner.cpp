#include "ui/match/life_runner.h"

#include <fmt/format.h>

#include <utility>

#include "game/narration.h"
#include "gl/context.h"
#include "life/text.h"
#include "sandbox/pace.h"

namespace petri::ui {
namespace {

/// Long enough for deep passes on a huge board, and short enough for Pause to feel immediate.
constexpr double slice_seconds = 0.15;
/// On the way to a far generation, a picture this often shows progress without making a scrub flicker.
constexpr double passing_picture_seconds = 0.12;
constexpr Generation chart_points_per_round = 64;

void append_report(RunReport& report, RunReport later) {
  report.samples.insert(report.samples.end(), later.samples.begin(), later.samples.end());
  report.warnings.insert(report.warnings.end(), later.warnings.begin(), later.warnings.end());
  if (later.shown) report.shown = later.shown;
  if (later.outcome) report.outcome = std::move(later.outcome);
  report.failed |= later.failed;
}

}  // namespace

/// All that belongs to the runner's thread.
class LifeRunner::Driver {
 public:
  Driver(const Universe& universe, const MatchServices& services)
      : universe_(universe),
        services_(services),
        kind_(services.context ? EngineKind::gpu : EngineKind::cpu) {}

  /// Does one slice of what is ordered. Returns the seconds until more is due, if there is more.
  std::optional<double> serve(const Orders& orders, RunReport& report, const std::stop_token& stop) {
    try {
      if (!engine_) engine_ = services_.make_engine(kind_, universe_);
      return orders.course ? drive(orders, report, stop) : std::nullopt;
    } catch (const Cancelled&) {
      return std::nullopt;
    } catch (const std::exception& error) {
      const EngineKind failed = kind_;
      report.failed = failed == EngineKind::reference;
      kind_ = failed == EngineKind::gpu ? EngineKind::cpu : EngineKind::reference;
      engine_.reset();
      course_.reset();
      report.warnings.push_back(
          fmt::format("The {} engine failed: {}.", to_string(failed), error.what()) +
          (report.failed ? "" : fmt::format(" The {} engine takes over.", to_string(kind_))));
      return report.failed ? std::nullopt : std::optional(0.0);
    }
  }

 private:
  std::optional<double> drive(const Orders& orders, RunReport& report, const std::stop_token& stop) {
    if (course_ != orders.course) begin(orders.course, report);
    if (concluded_) return std::nullopt;
    const auto* run = std::get_if<CheckedRun>(course_.get());
    const auto wait = [&] { return std::max(last_step_ + orders.seconds_each - clock_.seconds(), 0.0); };
    const auto arrived = [&] {
      // A round never runs backwards, whatever a late order says.
      const Generation goal = orders.goal.value_or(engine_->generation());
      return run ? engine_->generation() >= std::min(goal, run->end()) : engine_->generation() == goal;
    };

    if (!arrived() && wait() == 0) step(orders, report, stop);
    const bool passing = !arrived() && orders.seconds_each == 0;
    if ((stale_ || orders.view != view_) &&
        (!passing || since_picture_.seconds() > passing_picture_seconds)) {
      show(orders.view, report);
    }
    if (!arrived()) return wait();
    since_picture_.restart();
    if (!run || engine_->generation() != run->end()) return std::nullopt;
    // The last generation has its time on screen like any other.
    if (const double left = wait(); left > 0) return left;
    conclude(*run, report);
    return std::nullopt;
  }

  void begin(const std::shared_ptr<Course>& course, RunReport& report) {
    course_ = course;
    concluded_ = false;
    std::visit([&](auto& chosen) { chosen.begin(*engine_); }, *course_);
    since_picture_.restart();
    note_change(report);
  }

  void step(const Orders& orders, RunReport& report, const std::stop_token& stop) {
    const double now = clock_.seconds();
    const bool on_the_beat = now < last_step_ + 2 * orders.seconds_each;
    last_step_ = on_the_beat ? last_step_ + orders.seconds_each : now;

    // At a pace, the goal is the next generation, or a playback would take a short cut.
    const bool paced = orders.seconds_each > 0;
    const Generation goal = paced ? std::min(*orders.goal, engine_->generation() + 1) : *orders.goal;
    Generation most = paced ? 1 : slicer_.count();
    if (const auto* run = std::get_if<CheckedRun>(course_.get())) {
      most = std::min(most, run->length() / chart_points_per_round + 1);
    }
    std::visit([&](auto& chosen) { chosen.approach(*engine_, goal, most, stop); }, *course_);
    slicer_.learn(most, clock_.seconds() - now, slice_seconds);
    note_change(report);
  }

  void note_change(RunReport& report) {
    stale_ = true;
    present_ = {engine_->generation(), engine_->census()};
    report.samples.push_back(present_);
  }

  void show(const View& view, RunReport& report) {
    if (view.width > 0) services_.publish(*engine_, view);
    view_ = view;
    stale_ = false;
    since_picture_.restart();
    report.shown = present_;
  }

  void conclude(const CheckedRun& run, RunReport& report) {
    if (const std::uint64_t wrong = run.differing_cells(*engine_)) {
      throw MachineError(fmt::format("it differed from the reference in {}", counted(wrong, "cell")));
    }
    report.outcome = {engine_->read(Rect::everything()), engine_->kind(), run.sampled()};
    concluded_ = true;
  }

  Universe universe_;
  const MatchServices& services_;
  EngineKind kind_;
  std::unique_ptr<Engine> engine_;
  std::shared_ptr<Course> course_;
  bool concluded_ = false;
  sandbox::PopulationSample present_;
  View view_;
  bool stale_ = false;  // Whether the board has changed since the last picture.
  Stopwatch since_picture_;
  Stopwatch clock_;
  double last_step_ = std::numeric_limits<double>::lowest();
  sandbox::Slicer slicer_;
};

LifeRunner::LifeRunner(const Universe& universe, const MatchServices& services)
    : services_(services), thread_([this, universe](const std::stop_token& stop) {
        if (services_.context) services_.context->make_current();
        work(universe, stop);
        if (services_.context) services_.context->release();
        gone_ = true;
        services_.wake();
      }) {}

template <class Change>
void LifeRunner::order(Change change) {
  const std::lock_guard lock(mutex_);
  const Orders before = orders_;
  change();
  if (orders_ != before) ordered_.notify_one();
}

void LifeRunner::follow(Course course, Generation goal) {
  order([&] {
    orders_ = {std::make_shared<Course>(std::move(course)), goal, 0, orders_.view};
    report_ = {.warnings = std::move(report_.warnings)};
  });
}

void LifeRunner::go_to(Generation goal, double seconds_each) {
  order([&] { orders_ = {orders_.course, goal, seconds_each, orders_.view}; });
}

void LifeRunner::halt() {
  order([&] { orders_.goal.reset(); });
}

void LifeRunner::look(const View& view) {
  order([&] { orders_.view = view; });
}

RunReport LifeRunner::take_report() {
  const std::lock_guard lock(mutex_);
  return std::exchange(report_, {});
}

void LifeRunner::work(const Universe& universe, const std::stop_token& stop) {
  // The first pass has no orders: it readies the engine while the players make their first moves.
  Driver driver(universe, services_);
  Orders orders;
  while (!stop.stop_requested()) {
    RunReport news;
    const std::optional<double> wait = driver.serve(orders, news, stop);
    const bool worth_a_frame = news.shown || news.outcome || !news.warnings.empty();

    std::unique_lock lock(mutex_);
    if (orders.course != orders_.course) news = {.warnings = std::move(news.warnings)};
    append_report(report_, std::move(news));
    if (worth_a_frame) services_.wake();
    const auto changed = [&] { return orders != orders_; };
    if (wait) {
      ordered_.wait_for(lock, stop, std::chrono::duration<double>(*wait), changed);
    } else {
      ordered_.wait(lock, stop, changed);
    }
    orders = orders_;
  }
}

}  // namespace petri::ui
