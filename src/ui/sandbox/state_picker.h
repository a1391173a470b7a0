#pragma once

#include "ui/sandbox/session.h"

namespace petri::ui {

/// A button in the drawing state's colour. With two players it switches them, and otherwise it offers every
/// state.
void draw_state_button(Session& session);

}  // namespace petri::ui
