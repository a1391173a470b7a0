#include "ui/match/scoreboard.h"

#include <fmt/format.h>

#include "base/text.h"
#include "ui/kit/widgets.h"

namespace petri::ui {
namespace {

std::string_view state_of(const MatchSession& session, Seat seat) {
  if (session.match().result()) return session.match().result()->winner == seat ? "Winner" : "";
  if (session.stage() == Stage::reveal || session.stage() == Stage::running) return "";
  if (session.person() == seat) return session.turn() ? "Your turn" : "Next to move";
  if (session.match().awaits(seat) && session.setup().contestant(seat).remote()) {
    if (session.exchange()->has_sealed(session.match().round())) return "Has moved";
    if (!session.link() || !session.link()->connected()) return "Away";
  }
  if (session.match().awaits(seat)) return session.setup().contestant(seat).human() ? "Waiting" : "Thinking…";
  return session.pieces_left(seat) == 0 ? "Skipped" : "Has moved";
}

void draw_figure(Box& card, Seat seat, std::string_view caption, std::string_view short_caption,
                 std::uint64_t count, ImU32 colour) {
  const std::string value = with_commas(count);
  const std::string_view shown = narrow() ? short_caption : caption;
  Box box = card.cut_right(std::max(text_width(value, Font::heading), text_width(shown, Font::small)));
  expose_box(fmt::format("{} {}", caption, number_of(seat)), value, box, false);
  text_in(box.cut_top(24), value, Font::heading, colour, 1);
  text_in(box.cut_top(14), shown, Font::small, theme().muted, 1);
  card.cut_right(narrow() ? 6 : 14);
}

/// A thin line along the foot of a player's card, which shortens as their time goes.
void draw_time_left(double share, Box card, ImU32 colour) {
  Box line = card.cut_bottom(3);
  line.cut_left(8);
  line.cut_right(8);
  fill_box({line.x, line.y, line.width * static_cast<float>(share), 2}, colour, 0);
}

void draw_player(const MatchSession& session, Seat seat, Box card) {
  const std::size_t player = index_of(seat);
  const ImU32 colour = theme().player(player);
  const bool thinking = state_of(session, seat) == "Thinking…";
  const bool active = session.person() == seat || (thinking && !session.person()) ||
                      (session.match().result() && session.match().result()->winner == seat);
  fill_box(card, active ? faded(colour, 0.13F) : faded(theme().control, 0.5F), 8);
  if (active) outline_box(card, faded(colour, 0.8F), 8);
  constexpr double hurrying_seconds = 10;
  const bool timed = session.clock().runs_for(seat) && session.match().awaits(seat) &&
                     state_of(session, seat) != "Has moved";
  const double seconds_left = std::max(session.clock().seconds_left(seat), 0.0);
  const bool hurrying = timed && session.person() == seat && seconds_left <= hurrying_seconds;
  if (timed)
    draw_time_left(seconds_left / session.setup().clock_seconds, card, hurrying ? theme().warning : colour);

  card.cut_top(2);
  if (narrow()) {
    card.cut_left(8);
    card.cut_right(8);
  } else {
    ImGui::SetCursorScreenPos({card.x + 12, card.y + 5});
    player_swatch(player);
    card.cut_left(36);
    card.cut_right(12);
  }
  if (!session.match().result())
    draw_figure(card, seat, "pieces left", "pieces", session.pieces_left(seat), theme().text);
  const bool banked = session.setup().settings.banked;
  if (!banked || card.width > 200)
    draw_figure(card, seat, "live cells", "cells", session.playback().census().players()[player],
                banked ? theme().text : colour);
  if (banked) draw_figure(card, seat, "points", "points", session.playback().standing()[player], colour);
  if (thinking && !narrow()) {
    ImGui::SetCursorScreenPos({card.cut_right(20).x, card.y + 5});
    spinner();
  }

  const std::string_view state = state_of(session, seat);
  expose_box(fmt::format("state {}", number_of(seat)), state, card, false);
  std::string name = session.setup().contestant(seat).name;
  if (session.exchange() && session.setup().contestant(seat).human() &&
      text_width(name + " (you)", Font::bold) <= card.width)
    name += " (you)";
  text_in(card.cut_top(state.empty() ? 40 : 24), name, Font::bold, narrow() ? colour : theme().text);
  Box line = card.cut_top(14);
  const ImU32 ink = hurrying ? theme().warning : active ? colour : theme().muted;
  if (timed) {
    const std::string time = clock_face(seconds_left);
    expose_box(fmt::format("clock {}", number_of(seat)), time, line, false);
    text_in(line.cut_left(text_width(seconds_left > 599 ? "00:00" : "0:00", Font::bold) + 6), time,
            Font::bold, ink);
  }
  if (!timed || text_width(state, Font::small) <= line.width) text_in(line, state, Font::small, ink);
}

void draw_round(const MatchSession& session, Box box) {
  const MatchSettings& settings = session.setup().settings;
  const Generation length = settings.generations_per_round;
  const int round =
      session.match().result()
          ? std::min(static_cast<int>(session.playback().generation() / length) + 1, session.match().round())
          : session.match().round();
  const std::string title = settings.round_limit == 0
                                ? fmt::format("Round {}", round)
                                : fmt::format("Round {} of {}", round, settings.round_limit);
  expose_box("round", std::to_string(round), box, false);
  expose_box("generation", std::to_string(session.playback().generation()), box, false);
  const std::string generation = "Generation " + with_commas(session.playback().generation());
  if (narrow()) {
    box.y -= 3;
    text_in(box, title, Font::bold, theme().text);
    return text_in(box, generation, Font::small, theme().muted, 1);
  }
  box.cut_top(2);
  text_in(box.cut_top(24), title, Font::bold, theme().text, 0.5F);
  text_in(box.cut_top(14), generation, Font::small, theme().muted, 0.5F);
}

void draw_lead(const Score& score, Box bar) {
  if (score == Score{}) return fill_box(bar, theme().line, 0);
  const double share = static_cast<double>(score[0]) / static_cast<double>(score[0] + score[1]);
  fill_box(bar.cut_left(std::round(bar.width * static_cast<float>(share))), theme().player(0), 0);
  fill_box(bar, theme().player(1), 0);
}

}  // namespace

std::string clock_face(double seconds) {
  const auto whole = static_cast<int>(std::ceil(seconds));
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

void draw_scoreboard(const MatchSession& session, const Box& box) {
  const Panel panel("scoreboard", box, no_side, 0, Panel::fixed);
  Box strip = box;
  draw_lead(
      session.setup().settings.banked ? session.playback().standing() : session.playback().census().players(),
      strip.cut_bottom(2));
  strip = strip.inset(7);
  if (narrow()) draw_round(session, strip.cut_top(18));
  const float card_width = std::min(std::floor((strip.width - (narrow() ? 6 : 140)) / 2), 420.0F);
  draw_player(session, Seat::first, strip.cut_left(card_width));
  draw_player(session, Seat::second, strip.cut_right(card_width));
  if (!narrow()) draw_round(session, strip);
}

}  // namespace petri::ui
