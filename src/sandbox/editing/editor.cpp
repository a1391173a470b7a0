#include "sandbox/editing/editor.h"

#include <fmt/format.h>

#include "analysis/timing.h"
#include "base/text.h"
#include "formats/pattern_file.h"
#include "sandbox/editing/flood.h"
#include "sandbox/history/shapes.h"

namespace petri::sandbox {

State Editor::drawing_state() const {
  return drawing_state_ <= universe().rule.highest_state() ? drawing_state_ : live_state;
}

void Editor::draw(const Stroke& stroke) {
  if (stroke.gesture == 0 || stroke.gesture != gesture_) {
    gesture_ = stroke.gesture;
    const bool toggles = stroke.ink == Ink::toggle && stroke.size == 1;
    erasing_ = stroke.ink == Ink::erase || (toggles && timeline_.state_at(stroke.from) == drawing_state());
  }
  Cells cells = mirror_.with_images(brushed_line(stroke.from, stroke.to, stroke.size, drawing_state()))
                    .cropped(universe().board.area());
  if (erasing_) return commit({.erased = std::move(cells)}, "erasing", selection_, {}, gesture_);
  commit({.added = pieces_.affordable_part(std::move(cells), drawing_state())}, "drawing", selection_, {},
         gesture_);
}

void Editor::flood(Point start, const Task& task) {
  const Cells reached = flooded(timeline_.engine(), start, selection_, task);
  Cells region = mirror_.with_images(reached).cropped(universe().board.area());
  const bool erasing = timeline_.state_at(start) == drawing_state();
  commit(erasing ? Edit{.erased = std::move(region)} : Edit{.added = region.in_state(drawing_state())},
         "fill", selection_, task);
}

void Editor::stamp(const Cells& cells, PasteMode mode, const Task& task) {
  const bool plain = universe().rule.two_colours() && cells.census().highest() == first_player;
  Engine& engine = timeline_.engine();
  commit(plain ? pasting(engine, cells.in_state(drawing_state()), mode) : pasting(engine, cells, mode),
         "placing", selection_, task);
}

void Editor::select_object(Point cell, bool adding) {
  const Selection object = object_at(timeline_.engine(), cell);
  set_selection(adding ? object.united(selection_) : object);
}

void Editor::shrink_selection() {
  selection_ = selection_.cropped(selected().bounds());
}

const Selection& Editor::required_selection() const {
  if (selection_.empty())
    throw InputError("nothing is selected; drag over the board with the select tool (F4)");
  return selection_;
}

Cells Editor::picked_up(const Rect& area) const {
  Engine& engine = timeline_.engine();
  // HashLife needs no estimate here: it counts the tiles in the area exactly, and throws if there are too
  // many.
  if (!engine.kind().stores_tree && bytes_within(engine, area) > largest_selection)
    throw InputError("that is too much to pick up; take about a billion cells at most");
  return engine.read(area);
}

Cells Editor::selected() const {
  return selection_.part_of(picked_up(required_selection().box));
}

Pattern Editor::selected_pattern(std::size_t max_bytes) const {
  if (max_bytes != SIZE_MAX &&
      bytes_within(timeline_.engine(), selection_.box) > static_cast<double>(max_bytes))
    throw InputError("the selection is too large; select less");
  // Under a flashing rule, the parity is needed to paste the cells again.
  const Rule& rule = universe().rule;
  return {{rule}, rule.alternates() ? timeline_.now().generation % 2 : 0, selected()};
}

std::string Editor::copy() const {
  constexpr std::uint64_t most_cells_on_clipboard = 16'000'000;
  const Pattern pattern = selected_pattern();
  if (std::get<Cells>(pattern.content).population() > most_cells_on_clipboard) {
    throw InputError(fmt::format("the clipboard takes at most {} cells; select less, or save a file",
                                 with_commas(most_cells_on_clipboard)));
  }
  return to_rle(pattern);
}

std::string Editor::cut(const Task& task) {
  std::string text = copy();
  commit(selection_.clearing(), "cut", selection_, task);
  return text;
}

void Editor::clear_inside(const Task& task) {
  commit(required_selection().clearing(), "clearing", selection_, task);
}

void Editor::clear_outside(const Task& task) {
  const Rect kept = required_selection().box;
  const Rect all = timeline_.engine().bounds();
  Edit edit;
  if (selection_.shape) {
    edit.erased = picked_up(kept);
    edit.erased.erase(*selection_.shape);
  }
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
  const Soup soup{required_selection().box, density, seed, rule.two_colours()};
  if (soup.area.area() / 8 * rule.planes() > static_cast<double>(budget)) {
    throw InputError(
        fmt::format("filling the selection needs more than the memory budget of {} MiB; select less",
                    with_commas(budget >> 20)));
  }
  if (!selection_.shape && mirror_.kind == Mirroring::none)
    return commit({.sown = soup}, "random fill", selection_, task);
  if (soup.area.area() > largest_shape)
    throw InputError("a symmetric fill spans at most 2,048 × 2,048 cells; select less");
  const Mirror mirror = Mirror::about(soup.area, mirror_.kind, rule);
  Edit edit = selection_.clearing();
  soup.cells(soup.area).for_each([&](Point cell, State state) {
    const std::vector<Point> images = mirror.images(cell);
    if (cell != std::ranges::min(images) ||
        !std::ranges::all_of(images, [this](Point image) { return selection_.contains(image); }))
      return;
    for (const Point image : images) edit.added.set(image, state);
  });
  commit(std::move(edit), "random fill", selection_, task);
}

void Editor::move_selection(Point by, const Task& task) {
  by = legal_offset(by, universe().rule);
  if (by != Point{}) relocate(selected().moved(by), selection_.moved(by), "move", task);
}

void Editor::turn_selection(Turn turn, const Task& task) {
  const Selection after = required_selection().turned(turn);
  Point by = offset_to_centre(after.box, selection_.box.middle(), {});
  // On the octagon board the result may have to move one cell sideways. Moving alternately left and right
  // keeps repeated turns from drifting.
  if (legal_offset(by, universe().rule) != by) by.x += ((after.box.x + by.x) & 1) == 0 ? 1 : -1;
  const bool flip = turn == Turn::flip_x || turn == Turn::flip_y;
  relocate(turned(selected(), turn).moved(by), after.moved(by), flip ? "flip" : "rotation", task);
}

void Editor::advance_inside(std::int64_t generations, const Task& task) {
  const Cells cells = advanced(selected(), {universe().rule}, timeline_.now().generation, generations, task);
  relocate(cells,
           selection_.shape ? Selection::around(cells) : Selection{selection_.box.united(cells.bounds())},
           generations < 0 ? "rewinding" : "advancing", task);
}

void Editor::advance_outside(std::int64_t generations, const Task& task) {
  const Cells inside = selected();
  Edit edit{.erased = picked_up(Rect::everything())};
  edit.erased.erase(inside);
  edit.added = advanced(edit.erased, universe(), timeline_.now().generation, generations, task);
  commit(std::move(edit), generations < 0 ? "rewinding" : "advancing", selection_, task);
}

void Editor::relocate(const Cells& cells, Selection selection, std::string label, const Task& task) {
  const Board board = universe().board;
  if (!lands_whole(cells.bounds(), board)) {
    throw InputError("the selection would cross the edge of the board; move it inwards first");
  }
  Edit edit = selection_.clearing();
  edit.added = landed(cells, board);
  if (selection.box.area() <= largest_shape) {
    // Cells that the selection has come to cover must not go along with its next move.
    Cells others = picked_up(selection.box.grown(1));
    others.erase(selection_.part_of(others.cropped(selection_.box)));
    if (!selection.part_of(others.cropped(selection.box)).empty())
      selection = Selection::around(cells, others);
  }
  commit(std::move(edit), std::move(label), selection.cropped(board.area()), task);
}

void Editor::commit(Edit edit, std::string label, const Selection& selection, const Task& task,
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
  set_selection(moved ? last->selection_before : selection_);
}

void Editor::redo(const Task& task) {
  const SharedChange before = timeline_.last_applied_change();
  undo_stack_.redo(task);
  const SharedChange& last = timeline_.last_applied_change();
  set_selection(last != before && last->selection_before != last->selection_after ? last->selection_after
                                                                                  : selection_);
}

}  // namespace petri::sandbox
