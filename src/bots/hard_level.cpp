// A hill climb over whole moves. Each step changes a few pieces and is kept if, over the sampled opposing
// moves, it gains more than its pieces are worth. Their price falls until the climb has spent them all, so
// the best uses are found first.

#include <optional>

#include "bots/arena.h"
#include "bots/levels.h"
#include "bots/rollouts.h"
#include "bots/seeds.h"

namespace petri::bots {
namespace {

/// A move as shapes that are added, moved and removed together.
using Plan = std::vector<Shape>;

Move pieces_in(const Plan& plan) {
  Move move;
  for (const Shape& shape : plan) move.insert(move.end(), shape.begin(), shape.end());
  return move;
}

class Climb {
 public:
  Climb(const PlayerView& view, const Arena& arena, std::span<const Shape> seeds, Thought& thought)
      : arena_(arena),
        seeds_(seeds),
        thought_(thought),
        rollouts_(view, arena),
        live_(arena.cells.points()),
        rounds_left_(view.settings.income != 0 ? 1 : rounds_left(view)),
        lowest_price_(worth_if_kept(view)),
        trials_(arena.opposing_pieces == 0 ? 1 : opposing_samples) {
    for (Trial& trial : trials_) resample(trial);
  }

  Move run() {
    constexpr int rollouts_per_resample = 100;
    for (int step = 0, resampled = 0;
         step < 4 * arena_.rollouts && rollouts_.used() < arena_.rollouts && thought_.has_time(); ++step) {
      // A move that only suits the samples stops paying once they are replaced.
      if (trials_.size() > 1 && rollouts_.used() > (resampled + 1) * rollouts_per_resample) {
        resample(trials_[resampled++ % trials_.size()]);
      }
      adjust_price();
      consider(changed_plan());
    }
    return move_;
  }

 private:
  /// An opposing move, and how the plan fares against it.
  struct Trial {
    Opposition opposition;
    int margin = 0;
  };

  static constexpr int opposing_samples = 8;
  static constexpr std::int64_t price_unit = 1 << 16;

  /// Where little grows, pieces are better kept for the last round than spent on small gains. A short last
  /// round gives them little time to multiply.
  static std::int64_t worth_if_kept(const PlayerView& view) {
    if (rounds_left(view) <= 1 || view.settings.round_limit == 0 || view.settings.banked)
      return price_unit / 4;
    return std::clamp(price_unit * view.settings.generations_per_round / 10, price_unit / 4, 3 * price_unit);
  }

  Move guess(int pieces, const Rect& zone) {
    Move move;
    constexpr int room_for_a_piece = 32;  // In cells. Any closer, and they only crowd each other out.
    pieces = std::min(pieces, static_cast<int>(zone.area()) / room_for_a_piece);
    while (std::ssize(move) < pieces) {
      for (const Point cell : scattered(thought_.one_of(seeds_), zone, arena_.universe.rule, thought_)) {
        if (const auto landed = arena_.universe.board.locate(cell)) move.push_back(*landed);
      }
    }
    move.resize(pieces);
    return move;
  }

  void resample(Trial& trial) {
    const int pieces = arena_.opposing_pieces;
    const int now = rounds_left_ == 1 ? pieces : pieces * thought_.below(3) / rounds_left_;
    trial.opposition = {guess(now, arena_.opposing_zone),
                        guess((pieces - now) / 2, arena_.universe.board.area())};
    trial.margin = rollouts_.margin(move_, trial.opposition);
  }

  /// Aims to have every piece in use with part of the search left for refining.
  void adjust_price() {
    const std::int64_t rollouts_for_spending = arena_.rollouts * 7 / 10 + 1;
    const std::int64_t due = std::int64_t{arena_.pieces} * rollouts_.used() / rollouts_for_spending;
    const std::int64_t change = price_ * 30 / std::max(arena_.rollouts, 100) + 1;
    price_ = std::clamp(std::ssize(move_) <= due ? price_ - change : price_ + change, lowest_price_,
                        price_unit * 1000);
  }

  Shape new_seed() { return scattered(thought_.one_of(seeds_), arena_.zone, arena_.universe.rule, thought_); }

  /// A few cells beside something alive, to turn it into something larger or take it over.
  Shape new_spark() {
    const std::size_t pick = thought_.below(live_.size() + move_.size());
    Shape spark{thought_.near(pick < live_.size() ? live_[pick] : move_[pick - live_.size()], 2)};
    while (spark.size() < 4 && thought_.below(3) == 0) spark.push_back(thought_.near(spark.back(), 1));
    return spark;
  }

