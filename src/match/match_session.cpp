#include "match/match_session.h"

#include <fmt/format.h>

#include <utility>

#include "game/narration.h"
#include "game/unfinished.h"
#include "life/text.h"

namespace petri {

MatchSession::MatchSession(MatchStory story, MatchServices services, std::filesystem::path unfinished_file)
    : story_(std::move(story)),
      services_(std::move(services)),
      unfinished_file_(std::move(unfinished_file)),
      seats_{participant_for(Seat::first), participant_for(Seat::second)},
      keeping_(services_.wake()),
      life_(story_, services_.worker) {
  if (round() > 1 && !result()) {
    say(fmt::format("The match resumes: {}.", tell_lead(*story_.match.rounds()[round() - 2].score, setup())));
  } else if (!result()) {
    say(fmt::format("Each player has {} for the whole match. The most live cells at the end wins.",
                    counted(setup().settings.pieces, "piece")));
  }
  open_round();
  record_changed_ = false;
}

std::unique_ptr<Participant> MatchSession::participant_for(Seat seat) const {
  // A finished match starts no program.
  if (setup().contestant(seat).human() || result()) return std::make_unique<Person>(setup().seed, services_);
  return std::make_unique<Computer>(
      services_.make_player(setup().contestant(seat).player, scramble(setup().seed) + index_of(seat)),
      services_.wake());
}

void MatchSession::close() {
  if (std::exchange(closing_, true)) return;
  life_.worker().quit();
  if (turn() && turn()->pieces() != kept_pieces_) record_changed_ = true;
  write_record_file();
  keeping_.wait();
  for (const auto& seat : seats_) seat->leave();
}

bool MatchSession::closed() {
  return seats_[0]->gone() && seats_[1]->gone() && life_.worker().ended();
}

void MatchSession::update() {
  follow_life();
  collect_answers();
  keep_record();
}

void MatchSession::collect_answers() {
  for (const Seat seat : both_seats) {
    std::optional<Answer> answer = seats_[index_of(seat)]->take_answer();
    if (!answer || !awaits(seat)) continue;
    submit_answer(story_.match, seat, std::move(*answer));
    if (setup().contestant(seat).human() && person()) say(name(seat) + " has made a hidden move.");
    move_on();
  }
}

bool MatchSession::two_people_move() const {
  return std::ranges::all_of(both_seats, [&](Seat seat) {
    return setup().contestant(seat).human() && story_.match.pieces()[index_of(seat)] > 0;
  });
}

bool MatchSession::covered() const {
  return stage_ == Stage::hand_over && person() == Seat::second;
}

Generation MatchSession::last_generation() const {
  return result() ? story_.match.generation() : story_.match.round_end();
}

int MatchSession::pieces_left(Seat seat) const {
  return turn() && turn()->seat() == seat ? turn()->draft().pieces_left()
                                          : story_.match.pieces()[index_of(seat)];
}

std::string MatchSession::prompt() const {
  switch (stage_) {
    case Stage::hand_over:
      return fmt::format("{}, look away. {}, press Start turn.", name(other(*person())), name(*person()));
    case Stage::turn:
      if (turn()->draft().pieces_left() == 0) return "All your pieces are down. Press Finish turn.";
      if (turn()->draft().pieces_placed() > 0) return "Place more, or press Finish turn and keep the rest.";
      return round() == 1 ? "Click cells in your half, or drag in a pattern."
                          : "Place pieces on any dead cells, or none.";
    case Stage::thinking:
      return name(awaits(Seat::first) ? Seat::first : Seat::second) + " is thinking.";
    case Stage::reveal:
      return fmt::format("Press Go to run {}.",
                         counted(setup().settings.generations_per_round, "generation"));
    case Stage::running:
      if (!shown()) return "Starting the engine.";
      return playing_ ? "Life is running." : "Paused. Resume, step or skip to the end.";
    case Stage::over:
      break;
  }
  return "Drag along the chart to replay the match.";
}

Record MatchSession::record() const {
  Record record = record_of(story_.match, setup());
  record.draft = turn() ? turn()->draft().move() : story_.draft;
  return record;
}

void MatchSession::start_turn() {
  if (stage_ == Stage::hand_over) begin_turn();
}

void MatchSession::begin_turn() {
  at_screen_ = static_cast<Person*>(seats_[index_of(*person())].get());
  at_screen_->begin_turn(std::exchange(story_.draft, {}));
  kept_pieces_ = turn()->pieces();
  stage_ = Stage::turn;
}

void MatchSession::finish_turn() {
  if (!turn()) return;
  at_screen_->finish_turn();
  collect_answers();
}

void MatchSession::resign(Seat seat) {
  if (result()) return;
  story_.match.forfeit(seat, "resigned");
  move_on();
}

void MatchSession::open_round() {
  Cells start = story_.match.cells();
  start.erase(story_.match.reveal().placed);
  board_ = std::make_shared<Cells>(std::move(start));
  score_ = board_->census();
  placed_ = cancelled_ = nullptr;
  for (const Seat seat : both_seats) {
    if (story_.match.phase() == Match::Phase::placing && story_.match.pieces()[index_of(seat)] == 0) {
      messages_.back().text += fmt::format(" {} has no pieces left and is skipped.", name(seat));
    }
    if (awaits(seat)) seats_[index_of(seat)]->ask(story_.match.view(seat));
  }
  move_on();
}

void MatchSession::move_on() {
  record_changed_ = true;
  if (result()) return open_replay();
  if (story_.match.phase() == Match::Phase::running) return open_reveal();
  if (!person()) {
    stage_ = Stage::thinking;
  } else if (two_people_move()) {
    stage_ = Stage::hand_over;
  } else if (!turn()) {
    begin_turn();
  }
  services_.wake()();
}

void MatchSession::open_reveal() {
  const Reveal& reveal = story_.match.reveal();
  placed_ = std::make_shared<Cells>(reveal.placed);
  cancelled_ = std::make_shared<Cells>(cells_of_move(reveal.cancelled, Seat::first));
  score_ = story_.match.cells().census();
  story_.add_placement(reveal.placed, story_.match.generation());
  life_.catch_up();
  say(tell_reveal(story_.match, setup()));
  stage_ = Stage::reveal;
}

void MatchSession::open_replay() {
  for (const auto& seat : seats_) seat->leave();
  story_.draft.clear();
  board_ = std::make_shared<Cells>(story_.match.cells());
  placed_ = cancelled_ = nullptr;
  score_ = result()->score;
  playing_ = false;
  say(fmt::format("{}. {}", tell_winner(*result(), setup()), tell_ending(*result(), setup())));
  life_.catch_up();
  stage_ = Stage::over;
}

const sandbox::Status* MatchSession::shown() const {
  return stage_ == Stage::running || stage_ == Stage::over ? life_.status() : nullptr;
}

bool MatchSession::begin_run() {
  if (stage_ == Stage::reveal) stage_ = Stage::running;
  return stage_ == Stage::running || stage_ == Stage::over;
}

void MatchSession::set_off(int step_milliseconds, bool waits_first) {
  const double steps_per_second = step_milliseconds == 0 ? 0 : 1000.0 / step_milliseconds;
  life_.post(sandbox::command::SetPace{{.steps_per_second = steps_per_second, .waits_first = waits_first}});
  life_.post(sandbox::command::Start{});
  playing_ = true;
  skipping_ = step_milliseconds == 0;
}

void MatchSession::play() {
  if (!begin_run()) return;
  const bool again = stage_ == Stage::over && generation() == last_generation();
  if (again) life_.post(sandbox::command::GoTo{0});
  set_off(setup().step_milliseconds, again);
}

void MatchSession::pause() {
  if (std::exchange(playing_, false)) life_.post(sandbox::command::Pause{});
}

void MatchSession::step() {
  if (!begin_run()) return;
  playing_ = false;
  life_.post(sandbox::command::Step{});
}

void MatchSession::skip() {
  if (begin_run() && stage_ == Stage::running) set_off(0);
}

void MatchSession::seek(Generation generation) {
  if (stage_ != Stage::over) return;
  playing_ = false;
  life_.post(sandbox::command::GoTo{std::min(generation, last_generation())});
}

void MatchSession::set_step_milliseconds(int milliseconds) {
  story_.setup.step_milliseconds = milliseconds;
  if (playing_) set_off(milliseconds);
}

void MatchSession::follow_life() {
  std::vector<std::string> warnings;
  life_.update(warnings);
  for (std::string& warning : warnings) say(std::move(warning), true);
  if (std::optional<RoundOutcome> outcome = life_.take_outcome()) return finish_round(std::move(*outcome));
  if (life_.at_rest()) playing_ = false;
}

void MatchSession::finish_round(RoundOutcome outcome) {
  check_note_ = std::move(outcome.check_note);
  say(fmt::format("After round {}: {}.", round(), tell_lead(outcome.cells.census(), setup())));
  story_.match.finish_round(std::move(outcome.cells));
  playing_ = false;
  open_round();
}

void MatchSession::keep_record() {
  try {
    keeping_.take();
  } catch (const std::exception& error) {
    if (!std::exchange(warned_of_record_, true)) {
      say(fmt::format("This match would not survive a crash: {}.", error.what()), true);
    }
  }
  if (turn() && std::exchange(kept_pieces_, turn()->pieces()) != turn()->pieces()) record_changed_ = true;
  if (!keeping_.busy()) write_record_file();
}

void MatchSession::write_record_file() {
  if (!record_changed_ || unfinished_file_.empty()) return;
  record_changed_ = false;
  keeping_.start(
      [file = unfinished_file_, latest = record()](const Task&) { keep_unfinished(file, latest); });
}

void MatchSession::say(std::string text, bool warning) {
  messages_.push_back({round(), std::move(text), warning});
}

}  // namespace petri
