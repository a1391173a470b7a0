#include "ui/match/match_session.h"

#include <fmt/format.h>

#include <utility>

#include "game/narration.h"
#include "game/unfinished.h"
#include "life/text.h"

namespace petri::ui {

MatchSession::MatchSession(MatchStory story, MatchServices services, std::filesystem::path unfinished_file)
    : story_(std::move(story)),
      services_(std::move(services)),
      unfinished_file_(std::move(unfinished_file)),
      computers_(story_.match, setup(), services_),
      keeping_(services_.wake),
      runner_(setup().settings.universe, services_) {
  if (round() > 1 && !result()) {
    say(fmt::format("The match resumes: {}.", tell_lead(*story_.match.rounds()[round() - 2].score, setup())));
  } else if (!result()) {
    say(fmt::format("Each player has {} for the whole match. The most live cells at the end wins.",
                    counted(setup().settings.pieces, "piece")));
  }
  open_round();
  record_changed_ = false;
}

void MatchSession::close() {
  if (std::exchange(closing_, true)) return;
  runner_.dismiss();
  computers_.dismiss();
  if (turn_ && turn_->pieces() != kept_pieces_) record_changed_ = true;
  write_record_file();
  keeping_.finish();
}

bool MatchSession::closed() {
  return computers_.gone() && runner_.gone();
}

void MatchSession::update() {
  if (turn_) turn_->update();
  follow_life();
  if (computers_.submit_to(story_.match)) move_on();
  computers_.ask(story_.match);
  keep_record();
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
  return turn_ && turn_->seat() == seat ? turn_->draft().pieces_left()
                                        : story_.match.pieces()[index_of(seat)];
}

std::string MatchSession::prompt() const {
  switch (stage_) {
    case Stage::hand_over:
      return fmt::format("{}, look away. {}, press Start turn.", name(other(*person())), name(*person()));
    case Stage::turn:
      if (turn_->draft().pieces_left() == 0) return "All your pieces are down. Press Finish turn.";
      if (turn_->draft().pieces_placed() > 0) return "Place more, or press Finish turn and keep the rest.";
      return round() == 1 ? "Click cells in your half, or drag in a pattern."
                          : "Place pieces on any dead cells, or none.";
    case Stage::thinking:
      return name(awaits(Seat::first) ? Seat::first : Seat::second) + " is thinking.";
    case Stage::reveal:
      return fmt::format("Press Go to run {}.",
                         counted(setup().settings.generations_per_round, "generation"));
    case Stage::running:
      if (!shown_) return "Starting the engine.";
      return playing_ ? "Life is running." : "Paused. Resume, step or skip to the end.";
    case Stage::over:
      break;
  }
  return "Drag along the chart to replay the match.";
}

Record MatchSession::record() const {
  Record record = record_of(story_.match, setup());
  record.draft = turn_ ? turn_->draft().move() : story_.draft;
  return record;
}

void MatchSession::start_turn() {
  if (stage_ == Stage::hand_over) begin_turn();
}

void MatchSession::begin_turn() {
  turn_ = std::make_unique<HumanTurn>(story_.match.view(*person()), std::exchange(story_.draft, {}),
                                      setup().seed, services_);
  kept_pieces_ = turn_->pieces();
  stage_ = Stage::turn;
}

void MatchSession::finish_turn() {
  if (!turn_) return;
  story_.match.submit(turn_->seat(), turn_->draft().move());
  if (person()) say(name(turn_->seat()) + " has made a hidden move.");
  turn_.reset();
  move_on();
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
  } else if (!turn_) {
    begin_turn();
  }
  services_.wake();
}

void MatchSession::open_reveal() {
  const Reveal& reveal = story_.match.reveal();
  placed_ = std::make_shared<Cells>(reveal.placed);
  cancelled_ = std::make_shared<Cells>(cells_of_move(reveal.cancelled, Seat::first));
  score_ = story_.match.cells().census();
  story_.playback.add_round(reveal.placed, story_.match.cells());
  say(tell_reveal(story_.match, setup()));
  stage_ = Stage::reveal;
}

