#pragma once

#include <span>

#include "game/learn/ideas.h"
#include "game/match/player_view.h"

namespace petri {

/// A pattern that a puzzle offers ready-made, so that the player need not know it by heart.
struct PuzzleTool {
  std::string_view name;
  Cells cells;
};

/// One move for player 1, who is blue, after which player 2, who is orange, must have no cells left. The idea
/// adds to that goal: an eater, for example, must survive.
struct Puzzle {
  std::string_view title;  // The settings remember a solved puzzle by its title, so a title never changes.
  Idea idea = Idea::basics;
  Cells cells;
  Move solution;  // The player gets as many pieces as this move has.
  int generations = 0;
  std::uint64_t least_own = 0;  // Player 1 must end with that many cells.
  std::string_view lesson;  // Only in the tutorial, which also offers the forecast and suggested patterns.
  bool own_half_only = false;

  PlayerView view() const;
  /// Why a run does not reach the goal, as in "that leaves 4 blue and 3 orange"; empty if it does. `run` is
  /// the board with the player's pieces, and then each generation. Only a takeover needs those between the
  /// first and the last.
  std::string shortfall(std::span<const Cells> run) const;
  /// What to achieve, as a sentence.
  std::string goal() const;
  std::optional<PuzzleTool> tool() const;
};

/// The cells that `letter` marks in a picture, whose rows are separated by slashes. The middle of the picture
/// is the cell (0, 0).
Cells cells_marked(std::string_view picture, char letter, State state);

/// The tutorial's lessons, and then the puzzles, idea by idea.
std::span<const Puzzle> all_puzzles();
inline constexpr std::size_t tutorial_length = 6;

}  // namespace petri
