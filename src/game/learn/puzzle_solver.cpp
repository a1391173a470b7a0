#include "game/learn/puzzle_solver.h"

#include "life/transform.h"

namespace petri {
namespace {

/// A piece and a live cell have a neighbour in common only if they are at most this far apart.
constexpr Coord influence = 2;

std::vector<Move> places_for(const Cells& tool, const PlayerView& view) {
  std::vector<Move> moves;
  const Rect zone = view.zone();
  for (const Orientation& way : orientations_of(Tiling::squares)) {
    const Cells shape = turned(tool, way);
    const Rect box = shape.bounds();
    const std::vector<Point> points = shape.points();
    for (Coord y = zone.y; y + box.height <= zone.bottom(); ++y) {
      for (Coord x = zone.x; x + box.width <= zone.right(); ++x) {
        Move move = points;
        for (Point& cell : move) cell = cell + Point{x, y} - box.corner();
        if (std::ranges::none_of(move, [&](Point cell) { return view.cells.get(cell) != dead_state; }))
          moves.push_back(std::move(move));
      }
    }
  }
  return moves;
}

}  // namespace

PuzzleSolver::PuzzleSolver(const Puzzle& puzzle)
    : puzzle_(puzzle),
      area_(puzzle.view().settings.universe.board.area()),
      start_(puzzle.view().settings.universe),
      board_(start_) {
  start_.write(area_, puzzle.cells);
}

void PuzzleSolver::place(const Move& move) {
  board_ = start_;
  for (const Point cell : move) board_.place(cell, first_player);
}

std::vector<Cells> PuzzleSolver::run(const Move& move) {
  place(move);
  std::vector<Cells> boards{board_.read(area_)};
  for (int generation = 0; generation < puzzle_.generations; ++generation) {
    board_.step(1, generation, one_thread_);
    boards.push_back(board_.read(area_));
  }
  return boards;
}

bool PuzzleSolver::solves(const Move& move) {
  // Reading a board takes longer than stepping it, so the cheapest tests come first.
  place(move);
  const auto last = static_cast<Generation>(puzzle_.generations);
  for (Generation now = 0; now < last;) now += board_.step(last - now, now, one_thread_);
  const auto [own, rival] = board_.census().players();
  if (rival != 0 || own < puzzle_.least_own) return false;
  if (puzzle_.idea == Idea::takeover) return puzzle_.shortfall(run(move)).empty();
  std::array ends{puzzle_.cells, board_.read(area_)};
  ends.front().overlay(cells_of_move(move, Seat::first));
  return puzzle_.shortfall(ends).empty();
}

std::vector<Point> cells_near(const Cells& cells, Coord reach) {
  Cells near;
  for (Coord y = -reach; y <= reach; ++y) {
    for (Coord x = -reach; x <= reach; ++x) near.overlay(cells.moved({x, y}));
  }
  near.erase(cells);
  return near.points();
}

std::vector<Move> plausible_moves(const Puzzle& puzzle) {
  if (const std::optional<PuzzleTool> tool = puzzle.tool()) return places_for(tool->cells, puzzle.view());
  std::vector<Move> moves;
  const std::vector<Point> near = cells_near(puzzle.cells, influence);
  for (auto first = near.begin(); first != near.end(); ++first) {
    if (puzzle.solution.size() == 1) {
      moves.push_back({*first});
      continue;
    }
    for (auto second = first + 1; second != near.end(); ++second) {
      if (Rect::between(*first, *first).grown(influence).contains(*second))
        moves.push_back({*first, *second});
    }
  }
  return moves;
}

}  // namespace petri
