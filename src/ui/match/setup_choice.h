#pragma once

#include <variant>

#include "game/remote/exchange.h"

namespace petri::ui {

struct RecordToOpen {
  std::filesystem::path file;
  bool unfinished = false;  // The file is in the folder of unfinished matches, and goes on being saved there.
};

struct PuzzleToOpen {
  std::optional<std::size_t> index;  // Into all_puzzles(). Without an index, the daily puzzle.
};

/// A friend's move, which is on the clipboard.
struct MoveToPaste {};

/// What the set-up screen's pages can ask for.
using SetupChoice = std::variant<std::monostate, MatchSetup, RecordToOpen, PuzzleToOpen, MoveToPaste,
                                 std::shared_ptr<remote::Exchange>>;

}  // namespace petri::ui
