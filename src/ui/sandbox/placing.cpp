#include "ui/sandbox/placing.h"

#include <fmt/format.h>

#include "ui/sandbox/forms.h"

namespace petri::ui {

void Placing::handle_held(const Canvas& canvas, const CanvasInput& input) {
  const Status& status = session_.status();
  HeldPattern& held = session_.toolbox.held;
  if (input.hovered) held_at_ = input.hovered;
  if (session_.settled()) wanted_age_ = held.age();
  if (held.plain()) held.set_colour(status.universe.rule.two_colours() ? status.drawing_state : live_state);
  if (auto cells = held.handle(canvas, input, status.universe.rule, [this] { draw_held_buttons(); }))
    session_.post(command::StampInStep{std::move(*cells), session_.toolbox.paste_mode, held.parity()});
}

bool Placing::under_way() {
  if (!session_.toolbox.held) held_at_.reset();
  if (session_.selection().empty()) adjusting_selection_ = false;
  return session_.toolbox.held ? held_at_.has_value() : adjusting_selection_;
}

void Placing::draw_held_buttons() {
  const std::int64_t age = session_.toolbox.held.age();
  divider();
  draw_icon(session_.action("Rewind the piece"));
  beside(0);
  const std::string age_words = age == 0 ? "0" : fmt::format("{:+}", age);
  if (button({.label = age_words,
              .tip = "Generations it has been advanced. Click to type more",
              .tone = Tone::quiet,
              .width = std::max(text_width(age_words) + 12, 44.0F)}))
    asking_generations = true;
  expose("Held age", age_words);
  beside(0);
  draw_icon(session_.action("Advance the piece"));
  divider();
  constexpr std::array modes{"Or", "Xor", "Copy", "And"};
  const sandbox::PasteMode mode = session_.toolbox.paste_mode;
  if (const Menu menu{{.label = modes.at(static_cast<int>(mode)),
                       .tip = "Paste mode",
                       .tone = Tone::quiet,
                       .selected = mode != sandbox::PasteMode::add,
                       .width = 50}})
    draw_menu_items(session_.actions_in(shown_in::paste_menu));
  beside(2);
  draw_icon(session_.action("Place at its own position"));
  beside(2);
}

void Placing::paste(std::string text) {
  session_.worker().ask(command::ReadForPasting{std::move(text)}, [this](const Pattern& pattern) {
    const std::string& name = pattern.description.name;
    session_.toolbox.held.hold(name.empty() ? "Clipboard" : name, std::get<Cells>(pattern.content));
    session_.toolbox.held.set_source(pattern.universe.rule, pattern.generation);
  });
}

void Placing::stamp_at_own_position() {
  if (!session_.toolbox.held) return;
  Cells cells = session_.toolbox.held.at_own_position(session_.rule());
  if (!session_.camera.visible().contains(cells.bounds()))
    session_.camera.fit(cells.bounds().united(session_.camera.visible()), Camera::Motion::glide);
  session_.post(
      command::StampInStep{std::move(cells), session_.toolbox.paste_mode, session_.toolbox.held.parity()});
}

void Placing::nudge(Point by) {
  // Move by two cells, because moving by one would put octagons on squares.
  if (session_.rule().checkered()) by = by + by;
  if (session_.toolbox.held) return session_.toolbox.held.nudge(by);
  adjusting_selection_ = true;
  session_.post(command::MoveSelection{by});
}

/// Under a flashing rule, a piece that had run for an odd number of generations would be out of step with the
/// board, and would become another pattern. So the number is rounded away from zero.
std::int64_t Placing::keeping_step(std::int64_t generations) const {
  return session_.rule().alternates() ? generations + generations % 2 : generations;
}

void Placing::advance_outside(std::int64_t generations) {
  session_.post(command::AdvanceOutside{keeping_step(generations)});
}

/// A held pattern is always run from its first phase, so that whatever was advanced can be rewound.
void Placing::advance(std::int64_t generations) {
  HeldPattern& held = session_.toolbox.held;
  generations = keeping_step(generations);
  if (!held) {
    adjusting_selection_ = true;
    return session_.post(command::AdvanceInside{generations});
  }
  wanted_age_ += generations;
  session_.worker().ask(command::AdvanceHeld{held.first_phase(), wanted_age_, held.parity()},
                        [&held, first = held.first_phase(), age = wanted_age_](Cells cells) {
                          if (held.first_phase() == first) held.set_phase(std::move(cells), age);
                        });
}

void Placing::draw_dialogs() {
  constexpr std::uint64_t most_generations = 1'000'000'000;
  const bool holding = static_cast<bool>(session_.toolbox.held);
  Dialog dialog{holding ? "Advance the held pattern" : "Advance a part of the board", asking_generations,
                400};
  if (!dialog) return;
  if (!holding) segmented("Part", outside_, {{.label = "The selection"}, {.label = "Everything else"}}, fill);
  const std::optional<std::int64_t> generations = signed_count_in(typed_generations_, most_generations);
  const bool invalid = !generations && !typed_generations_.empty();
  text_field(
      "Generations to advance", typed_generations_,
      {.hint = "30, or -8 to rewind", .invalid = invalid, .focus = dialog.appearing(), .select_all = true});
  hint_line("Up to a billion generations. Ships and oscillators can be rewound.", invalid);
  if (!dialog.confirmed(generations.value_or(0) < 0 ? "Rewind" : "Advance", generations.has_value())) return;
  holding || !outside_ ? advance(*generations) : advance_outside(*generations);
}

}  // namespace petri::ui
