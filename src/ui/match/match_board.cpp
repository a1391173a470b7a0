#include "ui/match/match_board.h"

#include <fmt/format.h>

#include "game/match/narration.h"
#include "ui/kit/widgets.h"
#include "ui/match/match_layout.h"

namespace petri::ui {
namespace {

constexpr double growing_seconds = 0.45;
constexpr double cancelling_seconds = 1.1;

float progress_of(double seconds, double length) {
  if (reduced_motion() || seconds >= length) return 1;
  redraw_in();
  return static_cast<float>(seconds / length);
}

}  // namespace

void draw_stripes(ImDrawList& list, const Box& box, ImU32 colour) {
  constexpr int spacing = 28;
  list.PushClipRect(box.min(), box.max(), true);
  for (int along = 0; along < static_cast<int>(box.width + box.height); along += spacing) {
    const float x = box.x + static_cast<float>(along);
    list.AddLine({x, box.y}, {x - box.height, box.bottom()}, faded(colour, 0.1F), 2);
  }
  list.PopClipRect();
}

void MatchBoard::reset() {
  fitted_ = stroking_ = false;
  held_.release();
}

CanvasInput MatchBoard::steer(const Universe& universe, const Box& box, const Rect& focus) {
  obstacle_message_.clear();
  CanvasInput input = canvas_.input(box, camera_, {.tiling = universe.rule.tiling()});
  if (std::exchange(focus_, focus) != focus || !fitted_ || input.fit) {
    camera_.fit(focus, fitted_ ? Camera::Motion::glide : Camera::Motion::jump, MatchLayout::board_margin,
                Camera::closest_scale);
    fitted_ = true;
  }
  return input;
}

void MatchBoard::draw(const PlayerView& view, const std::shared_ptr<const Cells>& cells,
                      Generation generation, HumanTurn* turn, const Box& box, bool forecast,
                      const std::shared_ptr<const Cells>& solution, const Rect& focus) {
  const CanvasInput input = steer(view.settings.universe, box, focus);
  Scene scene{.universe = view.settings.universe, .cells = cells, .generation = generation};
  if (turn) {
    play_turn(*turn, input, forecast, scene);
    scene.overlays.push_back({.cells = solution, .mark = Mark::ring, .colour = theme().palette.young});
  }
  canvas_.draw(scene);
  if (turn && view.round == 1)
    draw_stripes(canvas_.decorations(), canvas_.box_of(view.zone_of(Seat::second)), theme().player(1));
}

void MatchBoard::draw_hill(const MatchSettings& settings, bool captioned) {
  if (settings.hill_bonus == 0) return;
  canvas_.mark(settings.hill(), faded(theme().good, 0.7F), faded(theme().good, 0.06F));
  if (!captioned) return;
  const Box hill = canvas_.box_of(settings.hill());
  const UseFont use(Font::small);
  const std::string caption = fmt::format("Hill ×{}", settings.hill_bonus + 1);
  const float width = text_width(caption, Font::small);
  const ImVec2 corner{std::round(hill.centre().x - width / 2), hill.y - 8};
  ImDrawList& list = canvas_.decorations();
  list.AddRectFilled({corner.x - 4, corner.y}, {corner.x + width + 4, corner.y + 15},
                     faded(theme().panel, 0.9F), 4);
  list.AddText(corner, theme().good, caption.c_str());
}

void MatchBoard::draw(MatchSession& session, const Box& box, bool forecast, double stage_seconds) {
  const Universe& universe = session.setup().settings.universe;
  // A phone's cells are small, so in round 1 a wide board shows only the half that the player may use.
  const bool halved = narrow() && session.turn() && session.match().round() == 1 &&
                      universe.board.width > universe.board.height;
  const CanvasInput input =
      steer(universe, box,
            halved ? session.turn()->draft().view().zone_of(session.turn()->seat()) : universe.board.area());
  MatchPlayback& playback = session.playback();
  sandbox::Worker& worker = playback.runner().worker();
  worker.request_pictures({.view = camera_.view(), .focus = camera_.view().area(), .with_judge = false});

  Scene scene{.universe = universe, .generation = playback.generation(), .running = playback.playing()};
  if (!playback.skipping()) scene.seconds_per_generation = session.setup().step_milliseconds / 1000.0;
  if (playback.pictured()) scene.picture = worker.pictures().board.latest();
  if (!scene.picture) scene.cells = playback.board();
  if (playback.placed() && (!scene.picture || session.match().result())) {
    const double age = session.stage() == Stage::reveal ? stage_seconds : cancelling_seconds;
    scene.overlays = {
        {.cells = playback.placed(), .mark = Mark::piece, .progress = progress_of(age, growing_seconds)},
        {.cells = playback.cancelled(),
         .mark = Mark::cancelled,
         .progress = progress_of(age, cancelling_seconds)}};
  }
  HumanTurn* turn = session.turn();
  if (turn) play_turn(*turn, input, forecast, scene);
  canvas_.draw(scene);
  if (turn && session.match().round() == 1) cover_other_half(session, turn->draft().view());
  // After the first turn, the caption would hide the cells that matter most.
  draw_hill(session.setup().settings,
            session.match().round() == 1 && session.match().phase() == Match::Phase::placing);
}

void MatchBoard::play_turn(HumanTurn& turn, const CanvasInput& input, bool forecast, Scene& scene) {
  const Draft& draft = turn.draft();
  const Rule& rule = scene.universe.rule;
  std::optional<Overlay> cursor;
  Cells considered;
  if (held_) {
    stroking_ = false;
    held_.set_colour(colour_of(turn.seat()));
    if (const std::optional<Cells> dropped = held_.handle(canvas_, input, rule)) {
      const int before = draft.pieces_left();
      turn.stamp(*dropped, dropped->bounds().middle());
      // A pattern that cannot be paid for again would only be in the way of placing single cells.
      if (draft.pieces_left() < before && std::cmp_less(draft.pieces_left(), dropped->population()))
        held_.release();
    }
    if (held_ && input.hovered) {
      Placement placement = draft.plan(held_.cells(), *input.hovered);
      cursor = held_.ghost(*input.hovered, rule, placement.legal());
      obstacle_message_ = tell_obstacle(placement.obstacle, placement.cost, draft.pieces_left());
      if (placement.legal()) considered = std::move(placement.cells);
    }
  } else {
    for (const StrokeEvent& event : input.stroke) {
      if (event.kind == StrokeEvent::Kind::press) turn.click(event.cell);
      if (event.kind == StrokeEvent::Kind::drag && stroking_) turn.paint(event.previous, event.cell);
      if (event.kind != StrokeEvent::Kind::drag) stroking_ = event.kind == StrokeEvent::Kind::press;
    }
    if (input.hovered && draft.pieces_left() > 0 &&
        obstacle_at(draft.view(), *input.hovered) == Obstacle::none) {
      cursor = {one_cell_, *input.hovered, Mark::ghost, theme().palette.players[index_of(turn.seat())], 0.6F};
      if (!draft.has_piece(*input.hovered)) considered.set(*input.hovered, colour_of(turn.seat()));
    }
  }

  if (forecast) {
    turn.want_forecast(considered);
  } else {
    turn.drop_forecast();
  }
  scene.overlays.push_back({.cells = turn.pieces(), .mark = Mark::piece});
  if (turn.forecast()) scene.overlays.push_back({.cells = turn.forecast(), .mark = Mark::forecast});
  if (turn.hint())
    scene.overlays.push_back({.cells = turn.hint(), .mark = Mark::ring, .colour = theme().palette.young});
  if (cursor) scene.overlays.push_back(*cursor);
}

void MatchBoard::cover_other_half(const MatchSession& session, const PlayerView& view) {
  const Seat hidden = other(view.seat);
  const Box half = canvas_.box_of(view.zone_of(hidden));
  const float middle = half.x + half.width * (view.settings.hill_bonus == 0 ? 0.5F
                                              : hidden == Seat::second      ? 0.62F
                                                                            : 0.38F);
  const ImU32 colour = theme().player(index_of(hidden));
  ImDrawList& list = canvas_.decorations();
  canvas_.mark(view.zone_of(hidden), 0, faded(theme().panel, 0.62F));
  list.PushClipRect(half.min(), half.max(), true);
  if (!camera_.hexagonal()) draw_stripes(list, half, colour);
  const auto caption = [&](const std::string& words, Font which, ImU32 ink, float below) {
    const ImVec2 corner{std::round(middle - text_width(words, which) / 2),
                        std::round(half.centre().y + below)};
    const UseFont use(which);
    list.AddText(corner, ink, words.c_str());
  };
  if (narrow()) return list.PopClipRect();  // The half is too small for the caption, or out of view.
  caption(icon::eye_off, Font::title, faded(colour, 0.8F), -54);
  caption(session.setup().contestant(hidden).name + "'s half", Font::heading, theme().text, -8);
  caption("Open to you from round 2", Font::body, theme().muted, 18);
  list.PopClipRect();
}

}  // namespace petri::ui
