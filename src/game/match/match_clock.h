// The optional clock gives each player the same time for every turn.
//
// A person's own machine times their turn, and plays their draft as it stands when the time is up. The time
// used is saved with the draft, so a restart neither refills the clock nor loses the turn.
//
// A remote rival's time can only be estimated: their turn starts when they have watched the last round, and
// their machine may be gone. So a rival forfeits only after a further minute, and only if the player who is
// waiting claims the win.
#pragma once

#include "game/match/seat.h"

namespace petri {

/// The reason of a forfeit by the clock.
inline constexpr const char* out_of_time = "ran out of time";

class MatchClock {
 public:
  /// In a match over the network, a round that has been on screen this long skips to its end. Otherwise a
  /// player could think, or keep the rival waiting, before their clock starts.
  static constexpr double longest_watching = 30;
  /// How long after their time a remote rival may still move. It covers their watching and a restart.
  static constexpr double grace = longest_watching + 30;

  /// What is being timed, from one tick to the next.
  struct Running {
    std::array<bool, 2> turns{};
    bool watching = false;
  };

  /// With 0 seconds per turn, nothing is ever timed.
  MatchClock(int seconds_per_turn, int round) : seconds_per_turn_(seconds_per_turn), round_(round) {}

  /// Carries on with a turn that a restart interrupted.
  void resume(Seat seat, int seconds_used) { used_[index_of(seat)] = seconds_used; }
  /// Counts the time since the last tick. Call it at least once a second while is_ticking().
  void tick(double seconds_now, int round, Running running);

  int round() const { return round_; }
  bool is_ticking() const { return running_.turns[0] || running_.turns[1] || running_.watching; }
  bool runs_for(Seat seat) const { return running_.turns[index_of(seat)]; }
  /// Negative once the time is up.
  double seconds_left(Seat seat) const { return seconds_per_turn_ - used_[index_of(seat)]; }
  bool has_run_out(Seat seat) const { return runs_for(seat) && seconds_left(seat) <= 0; }
  bool is_past_grace(Seat seat) const { return runs_for(seat) && seconds_left(seat) <= -grace; }
  bool has_watched_too_long() const { return running_.watching && watched_ >= longest_watching; }
  /// The time to save, rounded up so that restarting again and again gains nothing.
  int seconds_used(Seat seat) const;

 private:
  int seconds_per_turn_;
  int round_;
  Running running_;
  double last_tick_ = 0;
  std::array<double, 2> used_{};
  double watched_ = 0;
};

}  // namespace petri
