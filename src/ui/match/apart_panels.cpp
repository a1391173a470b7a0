#include "ui/match/apart_panels.h"

#include <fmt/format.h>

#include "ui/kit/widgets.h"
#include "ui/match/scoreboard.h"

namespace petri::ui {
namespace {

constexpr float ending_button_height = 38;

const std::string& rivals_name(const MatchSession& session) {
  return session.setup().contestant(other(session.exchange()->own_seat())).name;
}

void draw_rematch(MatchSession& session) {
  const auto [asked, offered] = session.exchange()->rematch_wishes();
  const bool present = session.link() && session.link()->connected();
  const std::string& rival = rivals_name(session);
  const std::string news = asked && offered ? "The rematch is about to begin."
                           : !present       ? rival + " has left, so there is no rematch."
                           : offered        ? rival + " offers a rematch."
                           : asked          ? fmt::format("Waiting for {} to accept.", rival)
                                            : "";
  if (!news.empty()) centred_text(news, Font::body, present && offered ? theme().accent : theme().muted);
  expose("rematch news", news);
  if (button({.icon = icon::refresh,
              .label = offered ? "Accept the rematch" : "Offer a rematch",
              .tip = "The same settings and sides, with no new link",
              .tone = Tone::primary,
              .enabled = present && !asked,
              .width = fill,
              .height = ending_button_height}))
    session.ask_for_rematch();
}

MatchRequest draw_last_move(const MatchSession& session) {
  centred_text(rivals_name(session) + " needs your last move.", Font::body, theme().accent);
  const bool copying = button({.icon = icon::copy,
                               .label = "Copy move",
                               .keys = "Ctrl+C",
                               .tone = Tone::primary,
                               .width = room() - ending_button_height - item_gap,
                               .height = ending_button_height});
  beside();
  const bool saving = button(
      {.icon = icon::save, .tip = "Save the last move file…", .width = fill, .height = ending_button_height});
  return copying ? MatchRequest::copy_move : saving ? MatchRequest::save_moves : MatchRequest::nothing;
}

}  // namespace

void draw_claim(MatchSession& session, const Box& board) {
  if (!session.link() || session.stage() != Stage::thinking) return;
  const Seat rival = other(session.exchange()->own_seat());
  const MatchClock& clock = session.clock();
  // A rival who is still connected has probably only started later, so the card waits for the grace to end.
  if (!clock.is_past_grace(rival) && (!clock.has_run_out(rival) || session.link()->connected())) return;
  const Card card("claim", board, {0.5F, 0}, 340);
  text(rivals_name(session) + "'s time has run out.", Font::bold);
  const bool due = clock.is_past_grace(rival);
  paragraph(due ? "You can go on waiting, or end the match."
                : fmt::format("They have {} to come back.",
                              clock_face(clock.seconds_left(rival) + MatchClock::grace)),
            Font::body, theme().muted);
  if (due && button({.icon = icon::trophy, .label = "Claim the win", .tone = Tone::primary, .width = fill}))
    session.claim_win();
}

MatchRequest draw_apart_ending(MatchSession& session) {
  if (!session.exchange()) return MatchRequest::nothing;
  if (!session.exchange()->by_file()) {
    draw_rematch(session);
  } else if (!session.exchange()->finished()) {
    return draw_last_move(session);
  }
  return MatchRequest::nothing;
}

}  // namespace petri::ui
