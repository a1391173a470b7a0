// The expert player's search, which first takes the rival's seat.
//
// Both moves appear at once, and on a small board they nearly always collide. The move that does best if the
// rival passes is then fragile, and random guesses at the rival's move do not say where the collision will
// be. So the expert spends half of its rollouts in finding moves that the rival might really choose: each is
// a short search from the rival's side, by a rival who expects a pass. With the other half it searches for
// the move that does best on average against all those guesses.
//
// Both searches are simulated annealing: a change that loses a few points may be kept too, and the allowance
// for that falls to nothing as the rollouts run out. A rollout ends with the round. Looking two or three
// rounds ahead won fewer games in self-play, because the next round's pieces undo such forecasts.

#include <numeric>

#include "game/bots/growers.h"
#include "game/bots/levels.h"
#include "game/bots/plan.h"
#include "game/bots/rollouts.h"

namespace petri::bots {
namespace {

constexpr int guess_count = 32;
/// A change is tried on this many guesses at a time, which is as many as the widest vectors step at once.
constexpr int guesses_at_once = 8;

/// The search of one seat.
class Annealing {
 public:
  Annealing(const PlayerView& view, const Arena& arena, std::span<const Shape> growers,
            SearchContext& context)
      : pieces_(arena.pieces),
        context_(context),
        rollouts_(view, arena, round_horizon(view)),
        changer_(arena, growers, context) {}

  /// The best move found against `guesses`, in that many rollouts or by that share of the move time.
  Move best_reply(std::span<const Move> guesses, int rollouts, double time_share = 1) {
    Plan plan;
    Move best;
    margins_.resize(guesses.size());
    rollouts_.margins(plan.move, guesses, margins_);
    std::int64_t best_total = total();
    const int end = rollouts_.used() + rollouts;
    for (int step = 0; step < 4 * rollouts && rollouts_.used() < end && context_.has_time(time_share);
         ++step) {
      std::optional<Plan> changed = changer_.changed(plan);
      if (!changed) continue;
      const std::int64_t allowance = pieces_ * first_allowance * (end - rollouts_.used()) / rollouts;
      if (!keep_if_good(changed->move, guesses, context_.below(allowance + 1))) continue;
      plan = std::move(*changed);
      if (total() <= best_total) continue;
      best = plan.move;
      best_total = total();
    }
    return best;
  }

 private:
  // Both constants are in hundredths of a point for each piece that may be placed, since scores grow with the
  // pieces.
  /// The most that a kept change may lose, at the start of a search.
  static constexpr std::int64_t first_allowance = 250;
  /// How far behind a change may be after only a few guesses, and still be tried on the others.
  static constexpr std::int64_t doubt = 1000;

  std::int64_t total() const { return std::reduce(margins_.begin(), margins_.end(), std::int64_t{0}); }

  /// If the move loses at most `allowance` hundredths of a point on average, makes its margins the present
  /// ones. Most changes are bad, and are dropped after the first few guesses.
  bool keep_if_good(const Move& move, std::span<const Move> guesses, std::int64_t allowance) {
    const int count = static_cast<int>(guesses.size());
    trial_.resize(count);
    std::int64_t gain = 0;
    for (int done = 0; done < count;) {
      const int size = std::min(guesses_at_once, count - done);
      rollouts_.margins(move, guesses.subspan(done, size), std::span(trial_).subspan(done, size));
      for (const int last = done + size; done < last; ++done) gain += trial_[done] - margins_[done];
      if (100 * gain + allowance * done + pieces_ * doubt * (count - done) / count < 0) return false;
    }
    margins_.swap(trial_);
    return true;
  }

  int pieces_;
  SearchContext& context_;
  Rollouts rollouts_;
  PlanChanger changer_;
  std::vector<int> margins_;  // Of the present plan, against each guess.
  std::vector<int> trial_;
};

/// The match's whole board. A round that takes longer to step than Harvest's gets fewer rollouts.
Arena arena_of(const PlayerView& view, int effort) {
  constexpr Coord rows_stepped_in_harvest = 480;
  const Universe& universe = view.settings.universe;
  const Coord rows_stepped = std::max(universe.board.height * round_horizon(view), rows_stepped_in_harvest);
  return {universe,
          view.cells,
          view.zone(),
          view.zone_of(other(view.seat)),
          std::min(view.own_pieces(), static_cast<int>(view.zone().area())),
          view.opposing_pieces(),
          static_cast<int>(effort * rows_stepped_in_harvest / rows_stepped)};
}

std::vector<Shape> growers_for(const PlayerView& view, SearchContext& context) {
  constexpr int shapes_tried = 300;
  return breed_growers(view.settings.universe.rule, round_horizon(view), shapes_tried, context);
}

/// The move of a player who expects a pass. A single guess fills only one vector lane, so this search runs
/// fewer rollouts in order to take the same time.
Move reply_to_a_pass(Annealing& search, int rollouts, double time_share = 1) {
  const Move pass;
  return search.best_reply({&pass, 1}, rollouts / guesses_at_once, time_share);
}

/// The search needs many quick rollouts, and a game in which each round is worth winning by itself.
bool suits_expert(const MatchSettings& settings) {
  return settings.banked && settings.income != 0 && cpu::SmallBoards::can_hold(settings.universe.board);
}

}  // namespace

Move expert_move(const PlayerView& view, SearchContext& context, int effort) {
  constexpr int cost_of_a_hard_rollout = 10;
  if (!suits_expert(view.settings)) return hard_move(view, context, effort / cost_of_a_hard_rollout);
  const std::vector<Shape> growers = growers_for(view, context);

  PlayerView rival_view = view;
  rival_view.seat = other(view.seat);
  const Arena rival_arena = arena_of(rival_view, effort / 2);
  Annealing rival(rival_view, rival_arena, growers, context);
  // A slow machine makes do with the guesses that it finds in half of the time.
  constexpr double time_for_guesses = 0.5;
  std::vector<Move> guesses;
  while (guesses.empty() || (guesses.size() < guess_count && context.has_time(time_for_guesses)))
    guesses.push_back(reply_to_a_pass(rival, rival_arena.rollouts / guess_count, time_for_guesses));

  const Arena arena = arena_of(view, effort / 2);
  return Annealing(view, arena, growers, context).best_reply(guesses, arena.rollouts);
}

Move loner_move(const PlayerView& view, SearchContext& context, int effort) {
  const std::vector<Shape> growers = growers_for(view, context);
  return search_arenas(view, pieces_to_spend(view), arena_of(view, effort).rollouts, context,
                       [&](const Arena& arena) {
                         Annealing search(view, arena, growers, context);
                         return reply_to_a_pass(search, arena.rollouts);
                       });
}

}  // namespace petri::bots
