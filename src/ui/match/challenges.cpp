#include "ui/match/challenges.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "game/bots/players.h"
#include "game/learn/ladder.h"
#include "game/learn/puzzle_progress.h"
#include "ui/kit/widgets.h"

namespace petri::ui {
namespace {

constexpr float puzzle_button_side = 36;

/// Starts a row of the list of puzzles. Its buttons follow beside the words or, in a narrow window, under
/// them.
void start_puzzle_row(std::string_view name, std::string_view summary) {
  constexpr float words_width = 400;
  Box words = passive_item(narrow() ? room() : words_width, puzzle_button_side);
  text_in(words.cut_top(19), name, Font::bold, theme().text);
  text_in(words, summary, Font::small, theme().muted);
  expose(name, summary);
  if (!narrow()) beside();
}

/// Returns whether the player asked for the daily puzzle.
bool draw_daily_row(const Settings& settings) {
  const Day day = today();
  const bool solved = daily_is_solved(day, settings);
  const int streak = daily_streak(day, settings);
  start_puzzle_row("Daily puzzle", fmt::format("{}. {}", about(daily_idea(day)).name,
                                               streak == 0 ? "Everyone gets the same one"
                                                           : "Your streak: " + counted(streak, "day")));
  return button({.icon = solved ? icon::check : icon::star,
                 .label = "Today's puzzle",
                 .selected = solved,
                 .width = 4 * puzzle_button_side + 3 * 6,
                 .height = puzzle_button_side});
}

}  // namespace

SetupChoice draw_puzzle_list(const Settings& settings) {
  SetupChoice choice;
  if (draw_daily_row(settings)) choice = PuzzleToOpen{};
  std::optional<Idea> idea;
  int number = 0;
  bool next_found = false;
  for (std::size_t index = 0; index < all_puzzles().size(); ++index) {
    const Puzzle& puzzle = all_puzzles()[index];
    if (std::exchange(idea, puzzle.idea) == puzzle.idea) {
      beside(6);
    } else {
      space();
      start_puzzle_row(about(puzzle.idea).name, about(puzzle.idea).summary);
      number = 0;
    }
    const std::string digits = std::to_string(++number);
    const bool solved = is_solved(puzzle, settings);
    const bool next = !solved && !std::exchange(next_found, true);
    if (button({.icon = solved ? icon::check : digits.c_str(),
                .label = puzzle.title,
                .tip = puzzle.title,
                .tone = next ? Tone::primary : Tone::normal,
                .selected = solved,
                .height = puzzle_button_side,
                .bare = true}))
      choice = PuzzleToOpen{index};
  }
  return choice;
}

SetupChoice draw_ladder(const Settings& settings) {
  SetupChoice choice;
  const std::size_t beaten = rungs_beaten(settings);
  const Rating rating = own_rating(settings);
  const std::string rating_words = fmt::format("Your rating: {}", rating.points);
  text("The ladder", Font::bold);
  beside_right(text_width(rating_words, Font::bold));
  text(rating_words, Font::bold, theme().accent);
  expose("Your rating", std::to_string(rating.points));
  tooltip("After " + counted(rating.matches, "rated Duel"));
  paragraph(
      "A win opens the next rung, and every Duel against the computer moves your rating. Matches with hints "
      "or retries do not count.",
      Font::body, theme().muted);
  space();
  for (std::size_t rung = 0; rung < ladder.size(); ++rung) {
    ImGui::PushID(static_cast<int>(rung));
    const MatchSetup match = ladder_match(rung, settings);
    const ImU32 ink = rung <= beaten ? theme().text : theme().muted;
    label(rung < beaten ? icon::trophy : "", Font::heading, theme().good, 28);
    beside();
    label(fmt::format("{}.  {}", rung + 1, ladder[rung].name), Font::heading, ink, 150);
    beside();
    label(std::to_string(rating_of(match.contestants[1].player).value()), Font::body, ink, 56);
    tooltip("This player's rating");
    if (!narrow()) {
      beside();
      label(ladder[rung].style, Font::body, theme().muted);
    }
    beside_right(narrow() ? control_height : 150);
    if (button({.icon = icon::play,
                .label = fmt::format("Play {}", ladder[rung].name),
                .tone = rung == beaten ? Tone::primary : Tone::normal,
                .enabled = rung <= beaten,
                .width = 150,
                .bare = narrow()}))
      choice = match;
    if (narrow()) {
      ImGui::SetCursorPos({ImGui::GetCursorPosX() + 28 + item_gap, ImGui::GetCursorPosY() - item_gap});
      footnote(ladder[rung].style);
    }
    ImGui::PopID();
  }
  return choice;
}

}  // namespace petri::ui
