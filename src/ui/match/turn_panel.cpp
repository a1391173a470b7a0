#include "ui/match/turn_panel.h"

#include <fmt/format.h>

#include "base/text.h"
#include "ui/kit/widgets.h"

namespace petri::ui {
namespace {

void forecast_row(std::string_view caption, const std::string& value, std::optional<std::int64_t> gain) {
  Box row = passive_item(room(), 22);
  const std::string gain_words = !gain ? "" : (*gain > 0 ? "+" : "") + signed_with_commas(*gain);
  expose_box(caption, value.empty() || !gain ? value + gain_words : value + " " + gain_words, row, false);
  text_in(row.cut_right(std::max(text_width(gain_words, Font::heading) + 8, 52.0F)), gain_words,
          Font::heading,
          gain > 0   ? theme().good
          : gain < 0 ? theme().bad
                     : theme().muted,
          1);
  text_in(row.cut_right(text_width(value, Font::bold) + 2), value, Font::bold, theme().text, 1);
  text_in(row, caption, Font::body, theme().muted);
}

std::string_view direction_words(Point way) {
  constexpr std::array<std::string_view, 9> words{"flies NW", "flies N",  "flies NE", "flies W", "",
                                                  "flies E",  "flies SW", "flies S",  "flies SE"};
  const auto third = [](Coord along) { return along < 0 ? 0 : along == 0 ? 1 : 2; };
  return words.at(3 * third(way.y) + third(way.x));
}

}  // namespace

void draw_forecast(HumanTurn& turn) {
  const PlayerView& view = turn.draft().view();
  const Seat seat = turn.seat();
  const auto versus = [&](const Score& score) {
    return fmt::format("{} : {}", with_commas(score[index_of(seat)]),
                       with_commas(score[index_of(other(seat))]));
  };
  const bool limited = turn.limits_forecasts();
  const bool known = turn.forecast_points() || !limited;
  const auto [passing, placed, considering] = turn.forecast_points().value_or(ForecastPoints{});
  section(view.settings.banked ? "This round's points, if your rival passes"
                               : "After this round, if your rival passes");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {item_gap, 1});
  forecast_row("If you pass", known ? versus(passing) : "?", std::nullopt);
  forecast_row("Your move", known ? versus(placed) : "?",
               known ? std::optional(lead_of(seat, placed) - lead_of(seat, passing)) : std::nullopt);
  if (limited) {
    forecast_row("Forecasts left this turn", std::to_string(turn.forecasts_left()), std::nullopt);
  } else {
    forecast_row(
        "Under the cursor", "",
        considering ? std::optional(lead_of(seat, *considering) - lead_of(seat, placed)) : std::nullopt);
  }
  ImGui::PopStyleVar();
  if (!known) {
    return label(turn.forecasts_left() > 0 ? "Place pieces, then press Forecast." : "Now it is up to you.",
                 Font::small, theme().muted, fill);
  }
  const int rounds =
      view.settings.round_limit == 0 ? 3 : std::min(view.settings.round_limit - view.round + 1, 3);
  double ahead = turn.generations_ahead();
  if (slider("Generations ahead", ahead, 0, (limited ? 1 : rounds) * view.settings.generations_per_round,
             room() - 76))
    turn.look_ahead(static_cast<int>(std::lround(ahead)));
  tooltip("How many generations ahead the dots look");
  beside();
  label(fmt::format("Dots at +{}", turn.generations_ahead()), Font::small, theme().muted, fill);
}

SuggestionTiles::SuggestionTiles(const MatchSettings& settings) : suggestions_(suggest_patterns(settings)) {
  for (const Suggestion& suggestion : suggestions_) thumbnails_.emplace_back(*suggestion.pattern);
}

void SuggestionTiles::draw(HeldPattern& held, const HumanTurn& turn) {
  const std::size_t columns = room() > 330 ? 3 : 2;
  const float width = std::floor((room() + 4) / static_cast<float>(columns) - 4);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {4, 2});
  for (std::size_t index = 0; index < suggestions_.size(); ++index) {
    if (index % columns != 0) beside(4);
    draw_tile(index, width, held, turn);
  }
  ImGui::PopStyleVar();
}

void SuggestionTiles::draw_tile(std::size_t index, float width, HeldPattern& held, const HumanTurn& turn) {
  const auto& [name, pattern, use, yield, direction] = suggestions_[index];
  const Item item = interactive_item(name, width, Thumbnail::height + 4, true, std::to_string(pattern->cost));
  held.pick_up_from(item, name, pattern->cells);
  const bool attacks = use == Suggestion::Use::attack;
  tooltip(fmt::format("{}: {}, and {} after a round alone.{}", name, counted(pattern->cost, "piece"),
                      counted(yield, "cell"),
                      attacks ? fmt::format(" It {}; R turns it.", direction_words(direction)) : ""));

  highlight_row(item, held && held.name() == name);
  const float opacity = std::cmp_greater(pattern->cost, turn.draft().pieces_left()) ? 0.4F : 1;
  Box box = item.box.inset(2);
  const Box frame = box.cut_left(Thumbnail::width);
  fill_box(frame, packed(theme().palette.board));
  thumbnails_[index].draw(frame.min(), index_of(turn.seat()), opacity);
  box.cut_left(5);
  text_in(box.cut_top(16), std::array{"Grow", "Attack", "Block"}.at(static_cast<int>(use)), Font::bold,
          faded(theme().text, opacity));
  text_in(box.cut_top(13), fmt::format("{} → {}", pattern->cost, yield), Font::small,
          faded(theme().muted, opacity));
  text_in(box, direction_words(direction), Font::small, faded(theme().muted, opacity));
}

}  // namespace petri::ui
