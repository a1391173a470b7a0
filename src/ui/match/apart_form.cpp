#include "ui/match/apart_form.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "game/match/narration.h"
#include "game/remote/move_text.h"
#include "game/remote/secrets.h"
#include "system/browser.h"
#include "ui/kit/popups.h"

namespace petri::ui {
namespace {

constexpr float apart_indent = 110;
constexpr const char* relay_setting = "match.relay";

}  // namespace

std::optional<std::string> ApartForm::draw_relay(bool valid, Settings& settings) {
  if (!relay_) {
    relay_ = settings.text(relay_setting);
    if constexpr (in_browser) relay_ = settings.text(relay_setting, ask_page("site").get());
  }
  section("By link");
  form_row("Relay", apart_indent);
  text_field("Relay", *relay_, {.hint = "https://petri.example", .select_all = true});
  tooltip("Where petri serve is running. The relay sees only ciphertext");
  if (!button({.icon = icon::link,
               .label = "Make a link",
               .tone = Tone::primary,
               .enabled = valid && !folded(*relay_).empty(),
               .width = fill}))
    return std::nullopt;
  std::string url = to_string(parse_site_url(*relay_));
  settings.set_text(relay_setting, url);
  return url;
}

std::optional<std::string> ApartForm::draw_listening(bool valid) {
  section("Directly");
  form_row("Listen on", apart_indent);
  text_field("Listen on", address_, {.select_all = true});
  tooltip("0.0.0.0 is every address of this machine. Your friend must be able to reach that port");
  const bool hosting = button({.icon = icon::users,
                               .label = "Host a match",
                               .enabled = valid && !folded(address_).empty(),
                               .width = fill});
  return hosting ? std::optional(address_) : std::nullopt;
}

SetupChoice ApartForm::draw_hosting(const ParsedSetup& reading, std::string& own_name, Settings& settings) {
  text("Invite a friend", Font::bold);
  paragraph(
      "Each move is sealed before either is shown, so nobody can peek. The match has the settings chosen "
      "under Set up.",
      Font::body, theme().muted);
  const bool valid = reading.problems.empty();
  const int clock = reading.setup.clock_seconds;
  const std::string aim = valid ? tell_aim(reading.setup.settings) : "Those settings have a mistake.";
  paragraph(clock == 0 ? aim : fmt::format("{} A turn lasts {}.", aim, counted(clock, "second")), Font::small,
            valid ? theme().muted : theme().bad);
  form_row("Your name", apart_indent);
  text_field("Your name", own_name, {.hint = "Player 1"});
  form_row("Friend's name", apart_indent);
  text_field("Friend's name", friend_name_, {.hint = "Player 2"});
  std::optional<std::string> address;
  reporting_errors([&] { address = draw_relay(valid, settings); });
  if (auto listening = in_browser ? std::nullopt : draw_listening(valid)) address = std::move(listening);
  section("If you cannot connect");
  const bool by_file = button({.icon = icon::file,
                               .label = "Start a match by file",
                               .tip = "You send each other one short text or file a round",
                               .enabled = valid,
                               .width = fill});
  if (!address && !by_file) return {};
  MatchSetup setup = reading.setup;
  setup.contestants = {
      {{folded(own_name).empty() ? "Player 1" : own_name},
       {folded(friend_name_).empty() ? "Player 2" : friend_name_, std::string(remote_player)}}};
  SetupChoice choice;
  reporting_errors([&] {
    choice = remote::Exchange::host(remote::exchange_folder(),
                                    address ? remote::Route{*address, remote::new_code()} : remote::Route{},
                                    setup);
  });
  return choice;
}

SetupChoice ApartForm::draw_joining() {
  text("Join a friend", Font::bold);
  paragraph("Paste the invitation here.", Font::body, theme().muted);
  bool submitted = false;
  text_field("Invitation to join", invitation_,
             {.hint = in_browser ? "A link" : "A link, or ADDRESS:PORT CODE",
              .width = room() - 88,
              .submitted = &submitted,
              .select_all = true});
  beside();
  const std::optional<remote::Route> route = remote::route_in(invitation_);
  const bool is_move = remote::has_move_text(invitation_);
  const bool valid = route || is_move;
  const bool joining = button({.label = "Join", .tone = Tone::primary, .enabled = valid, .width = fill}) ||
                       (submitted && valid);
  section("By file");
  const bool pasting = button({.icon = icon::paste,
                               .label = "Paste move",
                               .tip = "For a move file, press Open in the top bar",
                               .keys = "Ctrl+V",
                               .width = fill});
  SetupChoice choice = draw_unfinished();
  if (pasting) choice = MoveToPaste{};
  if (!joining) return choice;
  reporting_errors([&] {
    choice = is_move ? remote::read_moves(std::exchange(invitation_, {}), remote::exchange_folder())
                     : remote::Exchange::guest(remote::exchange_folder(), *route, std::string(human_player));
  });
  return choice;
}

SetupChoice ApartForm::draw_unfinished() {
  if (!unfinished_) unfinished_ = remote::unfinished_exchanges(remote::exchange_folder());
  SetupChoice choice;
  if (!unfinished_->empty()) section("Unfinished");
  for (const auto& exchange : *unfinished_) {
    const Record record = *exchange->record();
    // A match that a computer player began is resumed from the command line, not here.
    if (std::ranges::none_of(record.setup.contestants, &Contestant::human)) continue;
    ImGui::PushID(exchange.get());
    if (button({.icon = icon::history, .label = "Resume"})) choice = exchange;
    beside();
    label(fmt::format("{} and {}, {}{}", record.setup.contestants[0].name, record.setup.contestants[1].name,
                      record.result ? "over" : fmt::format("round {}", record.rounds.size()),
                      exchange->by_file() ? ", by file" : ""),
          Font::body, 0, room() - control_height - item_gap);
    beside();
    if (icon_button(icon::trash, "Discard this match")) {
      discarded_ = exchange;
      asking_to_discard_ = true;
    }
    ImGui::PopID();
  }
  if (Dialog dialog{"Discard this match?", asking_to_discard_}) {
    paragraph("Neither of you will be able to carry on with it.");
    if (dialog.confirmed_danger("Keep", "Discard")) {
      discarded_->discard();
      refresh();
    }
  }
  return choice;
}

}  // namespace petri::ui
