#pragma once

#include "game/remote/link.h"

namespace petri::ui {

/// A guest who joins for the first time has no match to show until the host has sent the settings.
class JoiningDialog {
 public:
  struct Call {
    std::shared_ptr<remote::Exchange> exchange;
    std::shared_ptr<remote::Link> link;
  };

  void start(const std::shared_ptr<remote::Exchange>& exchange, std::function<void()> wake);
  /// Gives the call once, when the settings have come. Throws, and ends the call, if it has failed.
  std::optional<Call> take_answered();
  void draw();

 private:
  std::optional<Call> call_;
  std::string notice_;
};

}  // namespace petri::ui
