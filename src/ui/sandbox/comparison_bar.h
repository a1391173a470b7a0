#pragma once

#include "ui/sandbox/session.h"

namespace petri::ui {

/// The verdict and its switches, then a caption over each half of the board. Cuts them off `area`.
void draw_comparison_bar(Session& session, Box& area);

}  // namespace petri::ui
