#pragma once

#include <memory>

#include "ui/kit/host.h"
#include "ui/kit/screen.h"
#include "ui/kit/window_request.h"

namespace petri::ui {

class LibraryPanel;

/// The two-player game: set-up, play, the end screen and records.
std::unique_ptr<Screen> make_match_screen(Host& host, LibraryPanel& library, const WindowRequest& request);

}  // namespace petri::ui
