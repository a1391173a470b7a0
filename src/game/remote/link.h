#pragma once

#include <atomic>

#include "game/remote/exchange.h"

namespace petri::remote {

/// Carries an exchange's statements to the other side and back, encrypted, on a thread of its own. It
/// connects again whenever the connection drops. Destroying it takes up to a second, to send what is still
/// unsent.
class Link {
 public:
  virtual ~Link() = default;

  /// The route that a guest should take. For a host that listens, this machine's name replaces 0.0.0.0, and
  /// the real port replaces 0.
  const Route& route() const { return route_; }
  /// Sends the exchange's new statements.
  virtual void flush() = 0;

  /// Whether the other player is there.
  bool connected() const { return connected_; }
  /// False while this side cannot reach the relay, when the other player's silence is not their fault.
  virtual bool online() const { return true; }
  /// Where the two sides meet for a rematch.
  Route rematch_route() const;
  /// Sentences about the connection, such as that it has dropped. Each is returned once.
  std::vector<std::string> take_notices();
  /// If this side has given up, throws the reason: InputError for a wrong code or a refusal, and MachineError
  /// for a host or a relay that never answered.
  void check() const;
  bool has_given_up() const;

 protected:
  /// How long a first call may go unanswered before the address is taken to be wrong.
  static constexpr double seconds_to_be_answered = 10;

  Link(std::shared_ptr<Exchange> exchange, std::function<void()> wake)
      : exchange_(std::move(exchange)), wake_(std::move(wake)), route_(exchange_->route()) {}

  /// These three are for the link's own thread.
  void set_connected(bool connected);
  void note(std::string notice);
  void give_up(std::exception_ptr reason);

  const std::shared_ptr<Exchange> exchange_;
  const std::function<void()> wake_;
  Route route_;
  bool ever_connected_ = false;

 private:
  std::atomic<bool> connected_ = false;
  mutable std::mutex mutex_;  // Guards the next two.
  std::vector<std::string> notices_;
  std::exception_ptr failure_;
};

/// `wake` is called, on the link's thread, whenever there is news. Throws InputError for a bad address, and
/// MachineError if a host cannot listen there.
std::shared_ptr<Link> open_link(std::shared_ptr<Exchange> exchange, std::function<void()> wake);

/// The two kinds that open_link() chooses between: over TCP, on which the host listens, and through a relay.
std::shared_ptr<Link> open_direct_link(std::shared_ptr<Exchange> exchange, std::function<void()> wake);
std::shared_ptr<Link> open_relay_link(std::shared_ptr<Exchange> exchange, std::function<void()> wake);

}  // namespace petri::remote
