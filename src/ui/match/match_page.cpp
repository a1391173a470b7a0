#include "ui/match/match_page.h"

#include <fmt/format.h>

#include <ranges>

#include "ui/kit/popups.h"
#include "ui/match/apart_panels.h"
#include "ui/match/scoreboard.h"

namespace petri::ui {
namespace {

constexpr double double_click_seconds = 0.35;
constexpr double watched_reveal_seconds = 2;
constexpr float action_height = 38;
constexpr float main_action_width = 132;
constexpr const char* forecast_setting = "match.forecast";
constexpr const char* auto_go_setting = "match.auto_go";

/// Draws buttons in a row at the right of `bar`, or in a narrow window along its bottom, and takes that part
/// off it. Returns the label, or else the tip, of the one that was pressed.
std::string_view action_row(Box& bar, std::vector<Button> row) {
  const float gap = narrow() ? 4 : item_gap;
  float width = 2 * panel_padding - gap;
  for (Button& spec : row) {
    spec.height = action_height;
    if (narrow() && !spec.icon.empty() && &spec != &row.back() && row.size() > 2) spec.bare = true;
    width += button_width(spec) + gap;
  }
  const Box box = narrow() ? bar.cut_bottom(MatchLayout::button_row_height) : bar.cut_right(width);
  if (narrow()) row.back().width = button_width(row.back()) + box.width - width;
  const Panel panel("match actions", box, narrow() ? no_side : top_side, narrow() ? 0 : panel_padding);
  ImGui::SetCursorPos({panel_padding, std::floor((box.height - action_height) / 2)});
  std::string_view chosen;
  for (const Button& spec : row) {
    if (&spec != row.data()) beside(gap);
    if (button(spec)) chosen = spec.label.empty() ? spec.tip : spec.label;
  }
  return chosen;
}

Button edit_action(std::string_view icon, std::string_view tip, std::string_view keys, bool enabled) {
  return {.icon = icon, .tip = tip, .keys = keys, .tone = Tone::quiet, .enabled = enabled};
}

Button main_action(std::string_view icon, std::string_view label, bool enabled) {
  return {.icon = icon,
          .label = label,
          .keys = "Enter",
          .tone = Tone::primary,
          .enabled = enabled,
          .width = main_action_width};
}

}  // namespace

MatchPage::MatchPage(MatchStart start, MatchServices services, std::filesystem::path unfinished_file,
                     LibraryPanel& library, Host& host)
    : library_(library),
      host_(host),
      settings_(host.settings()),
      session_(std::move(start), std::move(services), std::move(unfinished_file)),
      suggestions_(session_.setup().settings) {}

void MatchPage::track_stage() {
  const std::pair moment{session_.stage(), session_.match().round()};
  if (moment == moment_) return;
  if (!moment_ || moment_->first == Stage::turn || session_.match().result()) {
    board_.reset();
    browsing_ = false;
    if (std::ranges::all_of(session_.setup().contestants, &Contestant::human)) library_.reset_browsing();
  }
  if (session_.match().result()) round_to_retry_ = turning_point(session_.match());
  moment_ = moment;
  stage_began_ = now();
  redraw_in();
}

bool MatchPage::past_double_click() const {
  const double left = stage_began_ + double_click_seconds - now();
  if (left > 0) redraw_in(left);
  return left <= 0;
}

bool MatchPage::forecasting() const {
  const MatchSetup& setup = session_.setup();
  return setup.forecasts && (setup.settings.forecast_limit != 0 || settings_.flag(forecast_setting, true));
}

MatchRequest MatchPage::draw(const Box& area) {
  if (ReviewPage* review = debrief_.open_review())
    return review->draw(area) ? MatchRequest::retry_reviewed : MatchRequest::nothing;
  track_stage();
  const Stage stage = session_.stage();
  const Board& board = session_.setup().settings.universe.board;
  const bool side_comes_first = stage == Stage::over || browsing_;
  MatchLayout layout(
      area, stage == Stage::over,
      side_comes_first ? 0 : static_cast<float>(board.height) / static_cast<float>(board.width));
  HumanTurn* turn = session_.turn();

  MatchRequest choice = MatchRequest::nothing;
  if (const Panel side(turn ? "match library" : "match side", layout.side, right_side); turn) {
    draw_turn_panel(*turn);
  } else if (stage == Stage::over) {
    choice = draw_result(session_, debrief_, round_to_retry_);
  } else {
    draw_match_so_far(session_);
  }
  if (!session_.covered()) {
    board_.draw(session_, layout.board, forecasting(), now() - stage_began_);
  }
  draw_scoreboard(session_, layout.scoreboard);
  expose_box(
      "stage",
      std::array{"hand-over", "turn", "thinking", "reveal", "running", "over"}[static_cast<int>(stage)], area,
      false);

  // These come last, since their buttons change the stage.
  if (stage == Stage::over) {
    draw_replay(session_, layout.bar);
    return choice;
  }
  if (stage == Stage::hand_over) draw_hand_over(layout.board);
  if (turn) draw_turn_buttons(*turn, layout.bar);
  invitation_.draw(session_, host_, layout.board);
  if (stage == Stage::thinking && session_.exchange() && !session_.link()) {
    const std::string_view chosen = action_row(
        layout.bar, {edit_action(icon::folder_open, "Open the reply…", "", true),
                     edit_action(icon::save, "Save move file…", "", true),
                     {.icon = narrow() ? "" : icon::paste, .label = "Paste move", .keys = "Ctrl+V"},
                     {.icon = icon::copy, .label = "Copy move", .keys = "Ctrl+C", .tone = Tone::primary}});
    if (chosen == "Open the reply…") choice = MatchRequest::open;
    if (chosen == "Save move file…") choice = MatchRequest::save_moves;
    if (chosen == "Paste move") choice = MatchRequest::paste_move;
    if (chosen == "Copy move") choice = MatchRequest::copy_move;
  }
  if (stage == Stage::reveal || stage == Stage::running) draw_life_buttons(layout.bar);
  draw_message_board(layout.bar);
  draw_claim(session_, layout.board);
  track_stage();
  return choice;
}

void MatchPage::draw_turn_panel(HumanTurn& turn) {
  // A narrow window's panel is short, so there the patterns come first, and the panel scrolls to the
  // forecast, unless the player has just spent a forecast to see it.
  const bool forecast_first = !narrow() || (turn.limits_forecasts() && turn.forecast());
  if (forecasting() && forecast_first) draw_forecast(turn);
  segmented("Patterns", browsing_, {{.label = "Suggested"}, {.label = "Whole library"}}, fill);
  if (browsing_) {
    library_.draw(board_.held(), {.rule = session_.setup().settings.universe.rule,
                                  .player = static_cast<int>(index_of(turn.seat())),
                                  .pieces = turn.draft().pieces_left()});
    return;
  }
  suggestions_.draw(board_.held(), turn);
  if (narrow()) {
    if (forecasting() && !forecast_first) draw_forecast(turn);
    return draw_messages(session_);
  }
  ImGui::BeginChild("log");
  draw_messages(session_);
  ImGui::EndChild();
}

void MatchPage::draw_hand_over(const Box& box) {
  const Seat seat = *session_.person();
  const bool covered = session_.covered();
  const ImU32 colour = theme().player(index_of(seat));
  if (covered) {
    const Panel cover("match cover", box, no_side, 0);
    fill_box(box, packed(theme().palette.board), 0);
    draw_stripes(*ImGui::GetWindowDrawList(), box, colour);
  }
  const std::string title = session_.setup().contestant(seat).name + "'s turn";
  const std::string advice = session_.setup().contestant(other(seat)).name + ", look away: moves are secret.";
  Button start = main_action(icon::eye, "Start turn", past_double_click());
  start.height = action_height;

  bool started = false;
  if (covered || session_.match().round() == 1) {
    const Card card("hand-over", box, {0.5F, 0.45F}, 400, narrow() ? panel_padding : 28);
    centred_text(icon::eye_off, Font::title, colour);
    centred_text(title, Font::title);
    centred_text(advice, Font::body, theme().muted);
    space(16);
    centre_next(start.width);
    started = button(start);
  } else {
    // Small and low, so that both can still study how the last round ended.
    const Card card("next round", box, {0.5F, 1}, 460);
    const Box words = passive_item(room() - start.width - item_gap, action_height);
    text_in({words.x, words.y, words.width, 20}, title, Font::heading, colour);
    text_in({words.x, words.y + 22, words.width, 16}, advice, Font::body, theme().muted);
    beside();
    started = button(start);
  }
  if (started) session_.start_turn();
}

void MatchPage::draw_message_board(const Box& box) {
  const Panel panel("message board", box, top_side, panel_padding, Panel::fixed);
  const HumanTurn* turn = session_.turn();
  const Message& latest =
      *std::ranges::find(session_.messages() | std::views::reverse, false, &Message::detail);
  std::string news = latest.text;
  ImU32 colour = latest.warning ? theme().warning : theme().muted;
  if (turn && !(board_.obstacle_message().empty() && turn->remark().empty())) {
    news = board_.obstacle_message().empty() ? turn->remark() : board_.obstacle_message();
    colour = theme().warning;
  }

  const bool wraps = narrow() || text_width(news) > room();
  ImGui::SetCursorPosY(narrow() ? 6 : wraps ? 8 : 16);
  Box prompt = passive_item(room(), 22);
  const ImVec2 below{prompt.x, prompt.bottom() + (narrow() ? 0.0F : 3.0F)};
  if (session_.stage() == Stage::running && !session_.playback().pictured() &&
      !session_.playback().runner().failed()) {
    ImGui::SetCursorScreenPos({prompt.cut_left(26).x, prompt.y - 4});
    spinner();
  }
  const bool holding = turn && board_.held() && turn->draft().pieces_left() > 0;
  const bool going = session_.stage() == Stage::reveal && settings_.flag(auto_go_setting, true);
  text_in(prompt,
          holding ? (touching() ? "Drag on the board, and let go to place it."
                                : "Put the pattern on the board. Escape puts it away.")
          : going ? "Both moves are in. Life is about to run."
                  : prompt_for(session_),
          narrow() ? Font::bold : Font::heading, theme().text);
  ImGui::SetCursorScreenPos(below);
  paragraph(news, wraps ? Font::small : Font::body, colour);
  expose("news", news);
}

void MatchPage::draw_turn_buttons(HumanTurn& turn, Box& bar) {
  const Draft& draft = turn.draft();
  const bool limited = turn.limits_forecasts();
  // Where the prompt names the Forecast button, a narrow window gives up Redo to show that name.
  const bool named = narrow() && limited;
  const Button forecast{
      .icon = named ? "" : icon::eye,
      .label = "Forecast",
      .tip = limited ? "Use one of this turn's forecasts, to see how the round ends if the other player "
                       "places nothing"
                     : "Dots show the board at the end of this round, if the other player places nothing",
      .keys = "G",
      .selected = limited ? turn.forecast() != nullptr : forecasting(),
      .enabled = session_.setup().forecasts && (!limited || turn.can_use_forecast())};
  std::vector<Button> row{edit_action(icon::undo, "Undo", "Ctrl+Z", draft.can_undo()),
                          edit_action(icon::redo, "Redo", "Ctrl+Shift+Z", draft.can_redo()),
                          edit_action(icon::trash, "Clear", "Delete", draft.pieces_placed() > 0),
                          forecast,
                          {.icon = !turn.awaits_hint() ? icon::hint
                                   : narrow()          ? icon::clock
                                                       : "",
                           .label = turn.awaits_hint() ? "Thinking…"
                                    : turn.hint()      ? "Use hint"
                                                       : "Hint",
                           .tip = turn.hint() ? "Make the outlined cells your whole move"
                                              : "What would the hard computer player do? Hints are recorded",
                           .keys = "H",
                           .selected = narrow() && turn.hint(),
                           .enabled = session_.setup().hints && !turn.awaits_hint(),
                           .width = 104},
                          main_action(icon::check, "Finish turn", past_double_click())};
  if (named) row.erase(row.begin() + 1);
  const std::string_view chosen = action_row(bar, std::move(row));
  if (chosen == "Undo") turn.undo();
  if (chosen == "Redo") turn.redo();
  if (chosen == "Clear") turn.clear();
  if (chosen == "Forecast" && limited) turn.use_forecast();
  if (chosen == "Forecast" && !limited) settings_.set_flag(forecast_setting, !forecasting());
  if (chosen == "Hint") turn.ask_for_hint();
  if (chosen == "Use hint") turn.take_hint();
  if (chosen == "Finish turn") session_.finish_turn();
  if (!chosen.empty()) redraw_in();
}

void MatchPage::draw_life_buttons(Box& bar) {
  const bool revealing = session_.stage() == Stage::reveal;
  const bool auto_go = settings_.flag(auto_go_setting, true);
  std::vector<Button> row{
      {.label = "Auto", .tip = "Start each round without waiting for Go", .selected = auto_go},
      {.icon = icon::step_forward, .label = "Step", .tip = "One generation", .keys = "Space"},
      {.icon = icon::skip, .label = "Skip", .tip = "Skip to the end of the round", .keys = "End"},
      revealing                       ? main_action(icon::play, "Go", past_double_click())
      : session_.playback().playing() ? main_action(icon::pause, "Pause", past_double_click())
                                      : main_action(icon::play, "Resume", true)};
  Box lower = narrow() ? bar.cut_bottom(MatchLayout::button_row_height) : Box{};
  const Box narrow_pace = lower.cut_left(pace_menu_width + panel_padding);
  const std::string_view chosen = action_row(narrow() ? lower : bar, std::move(row));
  {
    const Box box = narrow() ? narrow_pace : bar.cut_right(pace_menu_width + panel_padding);
    const Panel panel("match pace", box, narrow() ? no_side : top_side, 0);
    ImGui::SetCursorPos({panel_padding, std::floor((box.height - control_height) / 2)});
    draw_pace_menu(session_);
  }

  if (chosen == "Auto") settings_.set_flag(auto_go_setting, !auto_go);
  if (chosen == "Pause") session_.playback().pause();
  if (chosen == "Go" || chosen == "Resume") session_.playback().play();
  if (chosen == "Step") session_.playback().step();
  if (chosen == "Skip") session_.playback().skip();
  if (!chosen.empty()) redraw_in();
  if (revealing && auto_go && chosen.empty()) {
    const double left = stage_began_ + watched_reveal_seconds - now();
    if (left <= 0) session_.playback().play();
    redraw_in(std::max(left, 0.0));
  }
}

}  // namespace petri::ui
