// Everything that menus, keys and the mouse can ask of a sandbox. command.h says how a command works, and
// each function's own comment says what it does.
#pragma once

#include "output/media/export.h"
#include "sandbox/command.h"
#include "sandbox/rule_commands.h"

namespace petri::sandbox {

/// Carries out `opening`, a command that replaces the board, and returns the bounds of the new cells. If
/// there are unsaved changes and `discarding` is off, it leaves the board alone and returns nothing, so that
/// the user can be asked first.
std::optional<Rect> replace_board(Sandbox& box, const Command& opening, bool discarding, const Task& task);

struct FirstBoard {
  bool greeting = false;
  Rect bounds;
};
/// Gives a new tab an empty board, or with `greeting` a running glider gun, unless it has opened or recovered
/// a pattern. A soup that was opened starts at full speed.
FirstBoard open_first_board(Sandbox& box, bool greeting, const Task& task);

/// Reads text from the clipboard as Cells. As in Golly, an empty board takes on the pattern's rule.
Pattern read_for_pasting(Sandbox& box, const std::string& text, const Task& task);
/// Stamps a pattern so that it behaves as it did where it came from; see in_step_with.
void stamp_in_step(Sandbox& box, Cells cells, PasteMode mode, std::optional<Generation> parity,
                   const Task& task);
/// Runs or rewinds cells that are not on the board, under the board's rule. Throws InputError if they die.
Cells advance_held(Sandbox& box, const std::shared_ptr<const Cells>& cells, std::int64_t generations,
                   std::optional<Generation> parity, const Task& task);
/// The selected cells, or the whole board if nothing is selected. Throws InputError if no cell is alive.
Pattern copy_selection_or_board(Sandbox& box);
/// A copy of the board for LookAhead. Throws OverBudget if the board is too large for that.
SharedPattern copy_small_board(Sandbox& box);

struct PictureExport {
  enum class Kind { png, gif, gif_of_one_period };