  /// The shape that changed comes last.
  Plan changed_plan() {
    // Each kind of change takes the percentages from the bound before it up to its own; the rest re-scatter.
    constexpr int add_seed = 25, add_spark = 65, drop_shape = 70, drop_cell = 75, move_cell = 82,
                  nudge_shape = 92;
    Plan plan = plan_;
    const int chance = thought_.below(100);
    if (plan.empty() || chance < add_spark) {
      plan.push_back(chance < add_seed || (live_.empty() && move_.empty()) ? new_seed() : new_spark());
      return plan;
    }
    std::swap(plan.back(), plan[thought_.below(plan.size())]);
    Shape& shape = plan.back();
    std::swap(shape.back(), shape[thought_.below(shape.size())]);
    if (chance < drop_shape) {
      shape.clear();
    } else if (chance < drop_cell) {
      shape.pop_back();
    } else if (chance < move_cell) {
      shape.back() = thought_.near(thought_.one_of(shape), 2);
    } else if (chance < nudge_shape) {
      const Point by = thought_.near({}, 3);
      for (Point& cell : shape) cell = cell + by;
    } else {
      shape = scattered(shape_about_origin(shape), arena_.zone, arena_.universe.rule, thought_);
    }
    return plan;
  }

  static Shape shape_about_origin(Shape shape) {
    const Point centre = rounded_to_even(shape[0]);
    for (Point& cell : shape) cell = cell - centre;
    return shape;
  }

  /// Lands the plan's last shape and drops others to pay for it. Nothing if that is not legal.
  std::optional<Move> make_legal(Plan& plan) {
    const auto is_free = [&](Point cell) { return rollouts_.is_free(cell); };
    if (!land(plan.back(), arena_.universe.board, is_free)) return std::nullopt;
    Move move = pieces_in(plan);
    while (std::ssize(move) > arena_.pieces) {
      if (plan.size() == 1) return std::nullopt;
      plan.erase(plan.begin() + thought_.below(plan.size() - 1));
      move = pieces_in(plan);
    }
    for (const Point cell : plan.back()) {
      if (std::ranges::count(move, cell) > 1) return std::nullopt;
    }
    if (plan.back().empty()) plan.pop_back();
    return move;
  }

  void consider(Plan plan) {
    std::optional<Move> move = make_legal(plan);
    if (!move) return;
    const std::int64_t cost = price_ * (std::ssize(*move) - std::ssize(move_));
    std::vector<int> margins(trials_.size());
    std::int64_t profit = 0;
    // Most changes are bad, and are dropped after a rollout or two.
    for (std::size_t done = 0, first = thought_.below(trials_.size()); done < trials_.size(); ++done) {
      const std::size_t index = (first + done) % trials_.size();
      margins[index] = rollouts_.margin(*move, trials_[index].opposition);
      profit += (margins[index] - trials_[index].margin) * price_unit - cost;
      if (profit <= 0) return;
    }
    for (std::size_t index = 0; index < trials_.size(); ++index) trials_[index].margin = margins[index];
    plan_ = std::move(plan);
    move_ = std::move(*move);
  }

  const Arena& arena_;
  std::span<const Shape> seeds_;
  Thought& thought_;
  Rollouts rollouts_;
  std::vector<Point> live_;
  int rounds_left_;  // Over which the opponent spreads its pieces.
  std::int64_t lowest_price_;
  std::vector<Trial> trials_;
  Plan plan_;
  Move move_;
  std::int64_t price_ = 20 * price_unit;  // Of one piece, in live cells.
};

/// Each round's pieces can aim at the end of the match, so it pays to spread them. The first round, which
/// claims ground, and the last, which has no answer, get double shares.
int pieces_to_spend(const PlayerView& view) {
  constexpr int cost_of_a_seed = 7;
  const int own = view.own_pieces();
  const int left = rounds_left(view);
  if (left == 1 || view.settings.income != 0) return own;
  const int share = view.round == 1 ? 2 * own / (left + 2) : own / (left + 1);
  if (view.cells.census().players()[index_of(view.seat)] == 0 && own >= 2 * cost_of_a_seed) {
    return std::max(share, cost_of_a_seed);
  }
  // With no round limit, waiting ends the match with the pieces unused.
  return view.settings.round_limit == 0 ? std::max(share, std::min(own, cost_of_a_seed)) : share;
}

}  // namespace

Move hard_move(const PlayerView& view, Thought& thought, int effort) {
  return searched_move(view, thought, effort, pieces_to_spend(view));
}

Move searched_move(const PlayerView& view, Thought& thought, int effort, int pieces) {
  if (pieces == 0) return {};
  // Rollouts longer than a default round are fewer in proportion.
  const int default_round = MatchSettings{}.generations_per_round;
  const int rollouts = effort * default_round / std::max(horizon(view), default_round);
  const std::vector<Shape> seeds =
      breed_seeds(view.settings.universe.rule, horizon(view), effort / 4, thought);
  return search_arenas(view, pieces, rollouts, thought,
                       [&](const Arena& arena) { return Climb(view, arena, seeds, thought).run(); });
}

}  // namespace petri::bots
