#include "ui/match/joining_dialog.h"

#include <fmt/format.h>

#include <utility>

#include "ui/kit/popups.h"

namespace petri::ui {

void JoiningDialog::start(const std::shared_ptr<remote::Exchange>& exchange, std::function<void()> wake) {
  call_ = Call{exchange, remote::open_link(exchange, std::move(wake))};
  notice_.clear();
}

std::optional<JoiningDialog::Call> JoiningDialog::take_answered() {
  std::optional<Call> call = std::exchange(call_, std::nullopt);
  if (!call) return std::nullopt;
  call->link->check();
  if (call->exchange->record()) return call;
  for (std::string& notice : call->link->take_notices()) notice_ = std::move(notice);
  call_ = std::move(call);
  return std::nullopt;
}

void JoiningDialog::draw() {
  bool waiting = call_.has_value();
  if (Dialog dialog{"Joining the match", waiting}) {
    paragraph(fmt::format("Calling {}…", call_->exchange->route().address), Font::body, theme().muted);
    if (!notice_.empty()) paragraph(notice_, Font::body, theme().warning);
    dialog.closing_buttons({{.label = "Cancel"}});
  }
  if (!waiting) call_.reset();
}

}  // namespace petri::ui
