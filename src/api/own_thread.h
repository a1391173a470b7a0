#pragma once

#include <asio/post.hpp>
#include <asio/thread_pool.hpp>
#include <future>

namespace petri::api {

/// Runs calls one after another on a thread of its own. An OpenGL context belongs to a thread, so this lets
/// any thread use an engine, and leaves the caller's own context alone.
class OwnThread {
 public:
  /// Waits, and gives the work's result or throws what it threw.
  template <class Work>
  auto run(Work work) {
    std::packaged_task<decltype(work())()> task(std::move(work));
    auto result = task.get_future();
    asio::post(thread_, [task = std::move(task)]() mutable { task(); });
    return result.get();
  }

 private:
  asio::thread_pool thread_{1};
};

}  // namespace petri::api
