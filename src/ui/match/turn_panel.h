#pragma once

#include "match/hand.h"
#include "match/human_turn.h"
#include "ui/library/held_pattern.h"
#include "ui/library/thumbnail.h"

namespace petri::ui {

// What helps a player decide. Both go into the current Panel.

/// The points if the player passes, with the move so far, and for the pieces under the cursor, over a slider
/// through the coming generations.
void draw_forecast(HumanTurn& turn);

/// The starting hand, as tiles to click or drag.
class HandTiles {
 public:
  explicit HandTiles(const MatchSettings& settings);

  void draw(HeldPattern& held, const HumanTurn& turn);

 private:
  void draw_tile(std::size_t index, float width, HeldPattern& held, const HumanTurn& turn);

  std::vector<HandPattern> hand_;
  std::vector<Thumbnail> thumbnails_;
  bool dragging_ = false;
};

}  // namespace petri::ui
