#include "ui/match/result_panels.h"

#include <fmt/format.h>

#include <ranges>
#include <utility>

#include "game/match/narration.h"
#include "ui/kit/chart.h"
#include "ui/kit/widgets.h"
#include "ui/match/apart_panels.h"

namespace petri::ui {
namespace {

constexpr std::size_t most_messages_shown = 120;

std::optional<Generation> draw_populations(const MatchSession& session, float height,
                                           std::optional<Generation> cursor) {
  std::vector<ChartPoint> points;
  for (const auto& [generation, census] : session.playback().runner().populations())
    points.emplace_back(generation, census, session.setup().settings.universe.rule);
  std::vector<Generation> round_starts;
  for (Generation round = 1; round < static_cast<Generation>(session.match().round()); ++round) {
    round_starts.push_back(round * session.setup().settings.generations_per_round);
  }
  return population_chart("match chart", {.points = points,
                                          .rule = life_rule(Colouring::majority),
                                          .height = height,
                                          .cursor = cursor,
                                          .marks = round_starts});
}

void draw_check_note(const MatchSession& session) {
  const std::string& note = session.playback().runner().check_note();
  if (note.empty()) return;
  text(icon::success, Font::small, theme().good);
  beside(6);
  footnote(note);
  expose("check", note);
}

}  // namespace

void draw_messages(const MatchSession& session) {
  int round = 0;
  for (const Message& message : session.messages() | std::views::reverse |
                                    std::views::drop(session.match().result() ? 1 : 0) |
                                    std::views::take(most_messages_shown)) {
    if (std::exchange(round, message.round) != message.round) section(fmt::format("Round {}", round));
    paragraph(message.text, message.detail ? Font::small : Font::body,
              message.warning ? theme().warning : faded(theme().text, 0.85F));
  }
}

void draw_match_so_far(const MatchSession& session) {
  section("Live cells");
  draw_populations(session, 120, std::nullopt);
  draw_check_note(session);
  draw_messages(session);
}

MatchRequest draw_result(MatchSession& session, Debrief& debrief, int& round_to_retry) {
  const MatchResult& result = *session.match().result();
  const std::string verdict = tell_winner(result, session.setup());
  if (!narrow()) {
    space(20);
    centred_text(result.winner ? icon::trophy : icon::users, Font::title,
                 result.winner ? theme().player(index_of(*result.winner)) : theme().muted);
  }
  centred_text(verdict, text_width(verdict, Font::title) <= room() ? Font::title : Font::heading);
  expose("verdict", verdict);
  centred_text(tell_score(result), Font::bold);
  centred_text(tell_ending(result, session.setup()), Font::body, theme().muted);
  if (!debrief.rating_news().empty()) {
    centred_text(debrief.rating_news(), Font::bold);
    expose("rating", debrief.rating_news());
  }
  if (!narrow()) space(16);

  debrief.draw_offers();
  MatchRequest choice = MatchRequest::nothing;
  const bool apart = std::ranges::any_of(session.setup().contestants, &Contestant::remote);
  if (!apart &&
      button({.icon = icon::refresh, .label = "Rematch", .tone = Tone::primary, .width = fill, .height = 38}))
    choice = MatchRequest::rematch;
  if (apart) choice = draw_apart_ending(session);
  if (button({.icon = icon::sliders, .label = "Set-up", .width = std::floor((room() - item_gap) / 2)})) {
    choice = MatchRequest::new_match;
  }
  beside();
  if (button({.icon = icon::save, .label = "Save record", .width = fill})) choice = MatchRequest::save;
  if (result.winner && result.ending != Ending::forfeit) {
    const std::string words = fmt::format("The turning point was round {}.", turning_point(session.match()));
    if (button({.label = words, .tip = "Show it in the replay", .tone = Tone::quiet, .width = fill}))
      session.playback().seek(static_cast<Generation>(turning_point(session.match()) - 1) *
                              session.setup().settings.generations_per_round);
  }
  if (!apart) {
    if (button({.icon = icon::undo,
                .label = "Retry from",
                .tip = "Play on from the start of that round",
                .width = 128}))
      choice = MatchRequest::retry;
    beside();
    std::vector<std::string> rounds;
    for (int round = 1; round <= session.match().round(); ++round)
      rounds.push_back(fmt::format("Round {}", round));
    if (int index = round_to_retry - 1; dropdown("Round to retry", index, rounds)) round_to_retry = index + 1;
  }
  space();
  draw_check_note(session);
  draw_messages(session);
  return choice;
}

void draw_replay(MatchSession& session, const Box& box) {
  const Panel panel("match replay", box, top_side);
  MatchPlayback& playback = session.playback();
  const bool playing = playback.playing();
  if (button({.icon = playing ? icon::pause : icon::play,
              .label = playing ? "Pause" : "Replay",
              .keys = "Enter",
              .width = 96,
              .bare = narrow()})) {
    playing ? playback.pause() : playback.play();
  }
  beside();
  if (icon_button(icon::to_start, "To the start", "Home")) playback.seek(0);
  beside(0);
  if (icon_button(icon::step_back, "One generation back", "Shift+Space", false, playback.generation() > 0)) {
    playback.seek(playback.generation() - 1);
  }
  beside(0);
  if (icon_button(icon::step_forward, "One generation on", "Space")) playback.step();
  beside(0);
  if (icon_button(icon::skip, "To the end", "End")) playback.seek(playback.last_generation());
  beside();
  draw_pace_menu(session);
  if (!narrow()) {
    beside(16);
    label(prompt_for(session), Font::body, theme().muted, fill);
  }
  if (const auto generation =
          draw_populations(session, ImGui::GetContentRegionAvail().y, playback.generation())) {
    playback.seek(*generation);
  }
}

void draw_pace_menu(MatchSession& session) {
  const int present = session.setup().step_milliseconds;
  std::vector paces{1000, 500, 250, 100, 50, 25, 10, 0};
  const auto place = std::ranges::lower_bound(paces, present, std::greater{});
  int choice = static_cast<int>(place - paces.begin());
  if (*place != present) paces.insert(place, present);
  std::vector<std::string> names;
  names.reserve(paces.size());
  for (const int pace : paces) names.push_back(pace == 0 ? "Instant" : fmt::format("{} ms", pace));
  if (dropdown("Time per generation", choice, names, pace_menu_width))
    session.playback().set_step_milliseconds(paces[choice]);
  tooltip("Time per generation");
}

}  // namespace petri::ui
