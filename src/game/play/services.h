#pragma once

#include "base/stopwatch.h"
#include "game/match/player.h"
#include "sandbox/worker.h"

namespace petri {

/// What a match needs from outside, so that it can be played without a window.
struct MatchServices {
  /// Options of the sandbox that runs the match's Life. Their `wake` is called when MatchSession::update()
  /// has work.
  sandbox::WorkerOptions worker;
  /// Called on any thread. Without a seed, the player must be unpredictable. Throws InputError if `spec`
  /// names no computer player.
  std::function<std::unique_ptr<Player>(const std::string& spec, std::optional<std::uint64_t> seed)>
      make_player;
  std::filesystem::path history_folder;  // Where finished matches are kept; may be empty.
  /// The time for the match's clock, from any start.
  std::function<double()> seconds_now = [age = Stopwatch()] { return age.seconds(); };

  const std::function<void()>& wake() const { return worker.simulation.wake; }
  const EngineOptions& engine_options() const { return worker.simulation.timeline.engines.options; }
};

}  // namespace petri
