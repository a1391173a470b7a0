#include "game/player.h"

#include <utility>

namespace petri {

void submit_answer(Match& match, Seat seat, Answer answer) {
  if (auto* forfeit = std::get_if<Forfeit>(&answer)) return match.forfeit(seat, std::move(forfeit->reason));
  Move& move = std::get<Move>(answer);
  if (auto objection = objection_to(move, match.view(seat)))
    return match.forfeit(seat, std::move(*objection));
  match.submit(seat, std::move(move));
}

void play_to_end(Match& match, Player& first, Player& second, Engine& engine, const Task& task) {
  while (match.phase() != Match::Phase::over) {
    for (const Seat seat : both_seats) {
      if (!match.awaits(seat)) continue;
      task.reach((match.round() - 1.0) / std::max(match.settings().round_limit, match.round()));
      Answer answer = (seat == Seat::first ? first : second).choose(match.view(seat), task.stop);
      if (task.stop.stop_requested()) throw Cancelled();
      submit_answer(match, seat, std::move(answer));
    }
    if (match.phase() == Match::Phase::running) run_round(match, engine, {task.stop, {}});
  }
}

}  // namespace petri
