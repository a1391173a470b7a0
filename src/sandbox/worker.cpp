#include "sandbox/worker.h"

#include "engines/card/card_lost.h"
#include "sandbox/autosave.h"
#include "sandbox/running/pacer.h"
#include "system/browser.h"
#include "system/machine.h"

namespace petri::sandbox {
namespace {

constexpr double frame_seconds = 1.0 / 70;
/// Work that has taken this many seconds is interrupted when the user asks for something else.
constexpr double longest_wait = 0.25;
/// Handing back freed memory walks the whole heap, which is too slow for every stroke.
constexpr double seconds_between_releases = 5;

}  // namespace

/// The worker's thread, and all that only it touches.
class Worker::Loop {
 public:
  explicit Loop(Worker& worker) : worker_(worker) {
    worker_.loop_ = this;
    const auto recover = [this, &options = worker.options_](Sandbox& sandbox, const Task& task) {
      if (options.recovery_folder.empty()) return;
      autosave_.emplace(sandbox, options.recovery_folder, options.recover);
      if (options.recover) autosave_->restore(task);
    };
    const std::lock_guard lock(worker_.mutex_);
    worker_.queue_.push_front({command::Call{"Loading", recover}});
  }

  void run() {
    while (true) {
      const bool had_commands = carry_out_commands();
      std::unique_lock lock(worker_.mutex_);
      const std::stop_token stop = begin_work();
      lock.unlock();
      attempt([&] { pacer_.run_slice(stop); });
      const std::optional<double> autosave_wait = autosave_ ? autosave_->update() : std::nullopt;
      publish(sandbox_, !had_commands && pacer_.seconds_to_wait() < frame_seconds);
      if (!sandbox_.running() && since_releasing_.seconds() > seconds_between_releases) {
        release_freed_memory();
        since_releasing_.restart();
      }

      lock.lock();
      constexpr double an_hour = 3600;
      const double seconds = std::min(pacer_.seconds_to_wait(), autosave_wait.value_or(an_hour));
      if (seconds > 0) {
        worker_.changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                                  [this] { return worker_.signalled_ || worker_.quitting_; });
      }
      worker_.signalled_ = false;
      if (worker_.quitting_ && worker_.queue_.empty()) break;
    }
    if (autosave_) autosave_->flush();
  }

  void serve_during_script(Sandbox& shown) {
    std::unique_lock lock(worker_.mutex_);
    worker_.in_script_ = true;
    const std::deque<Request> waiting = std::exchange(worker_.queue_, {});
    lock.unlock();
    for (const Request& request : waiting) {
      std::optional<Notice> failure = Notice{Notice::info, "A script is running. Press Escape to stop it."};
      if (request.command.beside_script)
        failure = failure_of(request.command.label, [&] { request.command.run(sandbox_, {}); });
      if (failure) report(request, std::move(*failure));
      ++commands_done_;
    }
    if (autosave_) autosave_->update();
    publish(shown, false);
  }

 private:
  SimulationOptions simulation_options() {
    SimulationOptions options = worker_.options_.simulation;
    options.wake = [&worker = worker_] { worker.signal(); };
    EngineChooser::Setup& engines = options.timeline.engines;
    options.timeline.history_bytes = std::min(options.timeline.history_bytes, engines.options.max_memory);
    if (worker_.options_.context) engines.graphics = current_graphics();
    if (in_browser) engines.graphics.reset();  // WebGPU needs no context, and is opened once it is wanted.
    engines.on_failure = [this](std::string text) { sandbox_.notify(Notice::warning, std::move(text)); };
    engines.on_compiling = [&worker = worker_](bool compiling) {
      const std::lock_guard lock(worker.mutex_);
      if (worker.progress_) worker.progress_->compiling = compiling;
    };
    return options;
  }

  /// Call with the mutex held. After quit(), the token is stopped from the start, so long commands are
  /// cancelled while quick edits still reach the recovery file.
  std::stop_token begin_work() {
    worker_.stop_ = {};
    worker_.replaced_ = false;
    if (worker_.quitting_) worker_.stop_.request_stop();
    worker_.work_age_.restart();
    return worker_.stop_.get_token();
  }

