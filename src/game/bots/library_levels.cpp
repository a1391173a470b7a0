#include <optional>

#include "game/bots/arena.h"
#include "game/bots/levels.h"
#include "game/bots/rollouts.h"
#include "game/bots/shapes.h"

namespace petri::bots {
namespace {

/// An equal share for each round, but enough for a pattern that does something.
int even_share(const PlayerView& view) {
  constexpr int least = 7;
  if (view.settings.income != 0) return view.own_pieces();
  const auto share = static_cast<int>(ceil_div(view.own_pieces(), rounds_left(view)));
  return std::min(view.own_pieces(), std::max(share, least));
}

/// A random shape at a random place, if every cell of it lands where `is_free` allows.
std::optional<Shape> try_dropping(std::span<const Shape> shapes, const Universe& universe, const Rect& zone,
                                  SearchContext& context, const std::function<bool(Point)>& is_free) {
  Shape shape = scattered(context.one_of(shapes), zone, universe.rule, context);
  if (!land(shape, universe.board, is_free)) return std::nullopt;
  // A shape larger than a torus may land on itself.
  std::ranges::sort(shape);
  if (std::ranges::adjacent_find(shape) != shape.end()) return std::nullopt;
  return shape;
}

Move best_drops(const PlayerView& view, const Arena& arena, std::span<const Shape> shapes,
                SearchContext& context) {
  const int tries_per_drop = std::clamp(arena.rollouts * 6 / std::max(arena.pieces, 1), 4, 60);
  Rollouts rollouts(view, arena);
  Move move;
  int margin = rollouts.margin(move);
  const auto is_free = [&](Point cell) {
    return arena.is_free(cell) && std::ranges::find(move, cell) == move.end();
  };
  for (int tried = 0; tried < arena.rollouts;) {
    const auto choices = affordable(shapes, arena.pieces - static_cast<int>(move.size()));
    if (choices.empty()) break;
    Move best = move;
    int best_gain = 0;
    std::ptrdiff_t best_cost = 1;
    for (const int last = tried + tries_per_drop; tried < last; ++tried) {
      if (!context.has_time()) return best;
      std::optional<Shape> trial = try_dropping(choices, arena.universe, arena.zone, context, is_free);
      if (!trial) continue;
      const std::ptrdiff_t cost = std::ssize(*trial);
      trial->insert(trial->end(), move.begin(), move.end());
      const int gain = rollouts.margin(*trial) - margin;
      if (gain * best_cost <= best_gain * cost) continue;
      best = std::move(*trial);
      best_gain = gain;
      best_cost = cost;
    }
    move = std::move(best);
    margin += best_gain;
  }
  return move;
}

}  // namespace

Move easy_move(const PlayerView& view, SearchContext& context, int /*effort*/) {
  constexpr int most_misses_running = 100;
  const std::vector<Shape> shapes = library_shapes(view.settings.universe.rule);
  Cells placed;
  const auto is_free = [&](Point cell) {
    return obstacle_at(view, cell) == Obstacle::none && placed.get(cell) == dead_state;
  };
  for (int left = even_share(view), misses = 0; misses < most_misses_running && context.has_time();
       ++misses) {
    const auto choices = affordable(shapes, left);
    if (choices.empty()) break;
    const std::optional<Shape> shape =
        try_dropping(choices, view.settings.universe, view.zone(), context, is_free);
    if (!shape) continue;
    for (const Point cell : *shape) placed.set(cell, live_state);
    left -= static_cast<int>(shape->size());
    misses = 0;
  }
  return placed.points();
}

Move medium_move(const PlayerView& view, SearchContext& context, int rollouts) {
  const std::vector<Shape> shapes = library_shapes(view.settings.universe.rule);
  return search_arenas(view, even_share(view), rollouts, context,
                       [&](const Arena& arena) { return best_drops(view, arena, shapes, context); });
}

}  // namespace petri::bots
