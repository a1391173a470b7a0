#pragma once

#include "game/learn/review.h"
#include "ui/kit/canvas.h"

namespace petri::ui {

/// The move that was played and a better one, on two boards that run in step.
class ReviewPage {
 public:
  /// `setup` must outlive the page.
  ReviewPage(BetterMove found, const MatchSetup& setup);

  const BetterMove& found() const { return found_; }
  bool is_open() const { return open_; }
  void open();
  /// Returns whether the player asked to retry from this round.
  bool draw(Box area);

 private:
  struct BoardView {
    BoardView(const char* name, const Reveal& reveal);

    Canvas canvas;
    std::vector<Overlay> pieces;  // Both players' moves, which are marked in the first frame.
  };

  std::size_t last_frame() const { return found_.played.frames.size() - 1; }
  void advance();
  void draw_caption(const Variation& variation, const char* title, Box box) const;
  void draw_board(BoardView& view, const Variation& variation, const char* title, Box box);
  bool draw_controls();

  BetterMove found_;
  const MatchSetup& setup_;
  BoardView played_;
  BoardView better_;
  Camera camera_;
  bool open_ = false;
  bool fitted_ = false;
  std::size_t frame_ = 0;
  std::optional<double> next_frame_at_;  // Set while the boards run.
};

}  // namespace petri::ui
