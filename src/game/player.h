#pragma once

#include <stop_token>
#include <string>
#include <variant>

#include "game/match.h"

namespace petri {

/// Giving up. The reason follows the player's name in a sentence: "resigned", "answered late".
struct Forfeit {
  std::string reason;
};

using Answer = std::variant<Move, Forfeit>;

/// Plays one seat of one match. One thread calls it at a time, though not always the same thread.
class Player {
 public:
  Player() = default;
  Player(const Player&) = delete;
  Player& operator=(const Player&) = delete;
  virtual ~Player() = default;

  /// Returns soon after a stop is requested, or throws Cancelled; either way the answer is then not used.
  /// A player that was stopped, or has forfeited, is not asked again.
  virtual Answer choose(const PlayerView& view, const std::stop_token& stop) = 0;
};

/// Submits a player's answer. An illegal move forfeits, with the objection as the reason.
void submit_answer(Match& match, Seat seat, Answer answer);

/// Plays a match to its end, reporting progress at each turn. Throws Cancelled if the task is stopped.
void play_to_end(Match& match, Player& first, Player& second, Engine& engine, const Task& task = {});

}  // namespace petri
