// How a finished match is reviewed.
//
// For each of a player's turns, two advisers propose a move. They are ordinary computer players, which see
// only the PlayerView of that turn, so their moves are ones that could have been found at the time. Each
// proposal is then run against the move that the rival really played. Its gain is the player's lead in points
// at the end of that round, minus the lead after the move that was played. The largest gain of the match
// wins.
//
// Later rounds are not played again: both players would have answered another board with other moves, and
// Life is so chaotic that repeating the old ones would measure only luck. Two rules keep a gain from being
// borrowed from those rounds. A proposal may not use pieces that the player spent later, and it must still be
// ahead when both boards are left to run for one more round.

#include "game/learn/review.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"

namespace petri {
namespace {

constexpr std::size_t most_turns_reviewed = 8;

struct PastTurn {
  PlayerView view;
  Move played;
  Move rival;
  int pieces_kept = 0;     // The fewest pieces that the player had left after this turn or any later one.
  std::int64_t swing = 0;  // What the round did to the player's lead in live points.
  bool last = false;
};

class Reviewer {
 public:
  Reviewer(Engine& engine, const std::stop_token& stop) : engine_(engine), stop_(stop) {}

  /// The seat's turns in rounds that were run: all of them, or in a long match those that went worst.
  std::vector<PastTurn> turns_of(const Record& record, Seat seat) {
    std::vector<PastTurn> turns;
    Match match(record.setup.settings);
    for (const Round& round : record.rounds) {
      if (!round.score) break;
      PastTurn turn{match.view(seat), *round.moves[index_of(seat)], *round.moves[index_of(other(seat))]};
      for (const Seat each : both_seats) {
        if (match.awaits(each)) match.submit(each, *round.moves[index_of(each)]);
      }
      turn.pieces_kept = match.pieces()[index_of(seat)];
      for (PastTurn& earlier : turns) earlier.pieces_kept = std::min(earlier.pieces_kept, turn.pieces_kept);
      match.finish_round(evolve_round(match, engine_, {stop_, {}}));
      turn.swing = lead_on(match.cells(), turn.view) - lead_on(turn.view.cells, turn.view);
      turn.last = match.result().has_value();
      if (turn.view.own_pieces() > 0) turns.push_back(std::move(turn));
      if (turns.size() > most_turns_reviewed)
        turns.erase(std::ranges::max_element(turns, {}, &PastTurn::swing));
    }
    return turns;
  }

  /// The player's lead at the end of the round, and one untouched round later if the match has one.
  std::array<std::int64_t, 2> leads_after(const PastTurn& turn, const Move& move) {
    load(turn, move);
    const int length = turn.view.settings.generations_per_round;
    const std::int64_t lead = lead_on(run(length), turn.view);
    return {lead, turn.last ? lead : lead_on(run(length), turn.view)};
  }

  Variation play_out(const PastTurn& turn, Move move) {
    const MatchSettings& settings = turn.view.settings;
    // The frames are all kept, so a large board gets fewer of them.
    const auto most_steps =
        static_cast<int>(std::clamp(0x1p26 / settings.universe.board.area().area(), 1.0, 240.0));
    const int steps = std::min(settings.generations_per_round, most_steps);
    Variation variation{.reveal = load(turn, move)};
    variation.move = std::move(move);
    for (int step = 0, done = 0; step <= steps; ++step) {
      const int generation = step * settings.generations_per_round / steps;
      const auto cells = std::make_shared<const Cells>(run(generation - std::exchange(done, generation)));
      variation.frames.push_back({generation, cells, points_of(*cells, settings)});
    }
    return variation;
  }

 private:
  static std::int64_t lead_on(const Cells& cells, const PlayerView& view) {
    return lead_of(view.seat, points_of(cells, view.settings));
  }

