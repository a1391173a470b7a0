#include "sandbox/worker.h"

#include <bit>
#include <cmath>

#include "sandbox/autosave.h"
#include "sandbox/engine_source.h"

namespace petri::sandbox {
namespace {

/// Short enough for 40 pictures a second, long enough for deep passes.
constexpr double slice_seconds = 0.016;
constexpr double frame_seconds = 1.0 / 70;
/// A slice that has taken this long gives way to whatever the user wants.
constexpr double longest_wait = 0.25;

View centred_on(View view, const Rect& area) {
  view.first = {(area.middle().x >> view.shift) - view.width / 2,
                (area.middle().y >> view.shift) - view.height / 2};
  return view;
}

View overview_of(const Rect& area, int side) {
  const auto cells_per_texel =
      static_cast<std::uint64_t>(ceil_div(std::max(area.width, area.height), side - 2));
  return centred_on({{}, std::countr_zero(std::bit_ceil(cells_per_texel)), side, side}, area);
}

}  // namespace

/// The worker's thread, and all that only it touches.
class Worker::Loop {
 public:
  explicit Loop(Worker& worker);
  void run();

 private:
  void begin(Sandbox& sandbox, const Task& task);
  bool do_jobs();
  void attempt(const std::function<void()>& work);
  void step_slice();
  void accelerate(bool keeping_up);
  void publish(bool hurried);
  void publish_board(const View& view);
  void publish_pictures(const Status& status, const Outlook& outlook, bool hurried);

  Worker& worker_;
  EngineSource engines_;
  Sandbox sandbox_;
  std::optional<Autosave> autosave_;
  std::size_t jobs_done_ = 0;

  bool was_running_ = false;
  Pace pace_;
  Stopwatch clock_;
  Metronome metronome_;
  Slicer slicer_;
  RateMeter rate_;
  Stopwatch since_slice_;
  Stopwatch since_speeding_up_;

  /// What a feed's last picture showed.
  struct Shown {
    std::uint64_t revision = 0;
    Generation generation = 0;
    View view;

    friend bool operator==(const Shown&, const Shown&) = default;
  };
  Shown board_;
  Shown minimap_;
  bool judge_stale_ = true;
  Stopwatch since_publishing_;
  Ration mapping_{0.02};
};

Worker::Loop::Loop(Worker& worker)
    : worker_(worker),
      engines_(
          worker.options_.engine_options, worker.options_.context != nullptr,
          worker.options_.spare_context.get(), [&worker] { worker.stir(); },
          [&worker](bool waiting) {
            const std::lock_guard lock(worker.mutex_);
            if (worker.progress_) worker.progress_->compiling = waiting;
          }),
      sandbox_(engines_.timeline_options(worker.options_.engine), [&worker] { worker.stir(); }) {
  const std::lock_guard lock(worker_.mutex_);
  worker_.jobs_.push_front({[this](Sandbox& sandbox, const Task& task) { begin(sandbox, task); }, "Loading"});
}

void Worker::Loop::begin(Sandbox& sandbox, const Task& task) {
  WorkerOptions& options = worker_.options_;
  if (!options.recovery_folder.empty()) autosave_.emplace(sandbox, options.recovery_folder, options.recover && !options.pattern);
  if (options.pattern) {
    sandbox.open(*std::exchange(options.pattern, std::nullopt), {}, task);
  } else if (autosave_ && options.recover) {
    autosave_->restore(task);
  }
}

void Worker::Loop::run() {
  while (true) {
    const bool did_jobs = do_jobs();
    attempt([this] { engines_.update(sandbox_); });
    attempt([this] { step_slice(); });
    const double wait = sandbox_.running() ? metronome_.seconds_to_wait(pace_) : HUGE_VAL;
    const std::optional<double> autosave_wait = autosave_ ? autosave_->update() : std::nullopt;
    publish(!did_jobs && wait < frame_seconds);

    std::unique_lock lock(worker_.mutex_);
    const double seconds = std::min(wait - clock_.seconds(), autosave_wait.value_or(HUGE_VAL));
    const auto stirred = [this] { return worker_.stirred_ || worker_.quitting_; };
    if (std::isinf(seconds)) {
      worker_.changed_.wait(lock, stirred);
    } else if (seconds > 0) {
      worker_.changed_.wait_for(lock, std::chrono::duration<double>(seconds), stirred);
    }
    worker_.stirred_ = false;
    if (worker_.quitting_ && worker_.jobs_.empty()) break;
  }
  if (autosave_) autosave_->flush();
}

/// Only those that were waiting, so that a stream of strokes holds up neither Life nor the pictures.
bool Worker::Loop::do_jobs() {
  std::unique_lock lock(worker_.mutex_);
  const std::size_t waiting = worker_.jobs_.size();
  for (std::size_t done = 0; done < waiting && !worker_.jobs_.empty(); ++done) {
    const Job job = std::move(worker_.jobs_.front());
    worker_.jobs_.pop_front();
    worker_.stop_ = {};
    if (worker_.quitting_) worker_.stop_.request_stop();
    worker_.work_age_.restart();
    worker_.progress_ = Progress{job.label, -1};
    const Task task{worker_.stop_.get_token(), [this](double fraction) {
                      const std::lock_guard guard(worker_.mutex_);
                      worker_.progress_->fraction = fraction;
                      worker_.progress_->compiling = false;
                    }};
    lock.unlock();
    attempt([&] {
      try {
        job.work(sandbox_, task);
      } catch (const Cancelled&) {
        if (!job.supersedes) sandbox_.notify(Notice::Kind::info, job.label + " was cancelled.");
      }
    });
    lock.lock();
    worker_.progress_.reset();
    ++jobs_done_;
  }
  return waiting != 0;
}

void Worker::Loop::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::bad_alloc&) {
    sandbox_.pause();
    sandbox_.notify(Notice::Kind::error,
                    "the machine ran out of memory; close other programs or use a smaller board");
  } catch (const std::exception& error) {
    sandbox_.notify(Notice::Kind::error, error.what());
  }
}

