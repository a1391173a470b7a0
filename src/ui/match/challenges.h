#pragma once

#include "system/settings.h"
#include "ui/match/setup_choice.h"

namespace petri::ui {

// These two fill the current Panel.
SetupChoice draw_puzzle_list(const Settings& settings);
SetupChoice draw_ladder(const Settings& settings);

}  // namespace petri::ui
