#include "sandbox/command.h"

namespace petri::sandbox {
namespace {

template <class... Handlers>
struct Overloaded : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace

std::string label_of(const Command& command) {
  return std::visit(
      [](const auto& each) -> std::string {
        if constexpr (requires { each.label; }) return each.label;
        return "Working";
      },
      command);
}

void carry_out(Command command, Sandbox& box, const Task& task) {
  using namespace sandbox::command;
  Editor& editor = box.editor();
  std::visit(Overloaded{[&](Start) { box.start(); },
                        [&](Pause) { box.pause(); },
                        [&](StartOrPause) { box.running() ? box.pause() : box.start(); },
                        [&](const SetPace& set) { box.pace() = set.pace; },
                        [&](const SetPauses& set) { box.pauses() = set.pauses; },
                        [&](Step step) {
                          step.generations < 0 ? box.step_back(-step.generations, task)
                                               : box.step_forward(step.generations, task);
                        },
                        [&](GoTo go) { box.go_to(go.generation, task); },
                        [&](ReturnToStart) { box.return_to_start(task); },
                        [&](Undo) { box.undo(task); },
                        [&](Redo) { box.redo(task); },
                        [&](ClearBoard) { box.clear_board(); },
                        [&](MarkAsSaved) { box.mark_as_saved(); },
                        [&](const Describe& describe) { box.describe(describe.description); },
                        [&](const SetUniverse& set) { box.set_universe(set.universe, task); },
                        [&](SetEngine set) { box.timeline().set_engine(set.named, task); },
                        [&](Compare compare) { box.compare_with(compare.judge, task); },
                        [&](SetFault set) { box.set_fault(set.faulty, task); },
                        [&](const Draw& draw) { editor.draw(draw.stroke); },
                        [&](Flood flood) { editor.flood(flood.start, task); },
                        [&](SetMirror set) { editor.set_mirror(set.mirror); },
                        [&](const Stamp& stamp) { editor.stamp(stamp.cells, stamp.mode, task); },
                        [&](SetDrawingState set) { editor.set_drawing_state(set.state); },
                        [&](NextDrawingState) {
                          const State highest = box.timeline().engine().universe().rule.highest_state();
                          editor.set_drawing_state(static_cast<State>(editor.drawing_state() % highest + 1));
                        },
                        [&](SetPieceLimit set) { editor.pieces().set_limit(set.limit); },
                        [&](const Select& select) { editor.set_selection(select.selection); },
                        [&](SelectObject select) {
                          const Selection object = object_at(box.timeline().engine(), select.cell);
                          editor.set_selection(select.adding ? object.united(editor.selection()) : object);
                        },
                        [&](SelectAll) { editor.select_all(); },
                        [&](ShrinkSelection) { editor.shrink_selection(); },
                        [&](ClearInside) { editor.clear_inside(task); },
                        [&](ClearOutside) { editor.clear_outside(task); },
                        [&](FillAtRandom fill) { editor.fill_at_random(fill.density, fill.seed, task); },
                        [&](MoveSelection move) { editor.move_selection(move.by, task); },
                        [&](TurnSelection turn) { editor.turn_selection(turn.turn, task); },
                        [&](AdvanceInside advance) { editor.advance_inside(advance.generations, task); },
                        [&](AdvanceOutside advance) { editor.advance_outside(advance.generations, task); },
                        [&](const Call& call) { call.work(box, task); }},
             command);
}

}  // namespace petri::sandbox
