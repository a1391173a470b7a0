#include "game/remote/link.h"

#include <utility>

namespace petri::remote {

Route Link::rematch_route() const {
  Route next{exchange_->route().address, rematch_code(route_.code)};
  // A host that asked for any free port must now keep the port that it got, where the guest will call.
  if (!next.by_relay())
    next.address = to_string(Address{parse_address(next.address).host, parse_address(route_.address).port});
  return next;
}

std::vector<std::string> Link::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

void Link::check() const {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

bool Link::has_given_up() const {
  const std::lock_guard lock(mutex_);
  return failure_ != nullptr;
}

void Link::set_connected(bool connected) {
  if (connected_.exchange(connected) == connected) return;
  if (connected) {
    note(std::exchange(ever_connected_, true) ? "The connection is back." : "The other player is connected.");
  } else if (!exchange_->finished()) {
    note("The connection has dropped. The match goes on when it is back.");
  }
}

void Link::note(std::string notice) {
  std::unique_lock lock(mutex_);
  if (std::ranges::find(notices_, notice) == notices_.end()) notices_.push_back(std::move(notice));
  lock.unlock();
  wake_();
}

void Link::give_up(std::exception_ptr reason) {
  std::unique_lock lock(mutex_);
  failure_ = std::move(reason);
  lock.unlock();
  wake_();
}

std::shared_ptr<Link> open_link(std::shared_ptr<Exchange> exchange, std::function<void()> wake) {
  const auto open = exchange->route().by_relay() ? open_relay_link : open_direct_link;
  return open(std::move(exchange), std::move(wake));
}

}  // namespace petri::remote
