#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "game/match/player.h"

namespace petri {

struct BotOptions {
  /// The seed and the PlayerView decide a built-in player's move, so a resumed match goes on as it would
  /// have. Without a seed, every move draws a new secret_seed(), so earlier moves reveal nothing about later
  /// ones.
  std::optional<std::uint64_t> seed = 1;
  /// An exec: player that takes longer forfeits; a built-in one cuts its search short.
  double move_seconds = 10;
};

/// The opponents "rung1", "rung2" and so on. At Duel, each beats the one before in about seven games of ten.
struct Rung {
  std::string_view name;
  std::string_view style;
};
inline constexpr std::array<Rung, 10> ladder{{{"Block", "Drops patterns anywhere, as Easy does"},
                                              {"Blinker", "Compares a few drops"},
                                              {"Boat", "Compares a dozen"},
                                              {"Glider", "Compares hundreds, as Medium does"},
                                              {"Toad", "Places single cells where they gain most"},
                                              {"Beacon", "Compares many more cells"},
                                              {"Pulsar", "Invents its own shapes"},
                                              {"Acorn", "Guesses at what you will play"},
                                              {"Diehard", "Plans for your likely moves"},
                                              {"Gemini", "Plays as Expert does"}}};

/// A built-in player's fixed Elo rating at Duel; nothing for any other `player`, or for one that has no
/// rating.
std::optional<int> rating_of(std::string_view player);

/// Throws InputError unless `spec` names a built-in player or is "exec:COMMAND". Starts nothing.
void validate_player(std::string_view spec);

/// A computer player for one seat of one match. An exec: player's command starts here, and everything that
/// it started ends with the player. Throws InputError for a bad `spec`, and MachineError if no process can
/// be started.
std::unique_ptr<Player> make_player(std::string_view spec, const BotOptions& options = {});

}  // namespace petri
