#include "ui/match/setup_page.h"

#include <fmt/format.h>

#include "system/browser.h"
#include "ui/kit/popups.h"
#include "ui/match/challenges.h"
#include "ui/match/how_to_play.h"
#include "ui/match/match_layout.h"

namespace petri::ui {
namespace {

constexpr float page_width = 920;
constexpr float page_height = 588;
constexpr float form_indent = 84;
constexpr std::string_view computers_note = "Easy to Expert are the computer";
constexpr std::array seat_settings{"match.player1", "match.player2"};

/// A Panel with the raised, rounded look of a card.
struct RaisedPanel : Panel {
  RaisedPanel(const char* id, const Box& box, float padding = 16) : Panel(id, box, no_side, padding) {
    ImGui::GetWindowDrawList()->PushClipRect(box.min(), box.max());
    fill_box(box, theme().raised, 10);
    outline_box(box, theme().line, 10);
    ImGui::GetWindowDrawList()->PopClipRect();
  }
};

}  // namespace

SetupPage::SetupPage(Settings& settings, std::filesystem::path unfinished_folder)
    : settings_(settings), resume_row_(std::move(unfinished_folder)) {
  if (settings_.text("match.pieces").empty()) {
    // The first match that anyone is offered.
    form_.apply(preset_named("duel"));
    form_.seats[1].choice = easy_choice;
    return;
  }
  form_.banked = settings_.flag("match.banked", false) ? 1 : 0;
  form_.hints = settings_.flag("match.allow_hints", true);
  form_.forecasts = settings_.flag("match.allow_forecasts", true);
  for (const auto& [key, value] : remembered_fields()) *value = settings_.text(key, *value);
  form_.edges = settings_.flag("match.plane", false) ? 1 : 0;
  for (const Seat seat : both_seats) {
    const auto choice =
        std::ranges::find(seat_choices, settings_.text(seat_settings[index_of(seat)]), &SeatChoice::player);
    if (choice != seat_choices.end())
      form_.seats[index_of(seat)].choice = static_cast<int>(choice - seat_choices.begin());
  }
}

std::vector<std::pair<const char*, std::string*>> SetupPage::remembered_fields() {
  return {{"match.name1", &form_.seats[0].name},
          {"match.name2", &form_.seats[1].name},
          {"match.command1", &form_.seats[0].command},
          {"match.command2", &form_.seats[1].command},
          {"match.size", &form_.size},
          {"match.cell_pixels", &form_.cell_pixels},
          {"match.rule", &form_.rule},
          {"match.pieces", &form_.pieces},
          {"match.generations", &form_.generations},
          {"match.rounds", &form_.rounds},
          {"match.forecast_limit", &form_.forecast_limit},
          {"match.income", &form_.income},
          {"match.hill_bonus", &form_.hill_bonus},
          {"match.clock", &form_.clock},
          {"match.step_milliseconds", &form_.step_time}};
}

void SetupPage::remember() {
  for (const auto& [key, value] : remembered_fields()) settings_.set_text(key, *value);
  settings_.set_flag("match.banked", form_.banked == 1);
  settings_.set_flag("match.allow_hints", form_.hints);
  settings_.set_flag("match.allow_forecasts", form_.forecasts);
  settings_.set_flag("match.plane", form_.edges == 1);
  for (const Seat seat : both_seats) {
    settings_.set_text(seat_settings[index_of(seat)],
                       seat_choices[form_.seats[index_of(seat)].choice].player);
  }
}

void SetupPage::refresh() {
  resume_row_.refresh();
  apart_.refresh();
  history_.refresh();
}

SetupChoice SetupPage::draw(const Box& area) {
  const Box room_for_board = MatchLayout(area).board.inset(MatchLayout::board_margin);
  const auto read = [&] { return read_form(form_, room_for_board.width, room_for_board.height); };

  Box page{std::floor(area.centre().x - page_width / 2),
           area.y + std::floor((area.height - page_height) * 0.4F), page_width, page_height};
  if (narrow()) page = {area.x + item_gap, area.y, area.width - 2 * item_gap, area.height};
  page.cut_top(narrow() ? 0 : 12);
  {
    const Panel title("setup title", page.cut_top(narrow() ? bar_height : 52), no_side, 0);
    if (!narrow()) {
      label("A game of Life for two", Font::title);
      beside_right(452);
    }
    if (segmented("Page", tab_,
                  {{.label = "Set up", .tip = "Choose the players and the settings"},
                   {.label = "Learn", .tip = "The tutorial and the puzzles"},
                   {.label = "Ladder"},
                   {.label = "Apart", .tip = "Play a friend over the network, or by file"},
                   {.label = "History"}},
                  narrow() ? fill : 452))
      refresh();
  }
  if (tab_ == play_tab) return draw_play(page, read);
  page.cut_bottom(16);
  if (tab_ == apart_tab) return draw_apart(page, read());
  const RaisedPanel panel("setup list", page, narrow() ? panel_padding : 20);
  return tab_ == learn_tab    ? draw_puzzle_list(settings_)
         : tab_ == ladder_tab ? draw_ladder(settings_)
                              : history_.draw();
}

SetupChoice SetupPage::draw_apart(Box page, const ParsedSetup& reading) {
  const Box left = narrow() ? page.cut_top(std::floor(page.height * 0.6F))
                            : page.cut_left(std::floor((page.width - 16) / 2));
  narrow() ? page.cut_top(item_gap) : page.cut_left(16);
  SetupChoice hosted;
  {
    const RaisedPanel panel("setup hosting", left);
    hosted = apart_.draw_hosting(reading, form_.seats[0].name, settings_);
  }
  const RaisedPanel panel("setup joining", page);
  const SetupChoice joined = apart_.draw_joining();
  return std::holds_alternative<std::monostate>(hosted) ? joined : hosted;
}

SetupChoice SetupPage::draw_play(Box page, const std::function<ParsedSetup()>& read) {
  ParsedSetup reading = read();
  Box footer = page.cut_bottom(narrow() ? 108 : 76);
  if (narrow()) {
    const RaisedPanel panel("setup form", page, panel_padding);
    draw_players(reading);
    draw_presets();
    space(16);
    draw_settings(reading);
  } else {
    draw_how_to_play(page.cut_top(84));
    {
      const RaisedPanel panel("setup players", page.cut_left(std::floor((page.width - 16) / 2)));
      draw_players(reading);
      draw_presets();
    }
    page.cut_left(16);
    const RaisedPanel panel("setup settings", page);
    draw_settings(reading);
  }
  reading = read();

  SetupChoice choice;
  footer.cut_top(narrow() ? 4 : 16);
  {
    const Box box = narrow() ? footer.cut_top(50) : footer.cut_left(std::floor((footer.width - 16) / 2));
    const Panel panel("setup resume", box, no_side, 0);
    if (auto file = resume_row_.draw()) choice = RecordToOpen{std::move(*file), true};
  }
  footer.cut_left(narrow() ? 0 : 16);
  const Box play_box = footer.cut_right(168);
  footer.cut_right(item_gap);
  if (const Panel panel("setup problem", footer, no_side, 0); !reading.problems.empty()) {
    std::string problem = reading.problems.front().message + ".";
    problem[0] = static_cast<char>(std::toupper(problem[0]));
    paragraph(problem, Font::small, theme().bad);
    expose("problem", problem);
  }
  const Panel panel("setup play", play_box, no_side, 0);
  if (button({.icon = icon::play,
              .label = "Play",
              .keys = "Enter",
              .tone = Tone::primary,
              .enabled = reading.problems.empty(),
              .width = fill,
              .height = 44})) {
    remember();
    choice = reading.setup;
  }
  return choice;
}

void SetupPage::field(std::string_view name, std::string& value, const ParsedSetup& reading,
                      std::string_view hint, float width) {
  if (text_field(
          name, value,
          {.hint = hint, .width = width, .invalid = reading.has_problem_in(value), .select_all = true})) {
    redraw_in();
  }
}

void SetupPage::draw_players(const ParsedSetup& reading) {
  text("Players", Font::bold);
  beside_right(text_width(computers_note, Font::small));
  text(computers_note, Font::small, theme().muted);
  std::vector<Button> kinds;
  kinds.reserve(seat_choices.size());
  for (const SeatChoice& choice : seat_choices) kinds.push_back({.label = choice.label, .tip = choice.tip});
  if (in_browser) kinds.erase(kinds.begin() + program_choice);

  for (const Seat seat : both_seats) {
    SetupForm::SeatFields& fields = form_.seats[index_of(seat)];
    const bool program = fields.choice == program_choice;
    player_swatch(index_of(seat));
    beside(10);
    ImGui::BeginGroup();
    field(fmt::format("Name {}", number_of(seat)), fields.name, reading, form_.default_name(seat),
          program ? 130 : fill);
    if (program) {
      beside();
      field(fmt::format("Command {}", number_of(seat)), fields.command, reading,
            "Command, such as python3 bot.py");
    }
    segmented(fmt::format("Seat {}", number_of(seat)), fields.choice, kinds, fill);
    expose(fmt::format("Seat {}", number_of(seat)), seat_choices[fields.choice].label);
    ImGui::EndGroup();
    space(12);
  }
}

void SetupPage::draw_presets() {
  constexpr int in_a_row = 3;
  text("Kind of match", Font::bold);
  const std::vector<MatchPreset> presets = match_presets();
  std::vector<Button> options;
  int choice = -1;
  for (const MatchPreset& preset : presets) {
    if (form_.matches(preset.settings)) choice = static_cast<int>(options.size());
    options.push_back({.label = preset.name, .width = std::floor(room() / in_a_row)});
  }
  for (int first = 0; first < std::ssize(options); first += in_a_row) {
    int in_row = choice - first;
    if (segmented(fmt::format("Presets from {}", first), in_row, std::span(options).subspan(first, in_a_row),
                  fill))
      form_.apply(presets[first + in_row].settings);
  }
  paragraph(choice < 0 ? "Your own settings." : presets[choice].summary, Font::body, theme().muted);
}

void SetupPage::draw_settings(const ParsedSetup& reading) {
  text("Settings", Font::bold);
  const auto part = [&](std::string_view name, std::string& value, std::string_view remark, float width = 62,
                        std::string_view if_blank = {}) {
    field(name, value, reading, if_blank, width);
    beside(6);
    label(remark, Font::small, theme().muted, std::max(text_width(remark, Font::small), 68.0F));
  };
  // In a narrow window, a row's second setting goes under its first.
  const auto next_part = [] {
    if (narrow()) return form_row("", form_indent);
    beside();
  };
  form_row("Pieces", form_indent);
  part("Pieces per player", form_.pieces, "at the start");
  next_part();
  part("Income", form_.income, "more a round");
  form_row("Rounds", form_indent);
  part("Round limit", form_.rounds, "0: no limit");
  next_part();
  part("Generations per round", form_.generations, "generations each");
  form_row("Points", form_indent);
  segmented("Points", form_.banked,
            {{.label = "At the end", .tip = "Only the last round's cells count"},
             {.label = "Banked", .tip = "Every round's cells count"}});
  next_part();
  part("Hill bonus", form_.hill_bonus, "hill bonus", 44);
  form_row("Help", form_indent);
  checkbox("Hints", form_.hints);
  beside(16);
  checkbox("Forecasts", form_.forecasts);
  next_part();
  ImGui::BeginDisabled(!form_.forecasts);
  part("Forecasts per turn", form_.forecast_limit, "a turn", 48, "Any");
  ImGui::EndDisabled();
  form_row("Time", form_indent);
  part("Clock", form_.clock, "seconds a turn", 48, "Any");
  tooltip("The clock. When it runs out, the turn is played as it stands");
  next_part();
  part("Time per generation", form_.step_time, "ms a generation");
  tooltip("0 skips to the end of each round");

  const Board& board = reading.setup.settings.universe.board;
  form_row("Board", form_indent);
  field("Board size", form_.size, reading, fmt::format("Fit the window: {}x{}", board.width, board.height),
        176);
  next_part();
  ImGui::BeginDisabled(!form_.fits_window());
  part("Cell size", form_.cell_pixels, "pixels a cell", 44);
  ImGui::EndDisabled();
  form_row("Edges", form_indent);
  segmented("Edges", form_.edges,
            {{.label = "Torus", .tip = "What leaves by one edge comes back by the opposite one"},
             {.label = "Plane", .tip = "Everything beyond the edges is dead"}},
            fill);

  form_row("Rule", form_indent);
  field("Rule", form_.rule, reading, {}, room() - control_height - 4);
  beside(4);
  if (const Menu menu{{.icon = icon::down, .tip = "Two-colour rules"}}) {
    for (const auto& [rule, tip] :
         {std::pair{"LifeMajority", "Cells are taken over by the majority of their neighbours"},
          {"Immigration", "Cells keep their colour for life"},
          {"B36/S23Majority", "HighLife, with takeovers"},
          {"OctagonMajority", "Octagons and small squares, with takeovers"}}) {
      if (menu_item({.label = rule, .tip = tip, .selected = form_.rule == rule})) form_.rule = rule;
    }
  }
}

}  // namespace petri::ui
