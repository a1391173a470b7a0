#pragma once

#include "game/learn/daily.h"
#include "system/settings.h"
#include "ui/match/match_board.h"
#include "ui/match/turn_panel.h"

namespace petri::ui {

/// A puzzle, or a lesson of the tutorial, on the screen.
class PuzzlePage {
 public:
  /// `index` is into all_puzzles(). Without an index, the page has today's puzzle.
  PuzzlePage(std::optional<std::size_t> index, MatchServices services, Settings& settings);

  /// The index of the puzzle that follows; all_puzzles().size() after the last, and after the daily puzzle.
  std::size_t next_index() const { return index_ ? *index_ + 1 : all_puzzles().size(); }
  void update() { turn_.update(); }
  /// Returns whether the player asked for the next puzzle.
  bool draw(Box area);

 private:
  bool in_tutorial() const { return puzzle_.idea == Idea::basics; }
  void run();
  void show_solution();
  std::size_t frame_shown();
  std::string place_in_list() const;
  void draw_side(bool solved);
  void draw_news(bool ended);
  bool draw_buttons(bool solved);

  std::optional<std::size_t> index_;
  Day day_ = today();
  Puzzle puzzle_;
  std::optional<PuzzleTool> tool_ = puzzle_.tool();  // It stays as the player last turned it.
  MatchServices services_;
  Settings& settings_;
  HumanTurn turn_;
  MatchBoard board_;
  SuggestionTiles suggestions_;
  /// The start position and, once the move is run, each generation.
  std::vector<std::shared_ptr<const Cells>> frames_;
  std::string shortfall_;  // Why the last run did not solve the puzzle.
  double started_ = 0;
  int tries_ = 0;
  std::shared_ptr<const Cells> solution_;  // Null until the player presses "Show me".
};

}  // namespace petri::ui
