#pragma once

#include <variant>

#include "sandbox/sandbox.h"

namespace petri::sandbox {

/// What a screen can tell a sandbox to do. A `label` names the progress bar of one that may take long.
namespace command {

// clang-format off
struct Start {};
struct Pause {};
struct StartOrPause {};
struct SetPace { Pace pace; };
struct SetPauses { Pauses pauses; };
/// Backwards if negative.
struct Step { std::int64_t generations = 1; static constexpr auto label = "Stepping"; };
struct GoTo { Generation generation = 0; static constexpr auto label = "Going to that generation"; };
struct ReturnToStart { static constexpr auto label = "Rewinding"; };
struct Undo { static constexpr auto label = "Undoing"; };
struct Redo { static constexpr auto label = "Redoing"; };

struct ClearBoard {};
struct MarkAsSaved {};
struct Describe { Description description; };
struct SetUniverse { Universe universe; static constexpr auto label = "Changing the rule"; };
/// Null chooses automatically.
struct SetEngine { const EngineKind* named = nullptr; static constexpr auto label = "Switching engine"; };
/// Null ends the comparison.
struct Compare { const EngineKind* judge = nullptr; static constexpr auto label = "Copying the board"; };
struct SetFault { bool faulty = false; static constexpr auto label = "Comparing"; };

struct Draw { Stroke stroke; };
struct Flood { Point start; static constexpr auto label = "Filling"; };
struct SetMirror { Mirror mirror; };
struct Stamp { Cells cells; PasteMode mode{}; static constexpr auto label = "Placing"; };
struct SetDrawingState { State state = live_state; };
struct NextDrawingState {};
struct SetPieceLimit { std::optional<std::uint64_t> limit; };
struct Select { Selection selection; };
/// With `adding`, what is selected stays so.
struct SelectObject { Point cell; bool adding = false; };
struct SelectAll {};
struct ShrinkSelection {};
struct ClearInside { static constexpr auto label = "Clearing"; };
struct ClearOutside { static constexpr auto label = "Clearing"; };
struct FillAtRandom { double density = 0.5; std::uint64_t seed = 1; static constexpr auto label = "Filling"; };
struct MoveSelection { Point by; static constexpr auto label = "Moving"; };
struct TurnSelection { Turn turn{}; static constexpr auto label = "Turning"; };
/// These rewind if negative.
struct AdvanceInside { std::int64_t generations = 1; static constexpr auto label = "Advancing"; };
struct AdvanceOutside { std::int64_t generations = 1; static constexpr auto label = "Advancing"; };
// clang-format on

/// Work that has an answer, or belongs to a folder above this one: see Worker::ask.
struct Call {
  std::string label;
  std::function<void(Sandbox&, const Task&)> work;
};

using Any = std::variant<Start, Pause, StartOrPause, SetPace, SetPauses, Step, GoTo, ReturnToStart, Undo,
                         Redo, ClearBoard, MarkAsSaved, Describe, SetUniverse, SetEngine, Compare, SetFault,
                         Draw, Flood, SetMirror, Stamp, SetDrawingState, NextDrawingState, SetPieceLimit,
                         Select, SelectObject, SelectAll, ShrinkSelection, ClearInside, ClearOutside,
                         FillAtRandom, MoveSelection, TurnSelection, AdvanceInside, AdvanceOutside, Call>;

}  // namespace command

using Command = command::Any;

std::string label_of(const Command& command);
void carry_out(Command command, Sandbox& box, const Task& task = {});

}  // namespace petri::sandbox