void MatchSession::open_replay() {
  turn_.reset();
  story_.draft.clear();
  computers_.dismiss();

  board_ = std::make_shared<Cells>(story_.match.cells());
  placed_ = cancelled_ = nullptr;
  score_ = result()->score;
  shown_.reset();
  playing_ = false;
  stepped_to_ = last_generation();
  story_.populations.forget_after(stepped_to_);
  story_.populations.note(stepped_to_, score_);
  say(fmt::format("{}. {}", tell_winner(*result(), setup()), tell_ending(*result(), setup())));
  runner_.follow(story_.playback, stepped_to_);
  stage_ = Stage::over;
}

void MatchSession::begin_run() {
  if (stage_ != Stage::reveal) return;
  stage_ = Stage::running;
  stepped_to_ = story_.match.generation();
  runner_.follow(CheckedRun(story_.match), stepped_to_);
}

void MatchSession::play() {
  begin_run();
  if (stage_ != Stage::running && stage_ != Stage::over) return;
  playing_ = true;
  skipping_ = false;
  if (stage_ == Stage::over && generation() == last_generation()) {
    // follow_life() sets off once the start is on screen.
    stepped_to_ = 0;
    rewinding_ = true;
    return runner_.go_to(0, 0);
  }
  runner_.go_to(last_generation(), setup().step_milliseconds / 1000.0);
}

void MatchSession::pause() {
  if (!playing_) return;
  playing_ = rewinding_ = false;
  stepped_to_ = generation();
  runner_.halt();
}

void MatchSession::head_for(Generation goal) {
  playing_ = rewinding_ = false;
  stepped_to_ = std::min(goal, last_generation());
  runner_.go_to(stepped_to_, 0);
}

void MatchSession::step() {
  begin_run();
  if (stage_ == Stage::running || stage_ == Stage::over) head_for(std::max(stepped_to_, generation()) + 1);
}

void MatchSession::skip() {
  begin_run();
  if (stage_ != Stage::running) return;
  head_for(last_generation());
  playing_ = skipping_ = true;
}

void MatchSession::seek(Generation generation) {
  if (stage_ == Stage::over) head_for(generation);
}

void MatchSession::set_step_milliseconds(int milliseconds) {
  story_.setup.step_milliseconds = milliseconds;
  if (playing_ && !rewinding_) play();
}

void MatchSession::follow_life() {
  RunReport report = runner_.take_report();
  for (std::string& warning : report.warnings) say(std::move(warning), true);
  if (stage_ == Stage::over) {
    // The final board stays on screen while the engine first makes its way there.
    const bool catching_up = !shown_ && stepped_to_ == last_generation();
    if (report.shown && (!catching_up || report.shown->generation == stepped_to_)) shown_ = report.shown;
    if (rewinding_ && generation() == 0) {
      rewinding_ = false;
      if (last_generation() > 0) play();
    }
    if (report.failed || (!rewinding_ && generation() == last_generation())) pause();
  }
  if (stage_ != Stage::running) return;

  for (const auto& [generation, census] : report.samples) story_.populations.note(generation, census);
  if (report.shown) shown_ = report.shown;
  if (report.outcome) return finish_round(std::move(*report.outcome));
  if (report.failed) {
    shown_.reset();
    playing_ = false;
    stage_ = Stage::reveal;
  }
}

void MatchSession::finish_round(RoundOutcome outcome) {
  check_note_ = fmt::format("Round {} ran on the {} engine, and the reference engine confirmed {}.", round(),
                            to_string(outcome.engine), outcome.sampled ? "samples of it" : "every cell");
  say(fmt::format("After round {}: {}.", round(), tell_lead(outcome.cells.census(), setup())));
  story_.match.finish_round(std::move(outcome.cells));
  shown_.reset();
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
  if (turn_ && std::exchange(kept_pieces_, turn_->pieces()) != turn_->pieces()) record_changed_ = true;
  if (!keeping_.busy()) write_record_file();
}

void MatchSession::write_record_file() {
  if (!record_changed_ || unfinished_file_.empty()) return;
  record_changed_ = false;
  keeping_.start([file = unfinished_file_, latest = record()](const std::stop_token&) {
    keep_unfinished(file, latest);
    return true;
  });
}

void MatchSession::say(std::string text, bool warning) {
  messages_.push_back({round(), std::move(text), warning});
}

}  // namespace petri::ui
