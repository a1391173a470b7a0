#pragma once

#include "game/play/match_session.h"
#include "game/remote/qr_code.h"
#include "ui/kit/host.h"
#include "ui/kit/layout.h"

namespace petri::ui {

/// What a host sends to the guest, for as long as the guest is not connected. A new link first appears in a
/// dialog, with its QR code.
class InvitationCard {
 public:
  /// Draws nothing unless this side hosts over the network and is alone.
  void draw(const MatchSession& session, Host& host, const Box& board);

 private:
  void draw_dialog(const remote::Link& link, Host& host);

  std::string invitation_;
  std::optional<remote::QrCode> qr_code_;
  bool showing_dialog_ = false;
};

}  // namespace petri::ui
