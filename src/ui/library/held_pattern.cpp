#include "ui/library/held_pattern.h"

#include <utility>

#include "base/text.h"
#include "ui/kit/widgets.h"

namespace petri::ui {
namespace {

struct TurnButton {
  Turn turn;
  const char* icon;
  const char* tip;
  const char* keys;
};

constexpr TurnButton turn_buttons[] = {{Turn::anticlockwise, icon::rotate_left, "Rotate anticlockwise", "<"},
                                       {Turn::clockwise, icon::rotate_right, "Rotate clockwise", ">"},
                                       {Turn::flip_x, icon::flip_x, "Flip left to right", "X"},
                                       {Turn::flip_y, icon::flip_y, "Flip top to bottom", "Y"}};

}  // namespace

void HeldPattern::hold(std::string name, const Cells& cells) {
  name_ = std::move(name);
  cells_ = first_phase_ = std::make_shared<const Cells>(cells);
  age_ = 0;
  parity_.reset();
  bounds_ = cells.bounds();
  own_middle_ = bounds_.middle();
  nudge_ = {};
  cost_ = cells.population();
  colour_.reset();
  plain_ = cells.census().highest() <= live_state;
  dragged_ = false;
}

bool HeldPattern::pick_up_from(const Item& item, std::string_view name, const Cells& cells) {
  const bool dragged = item.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  const bool drag_began = dragged && !item_dragged_;
  if (item.held) item_dragged_ = dragged;
  if (!item.clicked && !drag_began) return false;
  hold(std::string(name), cells);
  dragged_ = drag_began;
  return true;
}

void HeldPattern::set_colour(State state) {
  if (!cells_ || std::exchange(colour_, state) == state) return;
  change([state](const Cells& cells) { return cells.in_state(state); });
}

void HeldPattern::change(const std::function<Cells(const Cells&)>& changed) {
  first_phase_ = std::make_shared<const Cells>(changed(*first_phase_));
  cells_ = age_ == 0 ? first_phase_ : std::make_shared<const Cells>(changed(*cells_));
}

void HeldPattern::set_phase(Cells cells, std::int64_t age) {
  cost_ = cells.population();
  cells_ = std::make_shared<const Cells>(std::move(cells));
  age_ = age;
}

Point HeldPattern::offset_at(Point cell, const Rule& rule) const {
  return offset_to_centre(bounds_, cell + nudge_, rule);
}

Overlay HeldPattern::ghost(Point cell, const Rule& rule, bool legal) const {
  return {.cells = cells_,
          .offset = offset_at(cell, rule),
          .colour = legal ? std::nullopt : std::optional(theme().palette.alert)};
}

std::optional<Cells> HeldPattern::handle(const Canvas& canvas, const CanvasInput& input, const Rule& rule,
                                         const std::function<void()>& more_buttons) {
  if (!cells_) return std::nullopt;
  bool put_away = input.right_clicked;
  {
    const Card card("held pattern", canvas.box(), {0.5F, 0}, 0, 6);
    ImGui::SetCursorPosX(panel_padding);
    label(name_, Font::bold, 0, std::min(text_width(name_, Font::bold), narrow() ? 76.0F : 150.0F));
    beside();
    // The buttons keep still while the count changes from phase to phase.
    const std::string words = counted(cost_, "cell");
    label(words, Font::body, theme().muted, std::max(text_width(words), text_width("000 cells")));
    divider();
    for (const auto& [turn, picture, tip, keys] : turn_buttons) {
      if (icon_button(picture, tip, keys) || (turn == Turn::clockwise && pressed("R"))) {
        change([way = turn](const Cells& cells) { return turned(cells, way); });
        bounds_ = turned(bounds_, turn);
      }
      beside(2);
    }
    more_buttons();
    put_away |= icon_button(icon::close, "Put the pattern away", "Escape");
  }

  std::optional<Point> target;
  if (dragged_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    target = input.hovered;
    put_away = true;
  }
  // A finger cannot hover, so it moves the pattern into place while it is down, and stamps when it lifts.
  for (const StrokeEvent& event : input.stroke) {
    if (event.kind == (touching() ? StrokeEvent::Kind::release : StrokeEvent::Kind::press))
      target = event.cell;
  }
  const auto cells = cells_;
  if (put_away) release();
  return target ? std::optional(cells->moved(offset_at(*target, rule))) : std::nullopt;
}

}  // namespace petri::ui
