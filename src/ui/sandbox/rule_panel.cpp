#include "ui/sandbox/rule_panel.h"

#include <fmt/format.h>

#include "sandbox/rule_presets.h"
#include "ui/sandbox/forms.h"

namespace petri::ui {
namespace {

/// A tick box for each number of neighbours.
void draw_counts(const char* title, std::uint16_t& counts, bool birth, int most) {
  ImGui::PushID(title);
  text(title, Font::small, theme().muted);
  const float side = std::floor((room() - 8 * 2) / 9);
  for (int count = 0; count <= most; ++count) {
    if (count > 0) beside(2);
    const bool possible = !birth || count > 0;
    const std::string digit = std::to_string(count);
    const bool ticked = (counts >> count & 1) != 0;
    if (button({.label = digit,
                .tip = possible ? "" : "Birth without neighbours (B0) is not supported",
                .tone = ticked ? Tone::primary : Tone::normal,
                .enabled = possible,
                .width = side,
                .height = side})) {
      counts ^= 1 << count;
    }
    expose(fmt::format("{} {}", title, count), ticked ? "on" : "off");
  }
  ImGui::PopID();
}

}  // namespace

void RulePanel::apply(const Universe& universe) {
  shown_ = universe;
  text_ = to_string(universe.rule);
  problem_.clear();
  session_.post(
      "Changing the rule", [universe](Sandbox& box, const Task& task) { box.set_universe(universe, task); },
      true);
}

void RulePanel::draw() {
  const Universe& actual = session_.status().universe;
  if (session_.settled() && (shown_ != actual || (text_.empty() && !ImGui::IsAnyItemActive()))) {
    shown_ = actual;
    text_ = to_string(actual.rule);
    problem_.clear();
  }
  draw_text();

  if (!shown_.rule.as<LifeLike>()) return draw_presets();
  LifeLike rule = *shown_.rule.as<LifeLike>();
  draw_counts(rule.squares ? "Octagons are born with" : "Born with", rule.counts.birth, true, 8);
  draw_counts(rule.squares ? "Octagons survive with" : "Survives with", rule.counts.survival, false, 8);
  if (rule.squares) {
    draw_counts("Squares are born with", rule.squares->birth, true, 4);
    draw_counts("Squares survive with", rule.squares->survival, false, 4);
  }
  text("Colours", Font::small, theme().muted);
  colouring_choice(rule.colouring);
  if (rule != shown_.rule) apply({rule, shown_.board});
  draw_presets();
}

void RulePanel::draw_text() {
  section("Rule");
  bool submitted = false;
  if (text_field("Rule text", text_,
                 {.hint = "B3/S23", .invalid = !problem_.empty(), .submitted = &submitted}))
    problem_.clear();
  tooltip("A suffix such as :T100,80 changes the board too", "Enter");
  if (submitted) {
    try {
      apply(parse_universe(text_, shown_.board));
    } catch (const InputError& error) {
      problem_ = error.what();
    }
  }
  if (!problem_.empty()) problem_line(problem_);
}

void RulePanel::draw_presets() {
  space(2);
  section("Presets");
  ImGui::BeginChild("presets");
  for (const sandbox::RulePreset& preset : sandbox::rule_presets) {
    const Rule rule = with_colouring(parse_rule(preset.rule), colouring_of(shown_.rule));
    const ImVec2 corner = ImGui::GetCursorPos();
    const float height = text_width(preset.summary, Font::small) > room() - 16 ? 62 : 47;
    ImGui::PushID(&preset);
    if (button({.label = " ",
                .tip = preset.rule,
                .tone = Tone::quiet,
                .selected = rule == shown_.rule,
                .width = room(),
                .height = height})) {
      apply({rule, shown_.board});
    }
    ImGui::PopID();
    expose(preset.name);
    ImGui::SetCursorPos({corner.x + 8, corner.y + 6});
    text(preset.name, Font::bold);
    ImGui::SetCursorPos({corner.x + 8, corner.y + 25});
    paragraph(preset.summary, Font::small, theme().muted);
    ImGui::SetCursorPos({corner.x, corner.y + height + 2});
  }
  space(0);
  ImGui::EndChild();
}

}  // namespace petri::ui
