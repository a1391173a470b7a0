#include "ui/match/puzzle_page.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/learn/puzzle_progress.h"
#include "game/learn/puzzle_solver.h"
#include "ui/kit/widgets.h"

namespace petri::ui {
namespace {

/// A phone's cells are small, so there the camera shows only the part of the board where a puzzle takes
/// place.
Rect focus_of(const Puzzle& puzzle, std::span<const std::shared_ptr<const Cells>> frames) {
  const Rect board = puzzle.view().settings.universe.board.area();
  if (!narrow() || puzzle.idea == Idea::basics || puzzle.tool()) return board;
  Rect focus = puzzle.cells.bounds().grown(4);
  for (const auto& frame : frames) focus = focus.united(frame->bounds());
  return focus.intersected(board);
}

}  // namespace

PuzzlePage::PuzzlePage(std::optional<std::size_t> index, MatchServices services, Settings& settings)
    : index_(index),
      puzzle_(index ? all_puzzles()[*index] : daily_puzzle(day_)),
      services_(std::move(services)),
      settings_(settings),
      turn_(puzzle_.view(), {}, 1, services_),
      suggestions_(puzzle_.view().settings),
      frames_{std::make_shared<const Cells>(puzzle_.cells)} {}

void PuzzlePage::run() {
  std::vector<Cells> boards = PuzzleSolver(puzzle_).run(turn_.draft().move());
  shortfall_ = puzzle_.shortfall(boards);
  for (Cells& board : boards) frames_.push_back(std::make_shared<const Cells>(std::move(board)));
  if (shortfall_.empty()) index_ ? note_solved(puzzle_, settings_) : note_daily_solved(day_, settings_);
  board_.held().release();
  started_ = now();
  ++tries_;
}

void PuzzlePage::show_solution() {
  solution_ = std::make_shared<const Cells>(cells_of_move(puzzle_.solution, Seat::first));
  if (!index_) note_daily_shown(day_, settings_);
  frames_.resize(1);
  redraw_in();
}

std::size_t PuzzlePage::frame_shown() {
  const double seconds_per_frame = std::min(0.2, 3.0 / puzzle_.generations);
  const auto due = static_cast<std::size_t>((now() - started_) / seconds_per_frame) + 1;
  if (due < frames_.size()) redraw_in(seconds_per_frame / 2);
  return std::min(due, frames_.size() - 1);
}

bool PuzzlePage::draw(Box area) {
  const Box bar = area.cut_bottom(narrow() ? 136 : 76);
  const Box side = cut_side_panel(area, LibraryPanel::width, true);
  const auto run_has_ended = [&] { return frames_.size() > 1 && frame_shown() + 1 == frames_.size(); };
  {
    const Panel panel("puzzle side", side, right_side);
    draw_side(run_has_ended() && shortfall_.empty());
  }
  const bool ended = run_has_ended();
  const std::size_t frame = frame_shown();
  board_.draw(turn_.draft().view(), frames_[frame], frame, frame == 0 ? &turn_ : nullptr, area, in_tutorial(),
              solution_, focus_of(puzzle_, frames_));
  if (tool_ && board_.held()) tool_->cells = board_.held().cells();
  // A tool costs every piece, so once it is down there is nothing more to stamp.
  if (tool_ && turn_.draft().pieces_left() == 0) board_.held().release();
  const Panel panel("puzzle bar", bar, top_side, 10);
  draw_news(ended);
  return draw_buttons(ended && shortfall_.empty());
}

std::string PuzzlePage::place_in_list() const {
  const std::string_view idea = about(puzzle_.idea).name;
  if (!index_) return fmt::format("Daily puzzle: {}", idea);
  const auto count_in = [&](std::span<const Puzzle> puzzles) {
    return std::ranges::count(puzzles, puzzle_.idea, &Puzzle::idea);
  };
  return fmt::format("{}: {} of {}", idea, count_in(all_puzzles().first(*index_ + 1)),
                     count_in(all_puzzles()));
}

void PuzzlePage::draw_side(bool solved) {
  text(place_in_list(), Font::small, theme().muted);
  paragraph(puzzle_.title, Font::heading);
  expose("Puzzle", puzzle_.title);
  if (solved && next_index() == tutorial_length) {
    paragraph(
        fmt::format("Now for a Duel against a gentle computer player. There the dots do not follow your "
                    "cursor: you may ask for {} in each turn, so place your pieces first.",
                    counted(preset_named("duel").forecast_limit, "forecast")));
  } else if (in_tutorial()) {
    paragraph(puzzle_.lesson);
    draw_forecast(turn_);
    suggestions_.draw(board_.held(), turn_);
  } else if (solved) {
    paragraph(about(puzzle_.idea).explanation);
  } else {
    paragraph(about(puzzle_.idea).nudge);
    if (tool_ && button({.icon = icon::hand,
                         .label = fmt::format("Take a {}", folded(tool_->name)),
                         .tip = "Then turn it with R, flip it with X, and click the board",
                         .width = fill})) {
      frames_.resize(1);
      turn_.clear();
      board_.held().hold(std::string(tool_->name), tool_->cells);
    }
    footnote(
        "Click cells to place your pieces, and press Run. There is no forecast, but you may try as often as "
        "you like.");
  }
}

void PuzzlePage::draw_news(bool ended) {
  const bool placing = frames_.size() == 1;
  std::string news = board_.obstacle_message().empty() ? turn_.remark() : board_.obstacle_message();
  ImU32 colour = theme().warning;
  if (ended && shortfall_.empty()) {
    const int streak = index_ ? 0 : daily_streak(day_, settings_);
    news = streak == 0 ? "Solved!" : fmt::format("Solved! Your streak: {}.", counted(streak, "day"));
    colour = theme().good;
  } else if (ended) {
    news = fmt::format("Not yet: {}.", shortfall_);
  } else if (!placing || news.empty()) {
    news = placing ? counted(turn_.draft().pieces_left(), "piece") + " left." : "Life is running.";
    colour = theme().muted;
  }
  const std::string goal = puzzle_.goal();
  Box words;
  if (narrow()) {
    // The goal takes one line or two, and the rows under it keep still.
    const float top = ImGui::GetCursorPosY();
    paragraph(goal, Font::bold);
    ImGui::SetCursorPosY(top + 42);
    words = passive_item(room(), 22);
  } else {
    words = passive_item(room() - 330, 50);
    text_in(words.cut_top(28), goal, text_width(goal, Font::bold) > words.width ? Font::small : Font::bold,
            theme().text);
  }
  text_in(words, news, text_width(news) > words.width ? Font::small : Font::body, colour);
  expose("news", news);
}

bool PuzzlePage::draw_buttons(bool solved) {
  constexpr float height = 38;
  const bool placing = frames_.size() == 1;
  narrow() ? centre_next(322) : beside_right(322);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 4);
  ImGui::BeginGroup();
  if (button({.icon = icon::trash,
              .tip = "Clear",
              .keys = "Delete",
              .tone = Tone::quiet,
              .enabled = placing,
              .height = height}))
    turn_.clear();
  beside();
  const bool showing =
      button({.icon = icon::hint,
              .label = "Show me",
              .tip = index_ ? "Outline one solution. Try once first"
                            : "Outline one solution, which ends your streak. Try three times first",
              .keys = "H",
              .enabled = in_tutorial() || tries_ >= (index_ ? 1 : 3),
              .width = 116,
              .height = height});
  beside();
  const char* const onward = next_index() == tutorial_length        ? "Play a match"
                             : next_index() == all_puzzles().size() ? "Done"
                                                                    : "Next";
  const bool pressed_main = button({.icon = placing || solved ? icon::play : icon::refresh,
                                    .label = placing  ? "Run"
                                             : solved ? onward
                                                      : "Try again",
                                    .keys = "Enter",
                                    .tone = Tone::primary,
                                    .width = 152,
                                    .height = height});
  ImGui::EndGroup();
  if (showing) show_solution();
  if (!pressed_main) return false;
  if (placing) {
    run();
  } else if (!solved) {
    frames_.resize(1);
  }
  redraw_in();
  return solved;
}

}  // namespace petri::ui
