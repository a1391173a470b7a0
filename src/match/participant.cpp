#include "match/participant.h"

#include <fmt/format.h>

namespace petri {

std::optional<Answer> Person::take_answer() {
  if (turn_) turn_->update();
  return std::exchange(answer_, std::nullopt);
}

void Person::finish_turn() {
  answer_ = turn_->draft().move();
  turn_.reset();
}

void Computer::ask(PlayerView view) {
  thinking_.start([player = player_, view = std::move(view)](const Task& task) {
    return player->choose(view, task.stop);
  });
}

std::optional<Answer> Computer::take_answer() {
  try {
    return thinking_.take();
  } catch (const std::exception& error) {
    return Forfeit{fmt::format("could not move: {}", error.what())};
  }
}

void Computer::leave() {
  thinking_.cancel();
  // An outside program may take a moment to exit, so the player is released on another thread.
  if (player_) leaving_.start([player = std::move(player_)](const Task&) {});
}

std::optional<Answer> Remote::take_answer() {
  if (std::optional<Move> move = awaited_ ? exchange_->move(round_) : std::nullopt) {
    awaited_ = false;
    return std::move(*move);
  }
  return exchange_->forfeit();
}

}  // namespace petri
