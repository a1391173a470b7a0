#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "game/match/match.h"

namespace petri {

inline constexpr std::string_view human_player = "human";
/// Someone at another machine.
inline constexpr std::string_view remote_player = "remote";
/// Followed by the shell command that starts an outside program.
inline constexpr std::string_view program_prefix = "exec:";

struct Contestant {
  std::string name;
  std::string player{human_player};  // Or "remote", a computer player such as "easy", or "exec:COMMAND".

  bool human() const { return player == human_player; }
  bool remote() const { return player == remote_player; }
  bool program() const { return player.starts_with(program_prefix); }
  friend bool operator==(const Contestant&, const Contestant&) = default;
};

inline constexpr SettingRange clock_range{"the seconds per turn", 0, 3600};

/// All that is chosen before a match begins.
struct MatchSetup {
  MatchSettings settings;
  std::array<Contestant, 2> contestants{{{"Player 1"}, {"Player 2"}}};
  std::uint64_t seed = 1;                             // For computer players and hints in a local match.
  int step_milliseconds = default_step_milliseconds;  // On screen; 0 skips to the end of each round.
  bool hints = true;
  bool forecasts = true;
  bool retried = false;   // The match was played again from some round, with hindsight.
  int clock_seconds = 0;  // The time for each turn, or 0 for no clock.

  const Contestant& contestant(Seat seat) const { return contestants[index_of(seat)]; }
  friend bool operator==(const MatchSetup&, const MatchSetup&) = default;
};

/// The person whose turn it is, if the round awaits one.
std::optional<Seat> next_human(const Match& match, const MatchSetup& setup);

}  // namespace petri
