#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "gl/context.h"
#include "render/picture_feed.h"
#include "sandbox/sandbox.h"

namespace petri::sandbox {

/// Something to do with the sandbox, on the worker's thread. What it throws becomes a notice.
struct Job {
  std::function<void(Sandbox&, const Task&)> work;
  std::string label;  // Names the progress bar, if it takes long.
  /// Cancels and replaces unfinished jobs with the same label, as the steps of a scrub should.
  bool supersedes = false;
};

struct Progress {
  std::string label;
  double fraction = 0;
  double seconds = 0;
  bool compiling = false;  // It is waiting for a gpu engine.
};

/// Which pictures the window wants.
struct Outlook {
  View view;
  Rect focus;
  bool following = false;  // Centres the view on the pattern as it moves.
  int minimap_side = 0;    // In texels; 0 is none.

  friend bool operator==(const Outlook&, const Outlook&) = default;
};

struct WorkerOptions {
  std::optional<EngineKind> engine;
  EngineOptions engine_options;
  std::unique_ptr<gl::Context> context;  // Shares the window's objects; without one there is no gpu engine.
  std::unique_ptr<gl::Context> spare_context;  // Another, on which gpu engines are prepared meanwhile.
  std::function<void()> wake;                  // Called, on any thread, when there is something new.
  std::filesystem::path recovery_folder;       // Empty keeps no recovery file.
  bool recover = true;  // Without a pattern, starts with unsaved work if there is any.
  std::optional<Pattern> pattern;              // Opened first.
};

/// Runs a Sandbox on a thread of its own: jobs go in; status, pictures and replies come out. No call here
/// waits for an engine. It is made, used and destroyed on the window's thread.
class Worker {
 public:
  explicit Worker(WorkerOptions options);
  ~Worker();

  void post(Job job);
  /// Runs `work` as a job, then gives its result to `reply` within a later deliver_replies().
  template <class Work, class Reply>
  void ask(std::string label, Work work, Reply reply) {
    post({[this, work = std::move(work), reply = std::move(reply)](Sandbox& sandbox,
                                                                   const Task& task) mutable {
            send_back([reply, result = work(sandbox, task)]() mutable { reply(std::move(result)); });
          },
          std::move(label)});
  }
  /// Steps forwards, or backwards if negative. Steps that wait in the queue merge, so that a held key costs
  /// one job, which can be cancelled.
  void step(std::int64_t generations);
  /// Stops the job in progress, or the present slice of a run.
  void cancel();
  void look(const Outlook& outlook);

  /// Call often: it also cuts short a slice that keeps jobs waiting.
  /// A reply never comes before the status that follows its job.
  void deliver_replies();
  /// Null until the first board is ready.
  std::shared_ptr<const Status> status() const;
  std::optional<Progress> progress() const;
  /// Whether status() reflects every job that was posted.
  bool settled() const;
  std::vector<Notice> take_notices();

  PictureFeed& board() { return board_; }
  PictureFeed& judge() { return judge_; }
  PictureFeed& minimap() { return minimap_; }

 private:
  class Loop;

  void stir();
  void send_back(std::function<void()> reply);

  WorkerOptions options_;
  PictureFeed board_;
  PictureFeed judge_;
  PictureFeed minimap_;
  std::vector<std::function<void()>> pending_replies_;  // The thread's own, until it publishes a status.

  mutable std::mutex mutex_;  // Guards all that follows.
  std::condition_variable changed_;
  bool stirred_ = false;
  bool quitting_ = false;
  std::deque<Job> jobs_;
  std::size_t unsettled_jobs_ = 0;
  std::weak_ptr<std::int64_t> waiting_steps_;  // Those of the last job posted, if it is a step.
  Outlook outlook_;
  std::stop_source stop_;  // Of the job or slice in progress.
  Stopwatch work_age_;
  std::optional<Progress> progress_;  // Only during a job.
  std::shared_ptr<const Status> status_;
  std::vector<Notice> notices_;
  std::vector<std::function<void()>> replies_;

  std::thread thread_;
};

}  // namespace petri::sandbox
