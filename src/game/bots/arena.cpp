#include "game/bots/arena.h"

#include "game/bots/shapes.h"

namespace petri::bots {
namespace {

constexpr double largest_whole_board = 192 * 128;
constexpr Coord window_side = 64;
constexpr Coord window_margin = 16;
constexpr int most_windows_searched = 4;
constexpr int fewest_pieces_in_a_window = 15;

struct Window {
  Rect area;
  std::uint64_t population = 0;

  Point centre() const { return rounded_to_even(area.middle()); }
};

/// A grid over the zone, the busiest window first.
std::vector<Window> windows_of(const PlayerView& view, SearchContext& context) {
  const Rect zone = view.zone();
  const Coord width = zone.width / ceil_div(zone.width, window_side);
  const Coord height = zone.height / ceil_div(zone.height, window_side);
  std::vector<Window> windows;
  for (Coord y = zone.y; y + height <= zone.bottom(); y += height) {
    for (Coord x = zone.x; x + width <= zone.right(); x += width) {
      const Rect area{x, y, width, height};
      windows.push_back({area, view.cells.cropped(area).population()});
      std::swap(windows.back(), windows[context.below(windows.size())]);
    }
  }
  std::ranges::stable_sort(windows, std::greater{}, &Window::population);
  return windows;
}

}  // namespace

int rounds_left(const PlayerView& view) {
  if (view.settings.round_limit != 0) return view.settings.round_limit - view.round + 1;
  constexpr int rounds_without_a_limit = 4;
  // Against a player with no pieces, spending the last of one's own ends the match.
  return view.opposing_pieces() == 0 ? 1 : rounds_without_a_limit;
}

int horizon(const PlayerView& view) {
  constexpr int furthest = 256;
  // With an income, new pieces soon undo any forecast.
  const int rounds = view.settings.income != 0 ? std::min(rounds_left(view), 3) : rounds_left(view);
  return std::min(rounds * view.settings.generations_per_round, furthest);
}

int round_horizon(const PlayerView& view) {
  return std::min(view.settings.generations_per_round, horizon(view));
}

int pieces_to_spend(const PlayerView& view) {
  constexpr int cost_of_a_grower = 7;
  const int own = view.own_pieces();
  const int left = rounds_left(view);
  if (left == 1 || view.settings.income != 0) return own;
  const int share = view.round == 1 ? 2 * own / (left + 2) : own / (left + 1);
  if (view.cells.census().players()[index_of(view.seat)] == 0 && own >= 2 * cost_of_a_grower) {
    return std::max(share, cost_of_a_grower);
  }
  // With no round limit, waiting ends the match with the pieces unused.
  return view.settings.round_limit == 0 ? std::max(share, std::min(own, cost_of_a_grower)) : share;
}

Move search_arenas(const PlayerView& view, int pieces, int rollouts, SearchContext& context,
                   const std::function<Move(const Arena&)>& search) {
  if (pieces == 0) return {};
  const Universe& universe = view.settings.universe;
  if (universe.board.area().area() <= largest_whole_board) {
    return search({universe, view.cells, view.zone(), view.zone_of(other(view.seat)), pieces,
                   view.opposing_pieces(), rollouts});
  }

  const std::vector<Window> windows = windows_of(view, context);
  const int count = static_cast<int>(windows.size());
  const int wanted = std::clamp(pieces / fewest_pieces_in_a_window, 1, count);
  const int searched = std::min(wanted, most_windows_searched);
  const Rect size = Rect::centred(windows[0].area.width, windows[0].area.height);
  const Rect surroundings = size.grown(window_margin);
  Arena arena{{universe.rule, Board::plane(surroundings.width, surroundings.height)},
              {},
              size.grown(-1),
              size,
              pieces / wanted,
              view.round == 1 ? 0 : view.opposing_pieces() / count,
              rollouts / (searched + (wanted > searched))};

  Move move;
  const auto add = [&](const Move& local, const Window& window) {
    for (const Point piece : local) {
      const Point cell = piece + window.centre();
      if (window.area.contains(cell) && view.cells.get(cell) == dead_state) move.push_back(cell);
    }
  };
  if (wanted > searched) {
    const Move repeated = search(arena);
    for (int window = count - (wanted - searched); window < count; ++window) add(repeated, windows[window]);
  }
  for (int window = 0; window < searched; ++window) {
    const Point centre = windows[window].centre();
    arena.cells = view.cells.cropped(surroundings.moved(centre)).moved(Point{} - centre);
    arena.pieces = (pieces - static_cast<int>(move.size())) / (searched - window);
    add(search(arena), windows[window]);
  }
  return move;
}

}  // namespace petri::bots
