#include "ui/match/invitation_card.h"

#include "ui/kit/popups.h"

namespace petri::ui {
namespace {

/// Draws the code centred, at most `most_width` points across. Every module covers the same whole number of
/// pixels, so that its edges are sharp at any scale.
void draw_qr_code(const remote::QrCode& code, float most_width) {
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  const auto size = static_cast<float>(code.size);
  const float step = std::max(std::floor(most_width * scale / size), 1.0F) / scale;
  centre_next(step * size);
  const Box box = passive_item(step * size, step * size);
  expose("QR code");
  const ImVec2 corner{std::round(box.x * scale) / scale, std::round(box.y * scale) / scale};
  const auto at = [&](int x, int y) {
    return ImVec2{corner.x + step * static_cast<float>(x), corner.y + step * static_cast<float>(y)};
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at(0, 0), at(code.size, code.size), IM_COL32_WHITE);
  for (int y = 0; y < code.size; ++y) {
    for (int x = 0; x < code.size; ++x) {
      if (code.is_dark(x, y)) list.AddRectFilled(at(x, y), at(x + 1, y + 1), IM_COL32_BLACK);
    }
  }
}

void copy_invitation(const remote::Route& route, Host& host) {
  host.set_clipboard(invitation_of(route));
  toast(route.by_relay() ? "Copied. Send the link to your friend."
                         : "Your friend pastes this under Match, Apart.",
        Notice::success);
}

}  // namespace

void InvitationCard::draw(const MatchSession& session, Host& host, const Box& board) {
  const remote::Link* link = session.link();
  if (!link || !session.exchange()->hosting()) return;
  const remote::Route& route = link->route();
  if (invitation_.empty()) {
    invitation_ = invitation_of(route);
    if (route.by_relay()) qr_code_ = remote::qr_code_of(invitation_);
    showing_dialog_ =
        route.by_relay() && !session.exchange()->has_met() && !remote::is_rematch_code(route.code);
  }
  // If the link has given up, the message board says why.
  const bool awaits_guest = !link->connected() && !link->has_given_up();
  if (!awaits_guest) showing_dialog_ = false;
  draw_dialog(*link, host);
  if (!awaits_guest || showing_dialog_) return;

  const Card card("invitation", board, {0.5F, 1}, 0, 8);
  label(" Send your friend", Font::body, theme().muted);
  if (!narrow() || !route.by_relay()) {
    beside();
    label(invitation_, Font::bold, 0, std::min(text_width(invitation_, Font::bold), board.width - 300));
  }
  expose("Invitation", invitation_);
  beside();
  if (button({.icon = icon::copy, .label = route.by_relay() ? "Copy link" : "Copy"}))
    copy_invitation(route, host);
  if (!qr_code_) return;
  beside();
  if (button({.icon = icon::qr_code, .tip = "Show the QR code"})) showing_dialog_ = true;
}

void InvitationCard::draw_dialog(const remote::Link& link, Host& host) {
  const remote::Route& route = link.route();
  Dialog dialog("Invite your friend", showing_dialog_);
  if (!dialog) return;
  paragraph(qr_code_ ? "Send them this link, or let them scan it." : "Send them this link.", Font::body,
            theme().muted);
  if (qr_code_) draw_qr_code(*qr_code_, std::min({room(), 270.0F, ImGui::GetIO().DisplaySize.y * 0.4F}));
  paragraph(invitation_, Font::small);
  expose("Invitation", invitation_);
  if (const auto warning = remote::warning_about(parse_site_url(route.address)))
    paragraph(*warning, Font::small, theme().warning);
  footnote(link.online() ? "Waiting for your friend. Keep this match open." : "Calling the relay…");
  const int chosen =
      dialog.buttons({{.label = "To the board", .tip = "You can move before your friend arrives"},
                      {.icon = icon::copy, .label = "Copy link", .keys = "Enter", .tone = Tone::primary}});
  if (chosen == 0) showing_dialog_ = false;
  if (chosen == 1) copy_invitation(route, host);
}

}  // namespace petri::ui
