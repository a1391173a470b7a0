#pragma once

#include "remote/exchange.h"

namespace petri::remote {

/// Carries an exchange's statements over an encrypted TCP connection, on a thread of its own. A host listens
/// for as long as the link lives, and a guest connects again whenever the connection drops.
class Link {
 public:
  /// `wake` is called, on the link's thread, whenever there is news. Throws InputError for a bad address, and
  /// MachineError if a host cannot listen there.
  Link(std::shared_ptr<Exchange> exchange, std::function<void()> wake);
  /// Takes up to a second to send what is still unsent.
  ~Link();

  /// What a guest should type: a host's has this machine's name for 0.0.0.0, and the real port for 0.
  const std::string& address() const;
  /// Sends what the exchange has said since the last call.
  void flush();

  bool connected() const;
  /// What has happened, in sentences. Each is given once.
  std::vector<std::string> take_notices();
  /// Throws what has made a guest give up: InputError for a wrong code or a refusal, and MachineError for a
  /// host that never answered.
  void check() const;

 private:
  class Network;
  std::unique_ptr<Network> network_;
};

}  // namespace petri::remote
