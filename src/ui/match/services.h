#pragma once

#include <functional>
#include <memory>
#include <string>

#include "game/player.h"
#include "sandbox/filled_engine.h"

namespace petri::gl {
class Context;
}

namespace petri::ui {

/// What a match needs from outside, so that it can be played without a window. All are called on the
/// match's own threads.
struct MatchServices {
  sandbox::EngineMaker make_engine;
  /// Throws InputError if `spec` names no computer player.
  std::function<std::unique_ptr<Player>(const std::string& spec, std::uint64_t seed)> make_player;
  /// Says that MatchSession::update() has something to do.
  std::function<void()> wake = [] {};
  /// Draws the running board for the window.
  std::function<void(Engine&, const View&)> publish = [](Engine&, const View&) {};
  /// For the thread that runs Life. Without one there is no gpu engine.
  gl::Context* context = nullptr;
};

}  // namespace petri::ui