  /// Runs only the commands that were already waiting, so that a stream of strokes cannot hold up Life or the
  /// pictures. Returns whether there were any.
  bool carry_out_commands() {
    std::unique_lock lock(worker_.mutex_);
    const std::size_t waiting = worker_.queue_.size();
    for (std::size_t done = 0; done < waiting && !worker_.queue_.empty(); ++done) {
      const Request request = std::move(worker_.queue_.front());
      worker_.queue_.pop_front();
      worker_.progress_ = Progress{request.command.label, -1};
      worker_.command_type_ = request.on_error ? nullptr : &request.command.run.target_type();
      const Task task{begin_work(), [this](double fraction) {
                        const std::lock_guard guard(worker_.mutex_);
                        worker_.progress_->fraction = fraction;
                        worker_.progress_->compiling = false;
                      }};
      lock.unlock();
      std::optional<Notice> failure =
          failure_of(request.command.label, [&] { carry_out(request.command, task); });
      lock.lock();
      if (failure && (request.on_error || failure->kind == Notice::error || !worker_.replaced_))
        report(request, std::move(*failure));
      worker_.in_script_ = false;
      worker_.command_type_ = nullptr;
      worker_.progress_.reset();
      ++commands_done_;
    }
    return waiting != 0;
  }

  /// A command that meets a lost card is carried out again, on the board as it was before.
  void carry_out(const Command& command, const Task& task) {
    // A command gives its arguments away, so the first try needs a copy. Only a browser reports a lost card.
    if (!in_browser || !sandbox_.timeline().engine().kind().uses_card) return command.run(sandbox_, task);
    if (!survives_card([&] { Command(command).run(sandbox_, task); }, task)) command.run(sandbox_, task);
  }

  /// Returns false if the card was lost during the work. The board is then back as it was before the work.
  bool survives_card(const std::function<void()>& work, const Task& task = {}) {
    const Moment before = sandbox_.timeline().now();
    try {
      work();
      return true;
    } catch (const CardLost&) {
      sandbox_.timeline().recover(before, task);
      sandbox_.notify(Notice::info, "The graphics card was lost, and Petri has restored the board.");
      return false;
    }
  }

  void report(const Request& request, Notice failure) {
    if (!request.on_error) return sandbox_.notify(failure.kind, std::move(failure.text));
    worker_.pending_replies_.emplace_back(std::bind_front(request.on_error, std::move(failure)));
  }

  std::optional<Notice> failure_of(const std::string& label, const std::function<void()>& work) {
    try {
      work();
      return std::nullopt;
    } catch (const Cancelled&) {
      return Notice{Notice::info, label + " was cancelled."};
    } catch (const std::bad_alloc&) {
      sandbox_.pause();
      return Notice{Notice::error,
                    "the machine ran out of memory; close other programs or use a smaller board"};
    } catch (const std::exception& error) {
      return Notice{Notice::error, error.what()};
    }
  }

  void attempt(const std::function<void()>& work) {
    if (std::optional<Notice> failure = failure_of("Running", [&] {
          while (!survives_card(work)) continue;
        }))
      sandbox_.notify(failure->kind, std::move(failure->text));
  }

  /// Gives the window a new status and pictures. `hurried` means that another slice follows at once; nothing
  /// is then published faster than the window shows it.
  void publish(Sandbox& shown, bool hurried) {
    Pictures& pictures = worker_.pictures_;
    const bool unseen = !pictures.board.collected() && since_publishing_.seconds() < longest_wait;
    if (hurried && shown.running() && (unseen || since_publishing_.seconds() < frame_seconds)) return;
    since_publishing_.restart();
    if (std::exchange(showed_a_layer_, &shown != &sandbox_) || showed_a_layer_) pictures.forget_board();
    std::unique_lock lock(worker_.mutex_);
    const PictureRequest request = worker_.request_;
    const bool more_commands = !worker_.queue_.empty() || worker_.in_script_;
    lock.unlock();

    const std::function<void()>& wake = worker_.options_.simulation.wake;
    shown.look_at(request.focus, request.following);
    // On a huge board the picture shows well before the cells are counted.
    if (!request.following) {
      attempt([&] { pictures.update_board(shown.timeline(), request.view); });
      if (!shown.running()) wake();
    }
    attempt([&] { shown.observe(more_commands); });
    Status status = shown.full_status();
    if (request.pointer) attempt([&] { status.pointed_state = shown.timeline().state_at(*request.pointer); });
    if (commands_done_ != 0) pictures.forget_judge();
    attempt([&] { pictures.update_all(shown, status, request, status.running || more_commands); });

    lock.lock();
    worker_.status_ = std::make_shared<const Status>(std::move(status));
    worker_.unsettled_ -= std::exchange(commands_done_, 0);
    std::ranges::move(sandbox_.take_notices(), std::back_inserter(worker_.notices_));
    std::ranges::move(std::exchange(worker_.pending_replies_, {}), std::back_inserter(worker_.replies_));
    lock.unlock();
    wake();
  }

