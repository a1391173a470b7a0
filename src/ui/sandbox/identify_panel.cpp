#include "ui/sandbox/identify_panel.h"

#include <fmt/format.h>

#include "base/advice.h"
#include "base/text.h"
#include "life/rules/history_rule.h"
#include "ui/sandbox/forms.h"

namespace petri::ui {
namespace {

/// Fewer than `petri identify` runs, since someone is waiting at the window.
constexpr Generation most_generations = 20'000;

}  // namespace

Actions IdentifyPanel::actions() {
  return {{icon::search, "Identify", "Ctrl+I", [this] { start(false); }},
          {icon::copy, "Copy as apgcode", "Ctrl+Shift+C", [this] { start(true); }}};
}

void IdentifyPanel::start(bool copying) {
  session_.worker().ask(command::GetSelectedOrAll{}, [this, copying](Pattern cells) {
    rule_ = base_rule(cells.universe.rule);
    copying_ = copying;
    outgrown_ = false;
    identity_.reset();
    period_map_.reset();
    progress_.note(0, 0);
    shown_.reset();
    if (!copying) session_.side_panel = SidePanel::identify;
    // An apgcode is only for cells that repeat already.
    job_.start([pattern = std::move(cells), budget = session_.max_memory,
                limit = copying ? FateLimit(0) : FateLimit::by_default(most_generations)](const Task& task) {
      EngineChooser chooser({.options = {.max_memory = budget / 2}, .graphics = Graphics::none});
      const auto engine = chooser.load({}, without_colours(pattern, chooser.options().max_memory), task);
      Answer answer{identify(*engine, limit, task)};
      const Identity& identity = answer.identity;
      if (identity.fate.period > 1 && !identity.cell_periods.empty())
        answer.period_map.emplace(identity.cell_periods, identity.fate.period);
      return answer;
    });
  });
}

void IdentifyPanel::update() {
  // Only a new start brings the panel back, so nobody would see the answer.
  if (!copying_ && session_.side_panel != SidePanel::identify) job_.cancel();
  reporting_errors([this] {
    try {
      std::optional<Answer> answer = job_.take();
      if (!answer) return;
      identity_ = std::move(answer->identity);
      period_map_ = std::move(answer->period_map);
      if (copying_) copy_apgcode();
    } catch (const OverBudget&) {
      if (copying_) throw;
      outgrown_ = true;
    }
  });
}

void IdentifyPanel::copy_apgcode() const {
  if (identity_->apgcode.empty()) {
    return toast(LocalRule::of(rule_) ? "Only a still life, an oscillator or a spaceship has an apgcode."
                                      : "Apgcodes are for two-state and Generations rules of range 1.",
                 Notice::warning);
  }
  copy(identity_->apgcode);
}

void IdentifyPanel::copy(const std::string& words) const {
  session_.host.set_clipboard(words);
  toast(fmt::format("Copied {}.", in_quotes(words)), Notice::success);
}

void IdentifyPanel::draw() {
  label("Identify", Font::bold);
  beside_right(2 * control_height + 2);
  if (icon_button(icon::refresh, "Identify what is selected now")) start(false);
  beside(2);
  if (icon_button(icon::close, "Close the panel")) session_.side_panel = SidePanel::none;
  if (job_.busy()) return draw_progress();
  if (job_.cancelled()) footnote("Stopped before the answer was known.");
  if (outgrown_)
    problem_line(fmt::format("These cells outgrow half of the memory budget. Select fewer, or {}.",
                             advice_for_memory));
  if (!identity_) return;
  // Rows are set close, so that the map or the objects are in view below them.
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {item_gap, 3});
  for (const auto& [caption, words] : facts_of(*identity_, rule_)) draw_fact(caption, words);
  ImGui::PopStyleVar();

  const bool has_objects = !identity_->objects.empty() && !identity_->is_one_object();
  if (has_objects && period_map_) {
    space();
    segmented("Details", shows_map_, {{.label = "Objects"}, {.label = "Cell periods"}}, fill);
  } else if (has_objects || period_map_) {
    section(has_objects ? "Objects" : "Cell periods");
  }
  if (period_map_ && (shows_map_ || !has_objects)) {
    period_map_->draw();
  } else if (has_objects) {
    draw_objects(*identity_);
  }
}

void IdentifyPanel::draw_progress() {
  progress_.note(job_.progress(), job_.seconds());
  progress_.draw();
  if (button({.label = "Stop", .tip = "Stop identifying", .enabled = !job_.cancelled(), .width = fill}))
    job_.cancel();
  redraw_in(0.1);
}

void IdentifyPanel::draw_fact(const std::string& caption, const std::string& words) const {
  constexpr float row_height = 20;
  constexpr float indent = 84;
  if (caption == "Fate") {
    footnote(words);
    expose("Identified Fate", words);
    return space(2);
  }
  // A code or a rule may be too long for its row, and is wanted elsewhere, so a click copies it.
  const bool copies = caption == "Apgcode" || caption.ends_with(" rule");
  const std::string name = "Identified " + caption;
  const Item item = copies ? interactive_item(name, room(), row_height, true, words)
                           : Item{passive_item(room(), row_height)};
  if (!copies) expose_box(name, words, item.box, false);
  Box row = item.box;
  if (item.hovered) fill_box(row, theme().hovered, 4);
  text_in(row.cut_left(indent), caption, Font::body, theme().muted);
  if (copies) text_in(row.cut_right(row_height), icon::copy, Font::small, theme().muted, 0.5F);
  const Font font = caption == "Name" ? Font::bold : Font::body;
  const bool is_cut_short = text_width(words, font) > row.width;
  const bool goes_below = is_cut_short && caption.ends_with(" rule");
  if (!goes_below) text_in(row, words, font, theme().text);
  if (copies) {
    tooltip(words.substr(0, 200) + "\nClick to copy");
  } else if (is_cut_short) {
    tooltip(words);
  }
  if (item.clicked) copy(words);
  if (goes_below) paragraph(words, Font::small);
}

void IdentifyPanel::draw_objects(const Identity& identity) {
  std::string hint = "Click one to go to it, and again for the next.";
  if (shown_)
    hint = fmt::format("Showing {} of {}.", with_commas(shown_->second + 1),
                       with_commas(identity.objects[shown_->first].places.size()));
  if (!identity.unidentified.empty())
    hint += fmt::format(" {} would not repeat alone.", counted(identity.unidentified.size(), "more group"));
  paragraph(hint, Font::small, theme().muted);
  rows_.list(identity.objects.size(), 0, [&](std::size_t kind) {
    const auto& [object, places] = identity.objects[kind];
    if (rows_.row(object, rule_, places.size(), shown_ && shown_->first == kind)) show_object(kind);
  });
}

/// The places are those at the fate's generation, so the board goes there.
void IdentifyPanel::show_object(std::size_t kind) {
  const std::vector<Rect>& places = identity_->objects[kind].places;
  shown_ = {kind, shown_ && shown_->first == kind ? (shown_->second + 1) % places.size() : 0};
  const Rect& place = places[shown_->second];
  session_.post(command::GoTo{identity_->fate.generation});
  session_.stop_tracking();
  session_.select({place});
  session_.camera.fit(place.grown(24), Camera::Motion::glide);
}

}  // namespace petri::ui