  Reveal load(const PastTurn& turn, const Move& move) {
    Reveal reveal =
        turn.view.seat == Seat::first ? merge_moves(move, turn.rival) : merge_moves(turn.rival, move);
    Cells cells = turn.view.cells;
    cells.overlay(reveal.placed);
    engine_.load(cells, turn.view.generation);
    return reveal;
  }

  Cells run(int generations) {
    engine_.advance(generations, stop_);
    if (stop_.stop_requested()) throw Cancelled();
    return engine_.read(Rect::everything());
  }

  Engine& engine_;
  std::stop_token stop_;
};

/// The expert is asked as in the match itself. Hard is told that this round is the last, so that its move
/// aims at the points that the review counts.
std::vector<Move> proposals_for(const PastTurn& turn, const MakeAdviser& make_adviser,
                                const std::stop_token& stop) {
  PlayerView view = turn.view;
  view.pieces[index_of(view.seat)] = static_cast<int>(turn.played.size()) + turn.pieces_kept;
  if (view.own_pieces() == 0) return {};
  PlayerView as_last_round = view;
  as_last_round.settings.round_limit = view.round;
  std::vector<Move> moves;
  for (const auto& [name, seen] : {std::pair{"expert", &view}, {"hard", &as_last_round}}) {
    Answer answer = make_adviser(name)->choose(*seen, stop);
    if (stop.stop_requested()) throw Cancelled();
    if (Move* move = std::get_if<Move>(&answer); move && !objection_to(*move, view))
      moves.push_back(std::move(*move));
  }
  return moves;
}

}  // namespace

bool can_review(const Record& record) {
  const MatchSettings& settings = record.setup.settings;
  const double updates_per_round = settings.universe.board.area().area() * settings.generations_per_round;
  return updates_per_round * static_cast<double>(record.rounds.size()) <= 0x1p32;
}

std::optional<BetterMove> find_better_move(const Record& record, Seat seat, Engine& engine,
                                           const MakeAdviser& make_adviser, const Task& task) {
  Reviewer reviewer(engine, task.stop);
  const std::vector<PastTurn> turns = reviewer.turns_of(record, seat);
  const PastTurn* best_turn = nullptr;
  Move best_move;
  std::int64_t best_gain = 0;
  for (const PastTurn& turn : turns) {
    task.reach(static_cast<double>(&turn - turns.data()) / static_cast<double>(turns.size()));
    const auto [played_lead, played_later] = reviewer.leads_after(turn, turn.played);
    for (Move& move : proposals_for(turn, make_adviser, task.stop)) {
      const auto [lead, later] = reviewer.leads_after(turn, move);
      const std::int64_t gain = lead - played_lead;
      if (gain <= best_gain || gain + later - played_later <= 0) continue;
      best_turn = &turn;
      best_move = std::move(move);
      best_gain = gain;
    }
  }
  if (!best_turn) return std::nullopt;
  return BetterMove{seat, best_turn->view.round, reviewer.play_out(*best_turn, best_turn->played),
                    reviewer.play_out(*best_turn, std::move(best_move))};
}

std::string tell_better_move(const BetterMove& found, const MatchSetup& setup) {
  const std::size_t own = index_of(found.seat);
  const std::size_t rival = index_of(other(found.seat));
  const Score& played = found.played.frames.back().points;
  const Score& better = found.better.frames.back().points;
  const bool two_people = setup.contestants[rival].human();
  return fmt::format("In round {}, a better move would have given {} {} to {}'s {}, instead of {} to {}.",
                     found.round, two_people ? setup.contestants[own].name : "you",
                     counted(better[own], setup.settings.classic() ? "cell" : "point"),
                     setup.contestants[rival].name, with_commas(better[rival]), with_commas(played[own]),
                     with_commas(played[rival]));
}

Record retry_with(const BetterMove& found, const Record& record) {
  Record retry = record_before(record, found.round);
  retry.setup.retried = true;
  if (found.seat == Seat::first || !record.setup.contestant(Seat::first).human())
    retry.turn.draft = found.better.move;
  return retry;
}

}  // namespace petri
