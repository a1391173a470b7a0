#include "ui/match/computer_seats.h"

#include <fmt/format.h>

#include <utility>

namespace petri::ui {

ComputerSeats::ComputerSeats(const Match& match, const MatchSetup& setup, const MatchServices& services)
    : thinking_(services.wake), dismissing_(services.wake) {
  for (const Seat seat : both_seats) {
    if (setup.contestant(seat).human() || match.result()) continue;
    players_[index_of(seat)] =
        services.make_player(setup.contestant(seat).player, scramble(setup.seed) + index_of(seat));
  }
}

void ComputerSeats::ask(const Match& match) {
  for (const Seat seat : both_seats) {
    if (thinking_.busy() || !match.awaits(seat) || !players_[index_of(seat)]) continue;
    thinker_ = seat;
    thinking_.start(
        [player = players_[index_of(seat)], view = match.view(seat)](const std::stop_token& stop) mutable {
          // The errand keeps this function, which must not keep an outside program alive.
          return std::make_unique<Answer>(std::exchange(player, nullptr)->choose(view, stop));
        });
  }
}

bool ComputerSeats::submit_to(Match& match) {
  std::unique_ptr<Answer> answer;
  try {
    answer = thinking_.take().value_or(nullptr);
  } catch (const std::exception& error) {
    answer = std::make_unique<Answer>(Forfeit{fmt::format("could not move: {}", error.what())});
  }
  if (answer) submit_answer(match, thinker_, std::move(*answer));
  return answer != nullptr;
}

void ComputerSeats::dismiss() {
  thinking_.cancel();
  if (!players_[0] && !players_[1]) return;
  // An outside program may take a moment to exit.
  dismissing_.start([players = std::move(players_)](const std::stop_token&) mutable {
    players = {};
    return true;
  });
}

bool ComputerSeats::gone() {
  thinking_.take();
  dismissing_.take();
  return !thinking_.busy() && !dismissing_.busy();
}

}  // namespace petri::ui
