#pragma once

#include "match/match_story.h"
#include "match/services.h"

namespace petri {

/// What a round's Life came to.
struct RoundOutcome {
  Cells cells;
  std::string check_note;  // Which engine ran it, and which confirmed it.
};

/// Runs a match in a sandbox. Each round's pieces are an edit on its timeline, so the replay is a rewind, and
/// the check of each round is a comparison. An engine that the judge finds wrong is not used again.
class MatchLife {
 public:
  /// `story` must outlive it.
  MatchLife(const MatchStory& story, sandbox::WorkerOptions options);

  sandbox::Worker& worker() { return worker_; }
  /// Null while the sandbox is catching up with the story.
  const sandbox::Status* status() const { return jobs_waiting_ == 0 ? status_.get() : nullptr; }
  const std::vector<sandbox::PopulationSample>& populations() const;
  /// Whether the sandbox has done all that it was told, and is not running.
  bool at_rest() const { return at_rest_ && !concluding_; }

  /// Brings the sandbox to the story's present, after a reveal or at the end.
  void catch_up();
  void post(sandbox::Command command);
  /// Takes in the worker's news, and adds what the players should know to `warnings`.
  void update(std::vector<std::string>& warnings);
  /// Once the present round has run to its end and the judge agrees.
  std::optional<RoundOutcome> take_outcome() { return std::exchange(outcome_, std::nullopt); }

 private:
  void catch_up(const EngineKind* distrusted);

  const MatchStory& story_;
  std::shared_ptr<const sandbox::Status> status_;
  int jobs_waiting_ = 0;
  bool populations_known_ = false;  // To the sandbox, which goes on from the story's.
  bool at_rest_ = false;
  bool concluding_ = false;
  std::optional<RoundOutcome> outcome_;
  sandbox::Worker worker_;
};

}  // namespace petri
