#include "bots/rollouts.h"

namespace petri::bots {

Rollouts::Rollouts(const PlayerView& view, const Arena& arena)
    : view_(view), arena_(arena), start_(arena.universe), board_(arena.universe) {
  start_.write(arena.universe.board.area(), arena.cells);
}

void Rollouts::run(int from, int to) {
  while (from < to) from += static_cast<int>(board_.step(to - from, view_.generation + from, alone_));
}

int Rollouts::margin(const Move& move, const Opposition& opposition) {
  ++used_;
  const auto place = [&](const Move& pieces, Seat seat) {
    for (const Point cell : pieces) board_.place(cell, colour_of(seat));
  };
  board_ = start_;
  place(move, view_.seat);
  place(opposition.now, other(view_.seat));
  const int end = horizon(view_);
  const int last_round =
      opposition.last.empty() ? end : (rounds_left(view_) - 1) * view_.settings.generations_per_round;
  run(0, std::min(last_round, end));
  if (last_round < end) place(opposition.last, other(view_.seat));
  run(last_round, end);
  const Census score = board_.census();
  return static_cast<int>(score.players()[index_of(view_.seat)]) -
         static_cast<int>(score.players()[index_of(other(view_.seat))]);
}

}  // namespace petri::bots
