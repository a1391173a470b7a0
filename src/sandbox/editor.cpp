#include "sandbox/editor.h"

#include <fmt/format.h>

#include "formats/pattern_file.h"
#include "life/text.h"
#include "sandbox/shapes.h"

namespace petri::sandbox {
namespace {

constexpr std::uint64_t most_cells_on_clipboard = 16'000'000;

}  // namespace

bool lands_whole(const Rect& box, const Board& board) {
  if (board.wraps()) return box.width <= board.width && box.height <= board.height;
  return board.area().contains(box);
}

State Editor::drawing_state() const {
  return drawing_state_ <= universe().rule.highest_state() ? drawing_state_ : live_state;
}

void Editor::draw(const Stroke& stroke) {
  if (stroke.gesture == 0 || stroke.gesture != gesture_) {
    gesture_ = stroke.gesture;
    const auto starts_on_own_cell = [&] {
      return timeline_.engine().read({stroke.from.x, stroke.from.y, 1, 1}).get(stroke.from) ==
             drawing_state();
    };
    erasing_ =
        stroke.ink == Ink::erase || (stroke.ink == Ink::toggle && stroke.size == 1 && starts_on_own_cell());
  }
  Cells cells =
      brushed_line(stroke.from, stroke.to, stroke.size, drawing_state()).cropped(universe().board.area());
  if (erasing_) return commit({.erased = std::move(cells)}, "erasing", selection_, {}, gesture_);
  commit({.added = pieces_.affordable_part(std::move(cells), drawing_state())}, "drawing", selection_, {},
         gesture_);
}

void Editor::stamp(const Cells& cells, const Task& task) {
  if (!lands_whole(cells.bounds(), universe().board)) {
    throw InputError("the pattern does not fit on the board there; move it inwards or use a larger board");
  }
  Cells placed = landed(cells, universe().board);
  if (universe().rule.two_colours() && placed.census().highest() == first_player)
    placed = placed.in_state(drawing_state());
  commit({.added = std::move(placed)}, "placing", selection_, task);
}

void Editor::select(const Rect& area) {
  selection_ = area.intersected(universe().board.area());
}

const Rect& Editor::required_selection() const {
  if (selection_.empty())
    throw InputError("nothing is selected; drag over the board with the select tool (F4)");
  return selection_;
}

Cells Editor::selected() const {
  Engine& engine = timeline_.engine();
  // An engine that holds a tree knows what a part expands to, and refuses by itself.
  if (!engine.kind().memoises && bytes_within(engine, required_selection()) > largest_selection) {
    throw InputError("the selection is too large to pick up; select about a billion cells at most");
  }
  return engine.read(required_selection());
}

std::string Editor::copy() const {
  Cells cells = selected();
  if (cells.population() > most_cells_on_clipboard) {
    throw InputError(fmt::format("the clipboard takes at most {} cells; select less, or save a file",
                                 with_commas(most_cells_on_clipboard)));
  }
  return to_rle({{universe().rule, {}}, 0, std::move(cells), {}});
}

std::string Editor::cut(const Task& task) {
  std::string text = copy();
  commit({.cleared = {selection_}}, "cut", selection_, task);
  return text;
}

void Editor::clear_inside(const Task& task) {
  commit({.cleared = {required_selection()}}, "clearing", selection_, task);
}

void Editor::clear_outside(const Task& task) {
  const Rect kept = required_selection();
  const Rect all = timeline_.engine().bounds();
  Edit edit;
  for (const Rect& side : {Rect::from_edges(all.x, all.y, all.right(), kept.y),
                           Rect::from_edges(all.x, kept.bottom(), all.right(), all.bottom()),
                           Rect::from_edges(all.x, kept.y, kept.x, kept.bottom()),
                           Rect::from_edges(kept.right(), kept.y, all.right(), kept.bottom())}) {
    if (const Rect part = side.intersected(all); !part.empty()) edit.cleared.push_back(part);
  }
  commit(std::move(edit), "clearing", selection_, task);
}

void Editor::fill_at_random(double density, std::uint64_t seed, const Task& task) {
  const Rule& rule = universe().rule;
  const std::size_t budget = timeline_.engine().options().max_memory;
  if (required_selection().area() / 8 * rule.planes() > static_cast<double>(budget)) {
    throw InputError(
        fmt::format("filling the selection needs more than the memory budget of {} MiB; select less",
                    with_commas(budget >> 20)));
  }
  commit({.sown = {selection_, density, seed, rule.two_colours()}}, "random fill", selection_, task);
}

void Editor::move_selection(Point by, const Task& task) {
  by = legal_offset(by, universe().rule);
  if (by != Point{}) relocate(selected().moved(by), selection_.moved(by), "move", task);
}

void Editor::turn_selection(Turn turn, const Task& task) {
  const Rect box = turned(required_selection(), turn);
  Point by = offset_to_centre(box, selection_.middle(), {});
  // Stepping aside to the left and right by turns keeps repeated turns on the octagon board from drifting.
  if (legal_offset(by, universe().rule) != by) by.x += ((box.x + by.x) & 1) == 0 ? 1 : -1;
  const bool flip = turn == Turn::flip_x || turn == Turn::flip_y;
  relocate(turned(selected(), turn).moved(by), box.moved(by), flip ? "flip" : "rotation", task);
}

void Editor::relocate(const Cells& cells, const Rect& box, std::string label, const Task& task) {
  const Board board = universe().board;
  if (!lands_whole(cells.bounds(), board)) {
    throw InputError("the selection would cross the edge of the board; move it inwards first");
  }
  commit({.cleared = {selection_}, .added = landed(cells, board)}, std::move(label),
         box.intersected(board.area()), task);
}

void Editor::commit(Edit edit, std::string label, const Rect& selection, const Task& task,
                    std::uint64_t gesture) {
  timeline_.edit({.what = std::move(edit),
                  .label = std::move(label),
                  .gesture = gesture,
                  .while_running = running_,
                  .selection_before = selection_,
                  .selection_after = selection},
                 task, pieces_.next_charge());
  selection_ = selection;
}

void Editor::undo(const Task& task) {
  const SharedChange last = timeline_.last_applied_change();
  undo_stack_.undo(task);
  const bool moved =
      last != timeline_.last_applied_change() && last->selection_before != last->selection_after;
  select(moved ? last->selection_before : selection_);
}

void Editor::redo(const Task& task) {
  const SharedChange before = timeline_.last_applied_change();
  undo_stack_.redo(task);
  const SharedChange& last = timeline_.last_applied_change();
  select(last != before && last->selection_before != last->selection_after ? last->selection_after
                                                                           : selection_);
}

}  // namespace petri::sandbox
