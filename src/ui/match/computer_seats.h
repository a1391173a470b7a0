#pragma once

#include <array>
#include <memory>

#include "game/match_setup.h"
#include "ui/match/errand.h"
#include "ui/match/services.h"

namespace petri::ui {

/// A match's computer players, which think one at a time on another thread. No call here waits for them.
class ComputerSeats {
 public:
  /// Starts none for a match that is over. Throws InputError if a player is unknown.
  ComputerSeats(const Match& match, const MatchSetup& setup, const MatchServices& services);

  /// Sets a player thinking, if the match awaits one and none is.
  void ask(const Match& match);
  /// Submits an answer if one has come, and returns whether it did. A player that threw forfeits.
  bool submit_to(Match& match);

  /// Stops the thinking and ends the players.
  void dismiss();
  /// After dismiss(): whether their threads have ended.
  bool gone();

 private:
  std::array<std::shared_ptr<Player>, 2> players_;
  Seat thinker_ = Seat::first;
  Errand<std::unique_ptr<Answer>> thinking_;
  Errand<bool> dismissing_;
};

}  // namespace petri::ui
