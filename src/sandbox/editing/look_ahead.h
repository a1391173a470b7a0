#pragma once

#include "base/job.h"
#include "sandbox/editing/paste.h"

namespace petri::sandbox {

/// Works out, on a thread of its own, what a board would become after a stamp.
class LookAhead {
 public:
  static constexpr std::size_t largest_board = 2 << 20;  // Bytes.
  static constexpr Generation most_generations = 1'000'000;

  struct Question {
    std::shared_ptr<const Pattern> board;
    std::shared_ptr<const Cells> stamp;  // Null means that nothing is stamped.
    Point offset;
    PasteMode mode = PasteMode::add;
    Generation generations = 0;
    std::optional<Generation> parity;  // Of the stamp; see in_step_with.

    friend bool operator==(const Question&, const Question&) = default;
  };

  /// `wake` is called, on another thread, when ask() has more to tell.
  explicit LookAhead(std::function<void()> wake = {}) : job_(std::move(wake)) {}

  /// Call this in every frame; it never waits. cells() is ready first, and fate() later.
  void ask(const Question& question);
  void forget();
  bool busy() const { return job_.busy(); }

  /// The future board. It may still be that of an earlier question, so that a preview does not flicker.
  const std::shared_ptr<const Cells>& cells() const { return answer_.cells; }
  /// A sentence or two; empty until it is known.
  const std::string& fate() const { return answer_.fate; }

 private:
  struct Answer {
    std::shared_ptr<const Cells> cells;
    std::string fate;
  };

  Question question_;
  Answer answer_;
  bool has_cells_ = false;  // Whether answer_.cells belong to question_.
  bool stale_ = false;      // Whether the job is working on an earlier question.
  Job<Answer> job_;
};

}  // namespace petri::sandbox
