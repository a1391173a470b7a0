#include "sandbox/editing/paste.h"

#include "analysis/timing.h"
#include "life/transform.h"

namespace petri::sandbox {
namespace {

/// The rectangles that `box` covers on the board. There are up to four if it lies across the edges of a
/// torus.
std::vector<Rect> parts_on_board(const Rect& box, const Board& board) {
  if (!board.wraps()) return {box};
  const Rect first = box.moved(*board.locate(box.corner()) - box.corner());
  std::vector<Rect> parts;
  for (const Point lap : {Point{}, {-board.width, 0}, {0, -board.height}, {-board.width, -board.height}}) {
    if (const Rect part = first.moved(lap).intersected(board.area()); !part.empty()) parts.push_back(part);
  }
  return parts;
}

}  // namespace

bool lands_whole(const Rect& box, const Board& board) {
  if (board.wraps()) return box.width <= board.width && box.height <= board.height;
  return board.area().contains(box);
}

Cells in_step_with(const Engine& engine, Cells cells, std::optional<Generation> parity, const Task& task) {
  const Rule& rule = engine.universe().rule;
  if (!parity || !rule.alternates() || *parity == engine.generation() % 2) return cells;
  return advanced(cells, {rule}, *parity, 1, task);
}

Edit pasting(Engine& engine, const Cells& cells, PasteMode mode) {
  const Board& board = engine.universe().board;
  if (!lands_whole(cells.bounds(), board))
    throw InputError("the pattern does not fit on the board there; move it inwards or use a larger board");
  Cells placed = landed(cells, board);
  if (mode == PasteMode::add) return {.added = std::move(placed)};
  const std::vector<Rect> parts = parts_on_board(cells.bounds(), board);
  if (mode == PasteMode::replace) return {.cleared = parts, .added = std::move(placed)};
  Cells present;
  for (const Rect& part : parts) present.overlay(engine.read(part));
  if (mode == PasteMode::intersect) {
    present.erase(placed);
    return {.erased = std::move(present)};
  }
  Edit edit{.erased = placed, .added = placed};
  edit.added.erase(present);
  return edit;
}

}  // namespace petri::sandbox