void Worker::Loop::step_slice() {
  if (sandbox_.running() != was_running_ || sandbox_.pace() != pace_) {
    if (!was_running_) slicer_ = {};
    was_running_ = sandbox_.running();
    pace_ = sandbox_.pace();
    metronome_ = {};
    rate_ = {};
    clock_.restart();
    since_slice_.restart();
    since_speeding_up_.restart();
  }
  if (!was_running_) return;
  metronome_.pass(clock_.seconds(), pace_);
  clock_.restart();
  if (metronome_.due() == 0) return;

  std::unique_lock lock(worker_.mutex_);
  if (worker_.quitting_) return;
  worker_.stop_ = {};
  worker_.work_age_.restart();
  const std::stop_token stop = worker_.stop_.get_token();
  lock.unlock();
  const Timeline& timeline = sandbox_.timeline();
  const Generation from = timeline.now().generation;
  const double before = timeline.stepping_seconds();
  const Stopwatch watch;
  // Cutting HashLife's step into slices would make it far slower.
  const Generation least = timeline.engine().kind() == EngineKind::hashlife ? pace_.step() : 1;
  sandbox_.run(std::min(metronome_.due(), std::max(slicer_.count(), least)), stop);
  const Generation stepped = timeline.now().generation - from;
  // A checkpoint now and then says nothing about the next slice, but a judge runs in every one.
  slicer_.learn(stepped, sandbox_.comparison() ? watch.seconds() : timeline.stepping_seconds() - before,
                slice_seconds);
  metronome_.paid(stepped);
  rate_.add(stepped, since_slice_.seconds());
  since_slice_.restart();
  if (pace_.accelerating)
    accelerate(watch.seconds() * static_cast<double>(pace_.step()) <
               longest_wait * static_cast<double>(stepped));
}

void Worker::Loop::accelerate(bool keeping_up) {
  if (!keeping_up || since_speeding_up_.seconds() < 0.5 || pace_.step_exponent >= largest_step_exponent)
    return;
  sandbox_.pace().step_exponent = ++pace_.step_exponent;
  since_speeding_up_.restart();
}

/// When `hurried`, another slice follows at once, so what the window has no time to show is skipped.
void Worker::Loop::publish(bool hurried) {
  const bool unseen = !worker_.board_.collected() && since_publishing_.seconds() < 0.25;
  if (hurried && sandbox_.running() && (unseen || since_publishing_.seconds() < frame_seconds)) return;
  since_publishing_.restart();
  std::unique_lock lock(worker_.mutex_);
  const Outlook outlook = worker_.outlook_;
  const bool more_jobs = !worker_.jobs_.empty();
  lock.unlock();

  sandbox_.look_at(outlook.focus, outlook.following);
  // On a huge board an edit shows well before it is counted.
  if (!sandbox_.running() && !outlook.following) {
    attempt([&] { publish_board(outlook.view); });
    if (worker_.options_.wake) worker_.options_.wake();
  }
  attempt([&] { sandbox_.survey(more_jobs); });
  Status status = sandbox_.status();
  status.preparing_gpu = engines_.preparing();
  if (status.running) status.generations_per_second = rate_.rate();
  // Until half a second has been measured, the first step would make a slow pace look fast.
  if (!pace_.unlimited()) {
    status.generations_per_second = std::min(status.generations_per_second, pace_.generations_per_second());
  }
  judge_stale_ |= jobs_done_ != 0;
  attempt([&] { publish_pictures(status, outlook, status.running || more_jobs); });

  lock.lock();
  worker_.status_ = std::make_shared<const Status>(std::move(status));
  worker_.unsettled_jobs_ -= std::exchange(jobs_done_, 0);
  for (Notice& notice : sandbox_.take_notices()) worker_.notices_.push_back(std::move(notice));
  for (auto& reply : std::exchange(worker_.pending_replies_, {}))
    worker_.replies_.push_back(std::move(reply));
  lock.unlock();
  if (worker_.options_.wake) worker_.options_.wake();
}

