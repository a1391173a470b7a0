#pragma once

#include "ui/kit/layout.h"

namespace petri::ui {

/// The game in three illustrated steps, side by side.
void draw_how_to_play(Box row);

}  // namespace petri::ui
