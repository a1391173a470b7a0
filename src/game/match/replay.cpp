#include <fmt/format.h>

#include "game/match/record.h"

namespace petri {
namespace {

std::string score_text(const Census& score) {
  return fmt::format("{} to {}", score.players()[0], score.players()[1]);
}

std::string result_text(const MatchResult& result) {
  return fmt::format("{}, {}, by \"{}\" in round {}",
                     result.winner ? fmt::format("a win for player {}", number_of(*result.winner)) : "a draw",
                     score_text(result.score), to_string(result.ending), result.rounds);
}

void replay_round(Match& match, const Round& round, bool last, Engine& engine, const Task& task,
                  const RunObserver& observe) {
  if (match.result()) throw InputError(fmt::format("the match had already ended in round {}", match.round()));
  const bool was_run = round.score || !last;
  for (const Seat seat : both_seats) {
    const std::optional<Move>& move = round.moves[index_of(seat)];
    if (round.hinted[index_of(seat)]) match.note_hint(seat);
    if (!match.awaits(seat)) {
      if (move && !move->empty()) {
        throw InputError(fmt::format("player {} placed pieces with none left", number_of(seat)));
      }
    } else if (move) {
      match.submit(seat, *move);
    } else if (was_run) {
      throw InputError(fmt::format("player {}'s move is missing", number_of(seat)));
    }
  }
  if (!was_run) return;
  match.finish_round(evolve_round(match, engine, task, observe));
  if (const Census score = match.cells().census(); round.score && score != *round.score) {
    throw InputError(fmt::format("the record's score is {}, but its moves give {}", score_text(*round.score),
                                 score_text(score)));
  }
}

void replay_ending(Match& match, const Record& record) {
  if (!record.turn.draft.empty()) {
    const std::optional<Seat> seat = next_human(match, record.setup);
    if (!seat) throw InputError("there is an unfinished turn, but nobody is to move");
    require_legal(record.turn.draft, match.view(*seat));
  }
  if (!record.result) return;
  const MatchResult& stored = *record.result;
  if (stored.ending == Ending::forfeit && stored.winner && !match.result()) {
    match.forfeit(other(*stored.winner), stored.reason);
  }
  if (match.result() != stored) {
    throw InputError(fmt::format("the record claims {}, but its moves give {}", result_text(stored),
                                 match.result() ? result_text(*match.result()) : "an unfinished match"));
  }
}

}  // namespace

Match replay(const Record& record, Engine& engine, const Task& task, const RunObserver& observe) {
  Match match(record.setup.settings);
  const std::size_t count = record.rounds.size();
  std::size_t number = 1;
  Task part{task.stop, {}};
  if (task.progress) {
    part.progress = [&](double fraction) {
      task.progress((static_cast<double>(number - 1) + fraction) / static_cast<double>(count));
    };
  }
  try {
    for (; number <= count; ++number) {
      replay_round(match, record.rounds[number - 1], number == count, engine, part, observe);
    }
    number = match.round();
    replay_ending(match, record);
  } catch (const InputError& error) {
    throw InputError(fmt::format("round {}: {}", number, error.what()));
  }
  return match;
}

}  // namespace petri
