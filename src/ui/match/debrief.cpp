#include "ui/match/debrief.h"

#include <fmt/format.h>

#include <utility>

#include "engines/chooser.h"
#include "game/bots/players.h"
#include "game/learn/ladder.h"
#include "ui/kit/popups.h"

namespace petri::ui {

Debrief::Debrief(const MatchSession& session, Host& host)
    : session_(session),
      host_(host),
      reopened_(session.match().result().has_value()),
      reviewing_(host.waker()) {}

void Debrief::update() {
  if (!session_.match().result()) return;
  if (!std::exchange(ended_, true)) {
    const Record record = session_.record();
    if (!reopened_) {
      rating_news_ = rate_match(record, host_.settings());
      if (note_ladder_win(record, host_.settings()))
        toast("You have climbed a rung of the ladder.", Notice::success);
    }
    start_review(record);
  }
  try {
    const MatchSetup& setup = session_.setup();
    for (auto& [seat, found] : reviewing_.take().value_or(Findings())) {
      if (found) {
        reviews_.push_back(std::make_unique<ReviewPage>(std::move(*found), setup));
      } else {
        notes_.push_back(
            fmt::format("The computer found no better move for {}.", setup.contestant(seat).name));
      }
    }
  } catch (const std::exception& error) {
    notes_.push_back(fmt::format("Petri cannot review this match: {}.", error.what()));
  }
}

void Debrief::start_review(const Record& record) {
  const Seat winner = record.result->winner.value_or(Seat::second);
  std::vector people{other(winner), winner};
  std::erase_if(people, [&](Seat seat) { return !record.setup.contestant(seat).human(); });
  if (people.empty() || session_.match().standings().empty()) return;
  if (!can_review(record)) {
    notes_.emplace_back("This match is too large to search for a better move.");
    return;
  }
  reviewing_.start([record, people](const Task& task) {
    const std::unique_ptr<Engine> engine = make_steady_engine(record.setup.settings.universe, {.threads = 1});
    const auto make_adviser = [](const std::string& name) { return make_player(name); };
    Findings findings;
    for (const Seat seat : people)
      findings.emplace_back(seat, find_better_move(record, seat, *engine, make_adviser, task));
    return findings;
  });
}

void Debrief::draw_offers() {
  constexpr float height = 38;
  if (reviewing_.busy())
    button({.icon = icon::clock,
            .label = "Looking for a better move…",
            .enabled = false,
            .width = fill,
            .height = height});
  const bool two_people = std::ranges::all_of(session_.setup().contestants, &Contestant::human);
  for (const auto& review : reviews_) {
    const BetterMove& found = review->found();
    ImGui::PushID(number_of(found.seat));
    const std::string words = two_people ? "A better move for " + session_.setup().contestant(found.seat).name
                                         : fmt::format("See a better move in round {}", found.round);
    if (button({.icon = icon::hint, .label = words, .selected = true, .width = fill, .height = height}))
      review->open();
    ImGui::PopID();
  }
  for (const std::string& note : notes_) paragraph(note, Font::body, theme().muted);
}

ReviewPage* Debrief::open_review() const {
  const auto open = std::ranges::find_if(reviews_, &ReviewPage::is_open);
  return open == reviews_.end() ? nullptr : open->get();
}

}  // namespace petri::ui