void Worker::Loop::publish_board(const View& view) {
  const Timeline& timeline = sandbox_.timeline();
  const Shown now{timeline.revision(), timeline.now().generation, view};
  if (view.width == 0 || std::exchange(board_, now) == now) return;
  worker_.board_.publish(timeline.engine(), view);
  judge_stale_ = true;
}

void Worker::Loop::publish_pictures(const Status& status, const Outlook& outlook, bool hurried) {
  if (outlook.view.width == 0) return;
  publish_board(outlook.following && !status.bounds.empty() ? centred_on(outlook.view, status.bounds)
                                                            : outlook.view);
  if (const Comparison* comparison = sandbox_.comparison();
      comparison && std::exchange(judge_stale_, false)) {
    if (comparison->judge()) {
      worker_.judge_.publish(*comparison->judge(), board_.view);
    } else {
      worker_.judge_.publish(comparison->sample(), board_.view, status.generation);
    }
  }
  if (outlook.minimap_side == 0) return;
  const Board& board = status.universe.board;
  const Rect whole = board.bounded() ? board.area() : status.bounds;
  const Shown map{board_.revision, board_.generation, overview_of(whole, outlook.minimap_side)};
  if (map != minimap_ && (!hurried || mapping_.due())) {
    minimap_ = map;
    mapping_.spend([&] { worker_.minimap_.publish(sandbox_.timeline().engine(), map.view); });
  }
}

Worker::Worker(WorkerOptions options) : options_(std::move(options)), unsettled_jobs_(1) {
  thread_ = std::thread([this] {
    if (options_.context) options_.context->make_current();
    Loop(*this).run();
    if (options_.context) options_.context->release();
  });
}

Worker::~Worker() {
  {
    const std::lock_guard lock(mutex_);
    quitting_ = stirred_ = true;
    stop_.request_stop();
  }
  changed_.notify_one();
  thread_.join();
}

void Worker::post(Job job) {
  {
    const std::lock_guard lock(mutex_);
    if (job.supersedes) {
      unsettled_jobs_ -= std::erase_if(jobs_, [&](const Job& other) { return other.label == job.label; });
      // A job that is about to finish gives a picture; stopping every one would give none.
      if (progress_ && progress_->label == job.label && work_age_.seconds() > 0.3) stop_.request_stop();
    }

    waiting_steps_.reset();
    jobs_.push_back(std::move(job));
    ++unsettled_jobs_;
    stirred_ = true;
  }
  changed_.notify_one();
}

void Worker::step(std::int64_t generations) {
  std::unique_lock lock(mutex_);
  if (const auto waiting = waiting_steps_.lock(); waiting && !jobs_.empty()) {
    *waiting += generations;
    return;
  }
  lock.unlock();
  const auto steps = std::make_shared<std::int64_t>(generations);
  post({[steps](Sandbox& sandbox, const Task& task) {
          *steps < 0 ? sandbox.step_back(-*steps, task) : sandbox.step_forward(*steps, task);
        },
        "Stepping"});
  lock.lock();
  waiting_steps_ = steps;
}

void Worker::stir() {
  const std::lock_guard lock(mutex_);
  stirred_ = true;
  changed_.notify_one();
}

void Worker::cancel() {
  const std::lock_guard lock(mutex_);
  stop_.request_stop();
}

void Worker::look(const Outlook& outlook) {
  {
    const std::lock_guard lock(mutex_);
    if (outlook == outlook_) return;
    outlook_ = outlook;
    stirred_ = true;
  }
  changed_.notify_one();
}

void Worker::send_back(std::function<void()> reply) {
  pending_replies_.push_back(std::move(reply));
}

void Worker::deliver_replies() {
  std::unique_lock lock(mutex_);
  if (!progress_ && stirred_ && work_age_.seconds() > longest_wait) stop_.request_stop();
  const auto replies = std::exchange(replies_, {});
  lock.unlock();
  for (const auto& reply : replies) reply();
}

std::shared_ptr<const Status> Worker::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

std::optional<Progress> Worker::progress() const {
  const std::lock_guard lock(mutex_);
  if (!progress_) return std::nullopt;
  Progress progress = *progress_;
  progress.seconds = work_age_.seconds();
  return progress;
}

bool Worker::settled() const {
  const std::lock_guard lock(mutex_);
  return unsettled_jobs_ == 0;
}

std::vector<Notice> Worker::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

}  // namespace petri::sandbox
