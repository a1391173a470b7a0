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
    for (BetterMove& found : reviewing_.take().value_or(Findings()))
      reviews_.push_back(std::make_unique<ReviewPage>(std::move(found), session_.setup()));
  } catch (const std::exception& error) {
    people_.clear();
    note_ = fmt::format("Petri cannot review this match: {}.", error.what());
  }
}

void Debrief::start_review(const Record& record) {
  const Seat winner = record.result->winner.value_or(Seat::second);
  std::vector people{other(winner), winner};
  std::erase_if(people, [&](Seat seat) { return !record.setup.contestant(seat).human(); });
  if (people.empty() || session_.match().standings().empty()) return;
  if (!can_review(record)) {
    note_ = "This match is too large to search for a better move.";
    return;
  }
  people_ = people;
  reviewing_.start([record, people](const Task& task) {
    const std::unique_ptr<Engine> engine = make_steady_engine(record.setup.settings.universe, {.threads = 1});
    const auto make_adviser = [](const std::string& name) { return make_player(name); };
    Findings findings;
    for (const Seat seat : people) {
      if (std::optional<BetterMove> found = find_better_move(record, seat, *engine, make_adviser, task))
        findings.push_back(std::move(*found));
    }
    return findings;
  });
}

/// Each person has one button from the start, whatever the review finds. The review ends at any moment, and
/// must not move the buttons below from under the pointer.
void Debrief::draw_offers() {
  const bool two_people = people_.size() == 2;
  for (const Seat seat : people_) {
    const auto review =
        std::ranges::find_if(reviews_, [&](const auto& each) { return each->found().seat == seat; });
    const bool found = review != reviews_.end();
    const std::string& name = session_.setup().contestant(seat).name;
    std::string words = "Looking for a better move…";
    if (found) {
      words = two_people ? "A better move for " + name
                         : fmt::format("See a better move in round {}", (*review)->found().round);
    } else if (!reviewing_.busy()) {
      words = two_people ? "None better found for " + name : "No better move found";
    }
    ImGui::PushID(number_of(seat));
    if (button({.icon = reviewing_.busy() ? icon::clock : icon::hint,
                .label = words,
                .selected = found,
                .enabled = found,
                .width = fill,
                .height = 38}))
      (*review)->open();
    ImGui::PopID();
  }
  if (!note_.empty()) paragraph(note_, Font::body, theme().muted);
}

ReviewPage* Debrief::open_review() const {
  const auto open = std::ranges::find_if(reviews_, &ReviewPage::is_open);
  return open == reviews_.end() ? nullptr : open->get();
}

}  // namespace petri::ui