  Worker& worker_;
  Sandbox sandbox_{simulation_options()};
  Pacer pacer_{sandbox_};
  std::optional<Autosave> autosave_;
  std::size_t commands_done_ = 0;
  bool showed_a_layer_ = false;  // The last pictures were of a script's own board.
  Stopwatch since_publishing_;
  Stopwatch since_releasing_;
};

Worker::Worker(WorkerOptions options) : options_(std::move(options)), thread_(options_.simulation.wake) {
  thread_.start([this](const Task&) {
    if (options_.context) options_.context->make_current();
    Loop(*this).run();
    if (options_.context) options_.context->release();
    release_freed_memory();
  });
}

void Worker::signal(const std::function<void()>& change) {
  const std::lock_guard lock(mutex_);
  change();
  signalled_ = true;
  changed_.notify_one();
}

void Worker::quit() {
  signal([this] {
    quitting_ = true;
    stop_.request_stop();
  });
}

void Worker::post(Command command, OnError on_error) {
  signal([&] {
    const std::type_info& type = command.run.target_type();
    const bool replaces = type == typeid(command::GoTo) || type == typeid(command::SetUniverse);
    // Let a quick jump complete. If each new request cancelled the last, dragging the timeline would never
    // show a picture.
    if (replaces && command_type_ && *command_type_ == type && work_age_.seconds() > longest_wait) {
      replaced_ = true;
      stop_.request_stop();
    }
    const bool merges = !on_error && !queue_.empty() && !queue_.back().on_error &&
                        queue_.back().command.run.target_type() == type;
    if (auto* step = command.run.target<command::Step>(); step && merges) {
      queue_.back().command.run.target<command::Step>()->count() += step->count();
    } else if (replaces && merges) {
      queue_.back().command = std::move(command);
    } else {
      queue_.push_back({std::move(command), std::move(on_error)});
      ++unsettled_;
    }
  });
}

void Worker::cancel() {
  const std::lock_guard lock(mutex_);
  stop_.request_stop();
}

void Worker::request_pictures(const PictureRequest& request) {
  // Only this thread writes the request, so it may read it without the mutex.
  if (request != request_) signal([&] { request_ = request; });
}

void Worker::serve_during_script(Sandbox& shown) {
  loop_->serve_during_script(shown);
}

void Worker::deliver_replies() {
  std::unique_lock lock(mutex_);
  if (!progress_ && signalled_ && work_age_.seconds() > longest_wait) stop_.request_stop();
  // Replies are taken one at a time, so that a reply that throws does not lose the later ones.
  for (; !replies_.empty(); lock.lock()) {
    const std::function<void()> reply = std::move(replies_.front());
    replies_.pop_front();
    lock.unlock();
    reply();
  }
}

std::shared_ptr<const Status> Worker::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

std::optional<Progress> Worker::progress() const {
  const std::lock_guard lock(mutex_);
  std::optional<Progress> progress = in_script_ ? std::nullopt : progress_;
  if (progress) progress->seconds = work_age_.seconds();
  return progress;
}

bool Worker::settled() const {
  const std::lock_guard lock(mutex_);
  return unsettled_ == (in_script_ ? 1U : 0U);
}

std::vector<Notice> Worker::take_notices() {
  const std::lock_guard lock(mutex_);
  try {
    thread_.take();
  } catch (const std::exception& error) {
    // The thread has died, as it does when not even an empty board can be made.
    notices_.push_back({Notice::error, error.what()});
  }
  return std::exchange(notices_, {});
}

}  // namespace petri::sandbox
