#include "ui/sandbox/board_tools.h"

#include "sandbox/shapes.h"
#include "ui/kit/theme.h"

namespace petri::ui {

using Kind = StrokeEvent::Kind;

void BoardTools::handle(const Canvas& canvas, const CanvasInput& input) {
  if (session_.held) return handle_held(canvas, input);
  for (const StrokeEvent& event : input.stroke) {
    if (event.kind == Kind::press) {
      ++gesture_;
      drag_ = Drag::none;
      from_ = event.cell;
      travelled_ = false;
      preview_.reset();
    }
    travelled_ |= event.cell != from_;
    if (session_.tool == Tool::line) {
      draw_line(event, input.shift);
    } else if (session_.tool == Tool::select) {
      select(event);
    } else if (session_.tool != Tool::pan) {
      draw(event);
    }
    if (event.kind == Kind::release) drag_ = Drag::none;
  }
}

void BoardTools::handle_held(const Canvas& canvas, const CanvasInput& input) {
  const Status& status = session_.status();
  HeldPattern& held = session_.held;
  drag_ = Drag::none;
  if (held.plain()) held.set_colour(status.universe.rule.two_colours() ? status.drawing_state : live_state);
  if (auto cells = held.handle(canvas, input, status.universe.rule)) {
    session_.post(command::Stamp{std::move(*cells)});
  }
}

void BoardTools::draw(const StrokeEvent& event) {
  const bool press = event.kind == Kind::press;
  if (!press && event.cell == event.previous) return;
  const sandbox::Stroke stroke{press ? event.cell : event.previous, event.cell, session_.brush,
                               session_.tool == Tool::erase ? sandbox::Ink::erase : sandbox::Ink::toggle,
                               gesture_};
  session_.post(command::Draw{stroke});
}

void BoardTools::draw_line(const StrokeEvent& event, bool straight) {
  constexpr double largest_preview = 1 << 17;
  drag_ = Drag::line;
  to_ = straight ? sandbox::straightened(from_, event.cell) : event.cell;
  const Rect span = Rect::between(from_, to_);
  const bool quick =
      static_cast<double>(std::max(span.width, span.height)) * session_.brush < largest_preview;
  preview_ = quick ? std::make_shared<const Cells>(
                         sandbox::brushed_line(from_, to_, session_.brush, session_.status().drawing_state))
                   : nullptr;
  if (event.kind != Kind::release) return;
  session_.post(command::Draw{{from_, to_, session_.brush, sandbox::Ink::paint}});
}

void BoardTools::select(const StrokeEvent& event) {
  to_ = event.cell;
  if (event.kind == Kind::press) {
    drag_ = session_.selection().contains(from_) ? Drag::move : Drag::select;
    if (drag_ == Drag::move) lift_selection();
  }
  if (event.kind != Kind::release) return;
  if (drag_ == Drag::select) {
    // A click beside a selection only drops it.
    session_.select(travelled_ || session_.selection().empty() ? Rect::between(from_, to_) : Rect{});
  } else if (drag_ == Drag::move && to_ != from_) {
    session_.post(command::MoveSelection{move_offset()});
  }
}

/// A selection too large to follow the cursor moves as an outline.
void BoardTools::lift_selection() {
  session_.worker().ask(
      "Moving",
      [](Sandbox& box, const Task&) {
        constexpr double largest_ghost = 2 << 20;
        const bool small =
            sandbox::bytes_within(box.timeline().engine(), box.editor().selection()) <= largest_ghost;
        return small ? std::make_shared<const Cells>(box.editor().selected()) : nullptr;
      },
      [this, gesture = gesture_](std::shared_ptr<const Cells> cells) {
        if (gesture == gesture_) preview_ = std::move(cells);
      });
}

Point BoardTools::move_offset() const {
  return legal_offset(to_ - from_, session_.status().universe.rule);
}

std::vector<Overlay> BoardTools::overlays(const std::optional<Point>& hovered) const {
  const Status& status = session_.status();
  const HeldPattern& held = session_.held;
  if (held && hovered) {
    const Rect box = held.cells().bounds().moved(held.offset_at(*hovered, status.universe.rule));
    const bool affordable = !status.piece_limit || held.cost() <= status.pieces_left[session_.player()];
    return {held.ghost(*hovered, status.universe.rule,
                       affordable && sandbox::lands_whole(box, status.universe.board))};
  }
  if (!preview_ || drag_ == Drag::none) return {};
  return {{.cells = preview_, .offset = drag_ == Drag::move ? move_offset() : Point{}}};
}

void BoardTools::decorate(Canvas& canvas, const std::optional<Point>& hovered) const {
  const ImU32 accent = theme().accent;
  const Rect selected = drag_ == Drag::select
                            ? Rect::between(from_, to_).intersected(session_.status().universe.board.area())
                        : drag_ == Drag::move ? session_.selection().moved(move_offset())
                                              : session_.selection();
  if (!selected.empty()) canvas.mark(selected, accent, faded(accent, 0.12F));
  if (!hovered || session_.held) return;

  if (session_.tool == Tool::select) {
    if (drag_ != Drag::select && selected.contains(*hovered)) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  } else if (session_.tool != Tool::pan && session_.status().universe.board.area().contains(*hovered)) {
    const Box tip = canvas.box_of(Rect::centred(session_.brush, session_.brush).moved(*hovered));
    const bool round =
        session_.brush > 3 || session_.status().universe.rule.octagonal() || session_.camera.hexagonal();
    const ImU32 colour = faded(session_.tool == Tool::erase ? theme().bad : session_.drawing_colour(), 0.7F);
    if (tip.width >= 4) canvas.decorations().AddRect(tip.min(), tip.max(), colour, round ? tip.width / 2 : 2);
  }
}

}  // namespace petri::ui
