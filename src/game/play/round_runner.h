#pragma once

#include "game/play/match_log.h"
#include "sandbox/history/history.h"
#include "sandbox/running/population_log.h"

namespace petri {

/// Runs a match's Life in a sandbox on a worker thread. Each round's pieces are an edit on the sandbox's
/// timeline, so the replay is an ordinary rewind. A second engine, the judge, checks each round; an engine
/// that disagrees with the judge is not used again. If an engine fails, the cpu engine takes over.
class RoundRunner {
 public:
  /// Says that the sandbox is to start again on a new engine.
  struct NewEngine {
    const EngineKind* named = nullptr;       // Null chooses automatically.
    const EngineKind* distrusted = nullptr;  // Is never chosen again.
  };

  /// `match` must outlive the runner. `earlier_populations` is the chart of a resumed match so far.
  RoundRunner(const Match& match, sandbox::PopulationLog earlier_populations, sandbox::WorkerOptions options);

  sandbox::Worker& worker() { return worker_; }
  /// Null while the sandbox is catching up with the match, or has failed.
  const sandbox::Status* status() const { return jobs_waiting_ == 0 && !failed() ? status_.get() : nullptr; }
  const std::vector<sandbox::PopulationSample>& populations() const;
  /// Whether the sandbox has carried out every command, and is not running.
  bool at_rest() const { return failed() || (at_rest_ && !reading_board_); }
  /// Whether even the cpu engine has failed; the log says why. The next post() or catch_up() tries again.
  bool failed() const { return failed_ || worker_.ended(); }
  /// Which engine ran the last round and which confirmed it, as a sentence; empty before the first round.
  const std::string& check_note() const { return check_note_; }

  /// Brings the sandbox to the match's present generation, with every revealed piece placed.
  void catch_up();
  void post(sandbox::Command command);
  /// Reads the worker's status and logs its warnings. Returns the board once the present round has run to its
  /// end and the judge agrees.
  std::optional<Cells> update(MatchLog& log);

 private:
  void send_catch_up(std::optional<NewEngine> new_engine);
  void note_failure(Notice failure);
  void conclude_round(MatchLog& log);

  const Match& match_;
  std::vector<sandbox::SharedChange> placements_;  // Each revealed round's pieces.
  sandbox::PopulationLog earlier_populations_;
  std::shared_ptr<const sandbox::Status> status_;
  int jobs_waiting_ = 0;
  bool sandbox_has_populations_ = false;
  bool at_rest_ = false;
  bool reading_board_ = false;
  bool wants_to_run_ = false;  // The last command was Start, which a new engine must be given too.
  bool fell_back_ = false;     // The cpu engine has taken over since the last catch_up().
  bool failed_ = false;
  std::vector<std::string> warnings_;  // Not yet logged.
  std::optional<Cells> evolved_;
  std::string check_note_;
  sandbox::Worker worker_;
};

}  // namespace petri
