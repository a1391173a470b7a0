// The hard player's hill climb over whole moves. Each step changes a few pieces. The step is kept if, summed
// over the guessed opposing moves, it gains more points than its extra pieces cost. The price of a piece
// starts high and falls until the climb has spent them all, so the most profitable placements are found
// first.

#include "game/bots/growers.h"
#include "game/bots/levels.h"
#include "game/bots/plan.h"
#include "game/bots/rollouts.h"

namespace petri::bots {
namespace {

class HillClimb {
 public:
  HillClimb(const PlayerView& view, const Arena& arena, std::span<const Shape> growers,
            SearchContext& context)
      : arena_(arena),
        growers_(growers),
        context_(context),
        rollouts_(view, arena),
        changer_(arena, growers, context),
        rounds_left_(view.settings.income != 0 ? 1 : rounds_left(view)),
        lowest_price_(worth_if_kept(view)),
        trials_(arena.opposing_pieces == 0 ? 1 : opposing_samples) {
    for (Trial& trial : trials_) resample(trial);
  }

  Move run() {
    constexpr int rollouts_per_resample = 100;
    for (int step = 0, resampled = 0;
         step < 4 * arena_.rollouts && rollouts_.used() < arena_.rollouts && context_.has_time(); ++step) {
      // Replacing the guessed opposing moves keeps the climb from overfitting to them.
      if (trials_.size() > 1 && rollouts_.used() > (resampled + 1) * rollouts_per_resample) {
        resample(trials_[resampled++ % trials_.size()]);
      }
      adjust_price();
      if (std::optional<Plan> plan = changer_.changed(plan_)) consider(std::move(*plan));
    }
    return plan_.move;
  }

 private:
  /// An opposing move, and how the plan fares against it.
  struct Trial {
    Opposition opposition;
    int margin = 0;
  };

  static constexpr int opposing_samples = 8;
  static constexpr std::int64_t price_unit = 1 << 16;

  /// The lowest price of a piece, which is what it would gain if kept for the last round. Where little grows,
  /// keeping pieces is better than spending them on small gains. Short rounds lower the price, because they
  /// give the pieces little time to multiply.
  static std::int64_t worth_if_kept(const PlayerView& view) {
    if (rounds_left(view) <= 1 || view.settings.round_limit == 0 || view.settings.banked)
      return price_unit / 4;
    return std::clamp(price_unit * view.settings.generations_per_round / 10, price_unit / 4, 3 * price_unit);
  }

  Move guess(int pieces, const Rect& zone) {
    Move move;
    constexpr int room_for_a_piece = 32;  // In cells. Denser pieces die of overcrowding.
    pieces = std::min(pieces, static_cast<int>(zone.area()) / room_for_a_piece);
    while (std::ssize(move) < pieces) {
      for (const Point cell : scattered(context_.one_of(growers_), zone, arena_.universe.rule, context_)) {
        if (const auto landed = arena_.universe.board.locate(cell)) move.push_back(*landed);
      }
    }
    move.resize(pieces);
    return move;
  }

  void resample(Trial& trial) {
    const int pieces = arena_.opposing_pieces;
    const int now = rounds_left_ == 1 ? pieces : pieces * context_.below(3) / rounds_left_;
    trial.opposition = {guess(now, arena_.opposing_zone),
                        guess((pieces - now) / 2, arena_.universe.board.area())};
    trial.margin = rollouts_.margin(plan_.move, trial.opposition);
  }

  /// Steers the price of a piece so that all are placed after 70% of the rollouts, leaving 30% for refining.
  void adjust_price() {
    const std::int64_t rollouts_for_spending = arena_.rollouts * 7 / 10 + 1;
    const std::int64_t due = std::int64_t{arena_.pieces} * rollouts_.used() / rollouts_for_spending;
    const std::int64_t change = price_ * 30 / std::max(arena_.rollouts, 100) + 1;
    price_ = std::clamp(std::ssize(plan_.move) <= due ? price_ - change : price_ + change, lowest_price_,
                        price_unit * 1000);
  }

  void consider(Plan plan) {
    const std::int64_t cost = price_ * (std::ssize(plan.move) - std::ssize(plan_.move));
    std::vector<int> margins(trials_.size());
    std::int64_t profit = 0;
    // Most changes are bad, and are dropped after a rollout or two.
    for (std::size_t done = 0, first = context_.below(trials_.size()); done < trials_.size(); ++done) {
      const std::size_t index = (first + done) % trials_.size();
      margins[index] = rollouts_.margin(plan.move, trials_[index].opposition);
      profit += (margins[index] - trials_[index].margin) * price_unit - cost;
      if (profit <= 0) return;
    }
    for (std::size_t index = 0; index < trials_.size(); ++index) trials_[index].margin = margins[index];
    plan_ = std::move(plan);
  }

  const Arena& arena_;
  std::span<const Shape> growers_;
  SearchContext& context_;
  Rollouts rollouts_;
  PlanChanger changer_;
  int rounds_left_;  // The rounds over which the opponent is assumed to spread its pieces.
  std::int64_t lowest_price_;
  std::vector<Trial> trials_;
  Plan plan_;
  std::int64_t price_ = 20 * price_unit;  // Of one piece, in live cells.
};

}  // namespace

Move hard_move_with(int pieces, const PlayerView& view, SearchContext& context, int effort) {
  if (pieces == 0) return {};
  // Rollouts longer than a default round are fewer in proportion.
  const int default_round = MatchSettings{}.generations_per_round;
  const int rollouts = effort * default_round / std::max(horizon(view), default_round);
  const std::vector<Shape> growers =
      breed_growers(view.settings.universe.rule, horizon(view), effort / 4, context);
  return search_arenas(view, pieces, rollouts, context,
                       [&](const Arena& arena) { return HillClimb(view, arena, growers, context).run(); });
}

Move hard_move(const PlayerView& view, SearchContext& context, int effort) {
  return hard_move_with(pieces_to_spend(view), view, context, effort);
}

}  // namespace petri::bots