  std::filesystem::path path;
  Kind kind = Kind::png;
  bool selection_only = false;
  PictureOptions picture;
  AnimationOptions animation;
};
/// Writes the file, and leaves the board as it was.
Exported export_picture(Sandbox& box, PictureExport wanted, const Task& task);

/// The board as the fragment of a link.
std::string make_link(Sandbox& box, const OpeningView& view, const Task& task);

inline void do_nothing(Sandbox& /*box*/) {}

namespace command {

using Path = std::filesystem::path;

// clang-format off
// Running, rewinding and comparing.
using Start            = CommandFor<"Starting", &Simulation::start>;
using Pause            = CommandFor<"Pausing", &Simulation::pause>;
using StartOrPause     = CommandFor<"Starting", &Simulation::start_or_pause>;
using SetPace          = CommandFor<"Setting the speed", &Simulation::set_pace, Pace>;
using SetPauses        = CommandFor<"Setting the pauses", &Simulation::set_pauses, Pauses>;
using GoTo             = CommandFor<"Going to that generation", &Simulation::go_to, Generation>;
using Advance          = CommandFor<"Running", &Timeline::advance, Generation, std::stop_token, double>;
using ReturnToStart    = CommandFor<"Rewinding", &restart_with_edited_table>;
using SetUniverse      = CommandFor<"Changing the rule", &Sandbox::set_universe, Universe>;
using SetRule          = CommandFor<"Changing the rule", &set_rule, std::string>;
using ToHistory        = CommandFor<"Changing the rule", &convert_to_history>;
using FromHistory      = CommandFor<"Changing the rule", &convert_from_history>;
using ClearMarks       = CommandFor<"Clearing the marks", &clear_marks>;
using SetEngine        = CommandFor<"Switching engine", &Timeline::set_engine, const EngineKind*>;
using Compare          = CommandFor<"Copying the board", &Simulation::compare_with, const EngineKind*>;
using SetFault         = CommandFor<"Comparing", &Simulation::set_fault, bool>;

// Opening and saving. The window sends the Open commands inside a ReplaceBoard, so that no work is lost.
using ReplaceBoard     = CommandFor<"Opening", &replace_board, Command, bool>;
using OpenPattern      = CommandFor<"Opening", &Sandbox::open, Pattern, Path>;
using OpenFile         = CommandFor<"Opening", &Sandbox::open_file, Path>;
using OpenText         = CommandFor<"Opening", &Sandbox::open_text, std::string>;
using OpenWith         = CommandFor<"Loading", &Sandbox::open_with, Sandbox::Reader, Path>;
using OpenFirstBoard   = CommandFor<"Loading", &open_first_board, bool>;
using ClearBoard       = CommandFor<"Clearing", &Sandbox::clear_board>;
using Save             = CommandFor<"Saving", &Sandbox::save, Path, bool>;
using MarkAsSaved      = CommandFor<"Closing", &Sandbox::mark_as_saved>;
using MarkAsUnsaved    = CommandFor<"Opening", &Sandbox::mark_as_unsaved>;
using SetTableDraft    = CommandFor<"Keeping the table", &Sandbox::set_table_draft, SharedDraft>;
using ExportPicture    = CommandFor<"Exporting", &export_picture, PictureExport>;

// Drawing.
using Undo             = CommandFor<"Undoing", &Sandbox::undo>;
using Redo             = CommandFor<"Redoing", &Sandbox::redo>;
using Describe         = CommandFor<"Describing", &Sandbox::describe, Description>;
using Draw             = CommandFor<"Drawing", &Editor::draw, Stroke>;
using Flood            = CommandFor<"Filling", &Editor::flood, Point>;
using Stamp            = CommandFor<"Placing", &Editor::stamp, Cells, PasteMode>;
using StampInStep      = CommandFor<"Placing", &stamp_in_step, Cells, PasteMode, std::optional<Generation>>;
using ApplyEdit        = CommandFor<"Editing", &Editor::apply, Edit>;
using SetMirror        = CommandFor<"Setting the symmetry", &Editor::set_mirror, Mirror>;
using SetDrawingState  = CommandFor<"Choosing a state", &Editor::set_drawing_state, State>;
using CycleState       = CommandFor<"Choosing a state", &Editor::cycle_drawing_state>;
using SetPieceLimit    = CommandFor<"Limiting", &PieceLimit::set_limit, std::optional<std::uint64_t>>;

// The selection and the clipboard.
using Select           = CommandFor<"Selecting", &Editor::set_selection, Selection>;
using SelectObject     = CommandFor<"Selecting", &Editor::select_object, Point, bool>;
using SelectAll        = CommandFor<"Selecting", &Editor::select_all>;
using ShrinkSelection  = CommandFor<"Selecting", &Editor::shrink_selection>;
using ClearInside      = CommandFor<"Clearing", &Editor::clear_inside>;
using ClearOutside     = CommandFor<"Clearing", &Editor::clear_outside>;
using FillAtRandom     = CommandFor<"Filling", &Editor::fill_at_random, double, std::uint64_t>;
using MoveSelection    = CommandFor<"Moving", &Editor::move_selection, Point>;
using TurnSelection    = CommandFor<"Turning", &Editor::turn_selection, Turn>;
using AdvanceInside    = CommandFor<"Advancing", &Editor::advance_inside, std::int64_t>;
using AdvanceOutside   = CommandFor<"Advancing", &Editor::advance_outside, std::int64_t>;
using Cut              = CommandFor<"Copying", &Editor::cut>;
using Copy             = CommandFor<"Copying", &Editor::copy>;
using ReadForPasting   = CommandFor<"Pasting", &read_for_pasting, std::string>;

// Questions, which change nothing. The reply to Wait says that all earlier commands have ended.
using GetBounds        = CommandFor<"Measuring", &CellSource::bounds>;
using GetSelected      = CommandFor<"Copying", &Editor::selected_pattern, std::size_t>;
using GetSelectedOrAll = CommandFor<"Copying", &copy_selection_or_board>;
using MakeLink         = CommandFor<"Making a link", &make_link, OpeningView>;
using GetSmallBoard    = CommandFor<"Looking ahead", &copy_small_board>;
using AdvanceHeld      = CommandFor<"Advancing", &advance_held, std::shared_ptr<const Cells>, std::int64_t,
                                    std::optional<Generation>>;
using GetTableDraft    = CommandFor<"Loading", &Sandbox::table_draft>;
using Wait             = CommandFor<"Waiting", &do_nothing>;
// clang-format on

/// One generation, unless a count is given.
struct Step : CommandFor<"Stepping", &Simulation::step_by, std::int64_t> {
  explicit Step(std::int64_t count = 1) : CommandFor(count) {}
  std::int64_t& count() { return std::get<0>(arguments); }
};

/// Wraps any function as a command, for code that has no entry in the table above.
template <class Work>
struct Call {
  std::string label;
  Work work;

  auto operator()(Sandbox& box, const Task& task) { return work(box, task); }
};

}  // namespace command

// These change neither the cells nor the selection, so they cannot upset a script.
// clang-format off
template <> inline constexpr bool runs_beside_script<command::Pause> = true;
template <> inline constexpr bool runs_beside_script<command::SetPace> = true;
template <> inline constexpr bool runs_beside_script<command::SetPauses> = true;
template <> inline constexpr bool runs_beside_script<command::SetDrawingState> = true;
template <> inline constexpr bool runs_beside_script<command::CycleState> = true;
template <> inline constexpr bool runs_beside_script<command::MarkAsSaved> = true;
template <> inline constexpr bool runs_beside_script<command::SetTableDraft> = true;
template <> inline constexpr bool runs_beside_script<command::GetBounds> = true;
template <> inline constexpr bool runs_beside_script<command::Wait> = true;
// clang-format on

}  // namespace petri::sandbox
