#include "ui/sandbox/rule_panel.h"

#include <fmt/format.h>

#include "life/generations.h"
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

void RulePanel::show(const Universe& universe) {
  shown_ = universe;
  text_ = to_string(universe.rule);
  states_ = std::to_string(universe.rule.states());
  problem_.clear();
}

void RulePanel::apply(const Universe& universe) {
  show(universe);
  session_.post(command::SetUniverse{universe});
}

void RulePanel::draw() {
  const Universe& actual = session_.status().universe;
  if (session_.settled() && (shown_ != actual || (text_.empty() && !ImGui::IsAnyItemActive()))) {
    show(actual);
    family_ = actual.rule.as<Generations>() ? "Generations" : "Life-like";
  }
  draw_text();
  // A family without controls of its own is edited as text.
  Rule rule = shown_.rule;
  if (const auto* own = shown_.rule.as<LifeLike>()) rule = edited(*own);
  if (const auto* own = shown_.rule.as<Generations>()) rule = edited(*own);
  if (rule != shown_.rule) apply({rule, shown_.board});
  draw_presets();
}

Rule RulePanel::edited(LifeLike rule) {
  draw_counts(rule.squares ? "Octagons are born with" : "Born with", rule.counts.birth, true, 8);
  draw_counts(rule.squares ? "Octagons survive with" : "Survives with", rule.counts.survival, false, 8);
  if (rule.squares) {
    draw_counts("Squares are born with", rule.squares->birth, true, 4);
    draw_counts("Squares survive with", rule.squares->survival, false, 4);
  } else if (const int states = rule.colouring == Colouring::none ? edited_states(2) : 2; states > 2) {
    return Generations{rule.counts, states};
  }
  text("Colours", Font::small, theme().muted);
  colouring_choice(rule.colouring);
  return rule;
}

Rule RulePanel::edited(Generations rule) {
  draw_counts("Born with", rule.counts.birth, true, 8);
  draw_counts("Survives with", rule.counts.survival, false, 8);
  const int states = edited_states(rule.states);
  if (states == 2 && rule.states > 2) return LifeLike{rule.counts, Colouring::none, std::nullopt};
  return Generations{rule.counts, states};
}

/// A typed number waits for Enter, as the 2 of 25 would cost the board its higher states.
int RulePanel::edited_states(int states) {
  constexpr float field_width = 56;
  label("States", Font::small, theme().muted);
  tooltip("With more than two, a cell that does not survive fades through the others before it is dead");
  beside_right(field_width + 2 * (control_height + 2));
  if (button({.icon = "−", .tip = "Fewer states", .enabled = states > 2})) --states;
  beside(2);
  bool submitted = false;
  const auto typed = count_field("Number of states", states_, 2, most_states,
                                 {.width = field_width, .submitted = &submitted, .select_all = true});
  const bool typing = ImGui::IsItemActive();
  tooltip("From 2 to 256", "Enter");
  if (submitted && typed) states = static_cast<int>(*typed);
  if (submitted && !typed) toast("A rule has from 2 to 256 states.", Notice::warning);
  beside(2);
  if (button({.icon = "+", .tip = "More states", .enabled = states < most_states})) ++states;
  if (!typing) states_ = std::to_string(states);
  return states;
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
  std::vector<Button> families;
  int chosen = 0;
  for (const sandbox::RulePreset& preset : sandbox::rule_presets) {
    if (!families.empty() && families.back().label == preset.family) continue;
    if (preset.family == family_) chosen = static_cast<int>(families.size());
    families.push_back({.label = preset.family});
  }
  segmented("Family", chosen, families, fill);
  family_ = families[chosen].label;

  const std::string uncoloured = to_string(with_colouring(shown_.rule, Colouring::none));
  ImGui::PushID(chosen);
  ImGui::BeginChild("presets");
  for (const sandbox::RulePreset& preset : sandbox::rule_presets) {
    if (preset.family != family_) continue;
    const ImVec2 corner = ImGui::GetCursorPos();
    const float height = text_width(preset.summary, Font::small) > room() - 16 ? 62 : 47;
    ImGui::PushID(&preset);
    if (button({.label = " ",
                .tip = preset.rule,
                .tone = Tone::quiet,
                .selected = preset.rule == uncoloured,
                .width = room(),
                .height = height})) {
      apply({with_colouring(parse_rule(preset.rule), colouring_of(shown_.rule)), shown_.board});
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
  ImGui::PopID();
}

}  // namespace petri::ui
