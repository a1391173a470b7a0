#pragma once

#include <filesystem>
#include <functional>

#include "formats/pattern_file.h"
#include "life/engine.h"

namespace petri::remote {
class Exchange;
}

namespace petri {

/// What the command line asks the window to start with.
struct WindowRequest {
  /// Gives the first board, on the worker's thread. Without it the window recovers unsaved work, or greets.
  std::function<OpenedPattern(const Task&)> open;
  std::filesystem::path path;          // Where the pattern came from; empty for a soup or standard input.
  const EngineKind* engine = nullptr;  // Null chooses automatically.
  EngineOptions options;
  std::filesystem::path record;                  // A match to open,
  std::shared_ptr<remote::Exchange> invitation;  // or one to join.
};

}  // namespace petri
