// Simple plans that need no understanding of Life. A good game punishes them (docs/balance.md).

#include "game/bots/growers.h"
#include "game/bots/levels.h"
#include "game/bots/rollouts.h"

namespace petri::bots {

Move hoverer_move(const PlayerView& view, SearchContext& context, int cells_per_piece) {
  return search_arenas(view, pieces_to_spend(view), 0, context, [&](const Arena& arena) {
    Rollouts forecasts(view, arena, round_horizon(view));
    std::vector<Point> in_sight = arena.cells.points();
    Move move;
    int margin = forecasts.margin(move);
    for (int piece = 0; piece < arena.pieces && context.has_time(); ++piece) {
      std::optional<Point> best;
      for (int tried = 0, pointed = 0; tried < cells_per_piece && pointed < 10 * cells_per_piece; ++pointed) {
        // A lone piece only dies, so the pointer stays near live cells and earlier pieces.
        const std::optional<Point> cell = arena.universe.board.locate(
            in_sight.empty() ? context.point_in(arena.zone) : context.near(context.one_of(in_sight), 1));
        if (!cell || !arena.is_free(*cell) || std::ranges::find(move, *cell) != move.end()) continue;
        ++tried;
        move.push_back(*cell);
        if (const int with_cell = forecasts.margin(move); with_cell >= margin) {
          margin = with_cell;
          best = cell;
        }
        move.pop_back();
      }
      if (!best) continue;
      move.push_back(*best);
      in_sight.push_back(*best);
    }
    return move;
  });
}

Move rusher_move(const PlayerView& view, SearchContext& context, int effort) {
  return hard_move_with(view.round == 1 ? view.own_pieces() : 0, view, context, effort);
}

Move hoarder_move(const PlayerView& view, SearchContext& context, int effort) {
  return hard_move_with(view.round == view.settings.round_limit ? view.own_pieces() : 0, view, context,
                        effort);
}

Move camper_move(const PlayerView& view, SearchContext& context, int effort) {
  constexpr int places_tried = 100;
  const MatchSettings& settings = view.settings;
  const std::vector<Shape> growers =
      breed_growers(settings.universe.rule, round_horizon(view), effort, context);
  const Rect hill = settings.hill().intersected(view.zone());
  const int pieces = pieces_to_spend(view);
  Cells placed;
  const auto is_free = [&](Point cell) {
    return obstacle_at(view, cell) == Obstacle::none && placed.get(cell) == dead_state;
  };
  for (int tried = 0, left = pieces; tried < places_tried; ++tried) {
    const auto choices = affordable(growers, left);
    if (choices.empty()) break;
    Shape shape = scattered(choices.back(), hill, settings.universe.rule, context);
    if (!land(shape, settings.universe.board, is_free)) continue;
    for (const Point cell : shape) placed.set(cell, live_state);
    left -= static_cast<int>(shape.size());
  }
  return placed.points();
}

}  // namespace petri::bots
