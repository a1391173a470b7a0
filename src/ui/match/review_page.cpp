#include "ui/match/review_page.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "ui/kit/widgets.h"
#include "ui/match/match_layout.h"

namespace petri::ui {

ReviewPage::BoardView::BoardView(const char* name, const Reveal& reveal)
    : canvas(name),
      pieces{{.cells = std::make_shared<Cells>(reveal.placed), .mark = Mark::piece},
             {.cells = std::make_shared<Cells>(cells_of_move(reveal.cancelled, Seat::first)),
              .mark = Mark::cancelled}} {}

ReviewPage::ReviewPage(BetterMove found, const MatchSetup& setup)
    : found_(std::move(found)),
      setup_(setup),
      played_("played board", found_.played.reveal),
      better_("better board", found_.better.reveal) {}

void ReviewPage::open() {
  open_ = true;
  frame_ = 0;
  next_frame_at_.reset();
  redraw_in();
}

void ReviewPage::advance() {
  if (!next_frame_at_) return;
  // A short round runs slowly enough to follow on both boards, and a long round takes six seconds.
  const double seconds_per_frame = std::min(0.5, 6.0 / static_cast<double>(last_frame()));
  for (; frame_ < last_frame() && now() >= *next_frame_at_; ++frame_) *next_frame_at_ += seconds_per_frame;
  if (frame_ == last_frame()) return next_frame_at_.reset();
  redraw_in(*next_frame_at_ - now());
}

bool ReviewPage::draw(Box area) {
  advance();
  {
    const Panel panel("review words", area.cut_top(narrow() ? 84 : 70), bottom_side,
                      narrow() ? 8 : panel_padding);
    const std::string sentence = tell_better_move(found_, setup_);
    text("The turn that mattered most", narrow() ? Font::bold : Font::heading);
    paragraph(sentence);
    expose("advice", sentence);
  }
  const Box bar = area.cut_bottom(narrow() ? 104 : 62);
  // The boards share a camera, so they must have the same size.
  const float half = std::floor((narrow() ? area.height : area.width) / 2);
  draw_board(played_, found_.played, "What was played", narrow() ? area.cut_top(half) : area.cut_left(half));
  draw_board(better_, found_.better, "The better move", narrow() ? area.cut_top(half) : area.cut_left(half));
  const Panel panel("review bar", bar, top_side, narrow() ? 10 : panel_padding, Panel::fixed);
  return draw_controls();
}

void ReviewPage::draw_caption(const Variation& variation, const char* title, Box box) const {
  const Panel panel(title, box, no_side, 0, Panel::fixed);
  const Score& points = variation.frames[frame_].points;
  const std::size_t own = index_of(found_.seat);
  const std::size_t rival = index_of(other(found_.seat));
  expose_box(title, fmt::format("{} : {}", points[own], points[rival]), box, false);
  // The words end at the middle of the board and the points begin there, so the words keep still.
  Box words = box.cut_left(std::floor(box.width / 2) + 40);
  const std::string cost = variation.move.empty() ? "a pass" : counted(variation.move.size(), "piece");
  text_in(words.cut_right(std::ceil(text_width(cost)) + item_gap), cost, Font::body, theme().muted, 1);
  text_in(words, title, Font::bold, theme().text, 1);
  box.cut_left(item_gap);
  const auto write = [&](const std::string& figure, Font which, ImU32 colour) {
    box.cut_left(6);
    text_in(box.cut_left(std::ceil(text_width(figure, which))), figure, which, colour);
  };
  write(with_commas(points[own]), Font::heading, theme().player(own));
  write(":", Font::body, theme().muted);
  write(with_commas(points[rival]), Font::heading, theme().player(rival));
  write(setup_.settings.classic() ? "cells" : "points", Font::small, theme().muted);
}

void ReviewPage::draw_board(BoardView& view, const Variation& variation, const char* title, Box box) {
  const MatchSettings& settings = setup_.settings;
  const Variation::Frame& frame = variation.frames[frame_];
  draw_caption(variation, title, box.cut_top(narrow() ? 26 : 36));
  const CanvasInput input =
      view.canvas.input(box, camera_, {.tiling = settings.universe.rule.tiling(), .left_pans = true});
  if (!std::exchange(fitted_, true) || input.fit)
    camera_.fit(settings.universe.board.area(), Camera::Motion::jump, MatchLayout::board_margin,
                Camera::closest_scale);
  Scene scene{.universe = settings.universe,
              .cells = frame.cells,
              .generation = static_cast<Generation>(frame.generation)};
  if (frame_ == 0) scene.overlays = view.pieces;
  view.canvas.draw(scene);
  if (settings.hill_bonus != 0)
    view.canvas.mark(settings.hill(), faded(theme().good, 0.7F), faded(theme().good, 0.06F));
}

bool ReviewPage::draw_controls() {
  constexpr float height = 38;
  constexpr float back_width = 96;
  constexpr float retry_width = 176;
  const bool running = next_frame_at_.has_value();
  const bool ended = frame_ == last_frame();
  if (button({.icon = running ? icon::pause
                      : ended ? icon::refresh
                              : icon::play,
              .label = running ? "Pause"
                       : ended ? "Again"
                               : "Play both",
              .keys = "Enter",
              .tone = ended ? Tone::normal : Tone::primary,
              .width = 120,
              .height = height})) {
    if (ended) frame_ = 0;
    next_frame_at_ = running ? std::nullopt : std::optional(now() + (ended ? 1 : 0));
    redraw_in();
  }
  beside();
  const std::string moment =
      fmt::format("{}{} of {}", narrow() ? "" : "Generation ", found_.played.frames[frame_].generation,
                  setup_.settings.generations_per_round);
  const float moment_width = narrow() ? 76 : 190;
  const float buttons_width = narrow() ? 0 : back_width + retry_width + 2 * item_gap;
  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + (height - control_height) / 2);
  if (auto place = static_cast<double>(frame_);
      slider("Generation", place, 0, static_cast<double>(last_frame()),
             room() - moment_width - item_gap - buttons_width)) {
    frame_ = std::lround(place);
    next_frame_at_.reset();
    redraw_in();
  }
  ImGui::EndGroup();
  beside();
  text_in(passive_item(moment_width, height), moment, Font::body, theme().muted);
  if (!narrow()) beside();
  if (button({.label = "Back",
              .tip = "Back to the result",
              .keys = "Escape",
              .width = back_width,
              .height = height})) {
    open_ = false;
    redraw_in();
  }
  beside();
  return !std::ranges::any_of(setup_.contestants, &Contestant::remote) &&
         button({.icon = icon::undo,
                 .label = fmt::format("Retry round {}", found_.round),
                 .tip = "Play on from this turn",
                 .tone = ended ? Tone::primary : Tone::normal,
                 .width = fill,
                 .height = height});
}

}  // namespace petri::ui
