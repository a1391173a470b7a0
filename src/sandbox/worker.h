#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "sandbox/command.h"
#include "sandbox/pictures.h"
#include "system/job.h"

namespace petri::sandbox {

struct Progress {
  std::string label;
  double fraction = 0;  // -1 until the command reports progress.
  double seconds = 0;
  bool compiling = false;  // It is waiting for shaders.
};

struct WorkerOptions {
  /// Its `wake` is called, on any thread, whenever the worker has something new.
  SimulationOptions simulation;
  std::shared_ptr<gl::Context> context;   // Shares the window's objects; without one there is no OpenGL.
  std::filesystem::path recovery_folder;  // Empty keeps no recovery file.
  bool recover = true;                    // Starts with unsaved work, if there is any.
};

/// Gives a Sandbox a thread of its own: commands go in; status, pictures and replies come out. No call here
/// waits for an engine. It is made, used and destroyed on the window's thread.
class Worker {
 public:
  explicit Worker(WorkerOptions options);
  ~Worker() { quit(); }

  /// What a command throws becomes a notice. Steps that wait in the queue add up, and a later GoTo or
  /// SetUniverse replaces one just before it, so that a held key or a drag leaves no backlog.
  void post(Command command);
  /// Runs `work` in its turn, then gives its result to `reply` within a later deliver_replies(). If `work`
  /// throws or is cancelled, `reply` is never called.
  template <class Work, class Reply>
  void ask(std::string label, Work work, Reply reply) {
    post(command::Call{std::move(label), [this, work = std::move(work), reply = std::move(reply)](
                                             Sandbox& sandbox, const Task& task) mutable {
                         pending_replies_.emplace_back(
                             [reply, result = work(sandbox, task)]() mutable { reply(std::move(result)); });
                       }});
  }
  /// Stops the command in progress, or the present slice of a run.
  void cancel();
  void request_pictures(const PictureRequest& request);

  /// Call often: it also cuts short a slice that keeps commands waiting. A reply never comes before the
  /// status that follows its work.
  void deliver_replies();
  /// Null until the first board is ready.
  std::shared_ptr<const Status> status() const;
  std::optional<Progress> progress() const;
  /// Whether status() reflects every command that was posted.
  bool settled() const;
  std::vector<Notice> take_notices();
  Pictures& pictures() { return pictures_; }

  /// Asks the thread to end. Once it has ended(), which can take seconds while a driver compiles shaders,
  /// destroying the worker takes no time.
  void quit();
  bool ended() const { return thread_.wait(0); }

 private:
  class Loop;

  /// Changes what the mutex guards, and has the thread look at it.
  void signal(const std::function<void()>& change = [] {});

  WorkerOptions options_;
  Pictures pictures_;
  std::vector<std::function<void()>> pending_replies_;  // The thread's own, until it publishes a status.

  mutable std::mutex mutex_;  // Guards all that follows.
  std::condition_variable changed_;
  bool signalled_ = false;
  bool quitting_ = false;
  std::deque<Command> queue_;
  std::size_t unsettled_ = 1;  // Commands that status_ does not reflect yet. The first is the thread's own.
  PictureRequest request_;
  std::stop_source stop_;  // Of the command or slice in progress.
  bool replaced_ = false;  // It was stopped for a later command, and not by the user.
  Stopwatch work_age_;
  std::optional<Progress> progress_;  // Only during a command.
  std::shared_ptr<const Status> status_;
  std::vector<Notice> notices_;
  std::vector<std::function<void()>> replies_;

  Job<> thread_;
};

}  // namespace petri::sandbox
