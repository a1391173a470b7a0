#include "match/match_session.h"

#include <fmt/format.h>

#include <utility>

#include "game/narration.h"
#include "game/unfinished.h"
#include "life/text.h"
#include "system/files.h"

namespace petri {

MatchSession::MatchSession(MatchStory story, MatchServices services, std::filesystem::path unfinished_file)
    : story_(std::move(story)),
      services_(std::move(services)),
      unfinished_file_(std::move(unfinished_file)),
      seats_{participant_for(Seat::first), participant_for(Seat::second)},
      keeping_(services_.wake()),
      reporting_(services_.wake()),
      life_(story_, services_.worker) {
  if (exchange() && !exchange()->route().address.empty() && !story_.link)
    story_.link = std::make_shared<remote::Link>(exchange(), services_.wake());
  retell();
  open_round();
  record_changed_ = false;
}

void MatchSession::retell() {
  messages_.push_back({1, tell_aim(setup().settings)});
  for (int number = 1; const Score& score : story_.match.standings()) {
    messages_.push_back({number, tell_reveal(story_.match.rounds()[number - 1], setup())});
    messages_.push_back({number, fmt::format("After round {}: {}.", number, tell_lead(score, setup()))});
    ++number;
  }
  if (round() > 1 && !result())
    say(fmt::format("The match resumes: {}.", tell_lead(story_.match.standing(), setup())));
}

std::unique_ptr<Participant> MatchSession::participant_for(Seat seat) const {
  if (setup().contestant(seat).remote() && exchange()) return std::make_unique<Remote>(exchange());
  if (setup().contestant(seat).remote() && !result())
    throw InputError("this match is played apart; carry on with it under Apart");
  // A finished match starts no program.
  if (setup().contestant(seat).human() || result()) return std::make_unique<Person>(setup().seed, services_);
  return std::make_unique<Computer>(
      services_.make_player(setup().contestant(seat).player, scramble(setup().seed) + index_of(seat)),
      services_.wake());
}

void MatchSession::close() {
  if (std::exchange(closing_, true)) return;
  life_.worker().quit();
  reporting_.cancel();
  story_.link.reset();
  if (turn() && turn()->pieces() != kept_pieces_) record_changed_ = true;
  write_record_file();
  keeping_.wait();
  for (const auto& seat : seats_) seat->leave();
}

bool MatchSession::closed() {
  return seats_[0]->gone() && seats_[1]->gone() && life_.worker().ended() && reporting_.wait(0);
}

void MatchSession::update() {
  follow_life();
  collect_answers();
  follow_replay();
  follow_reports();
  follow_exchange();
  keep_record();
}

void MatchSession::follow_replay() {
  if (stage_ != Stage::over) return;
  const Generation length = setup().settings.generations_per_round;
  const auto starting = static_cast<int>(generation() / length) + 1;
  const int wanted =
      generation() % length == 0 && std::cmp_less_equal(starting, story_.placements.size()) ? starting : 0;
  if (std::exchange(round_replayed_, wanted) == wanted) return;
  placed_ = cancelled_ = nullptr;
  if (wanted != 0) show_pieces_of(story_.match.rounds()[wanted - 1]);
}

void MatchSession::show_pieces_of(const Round& round) {
  const Reveal reveal = merge_moves(*round.moves[0], *round.moves[1]);
  placed_ = std::make_shared<Cells>(reveal.placed);
  cancelled_ = std::make_shared<Cells>(cells_of_move(reveal.cancelled, Seat::first));
}

void MatchSession::follow_reports() {
  constexpr double most_updates_reported = 0x1p34;
  const MatchSettings& settings = setup().settings;
  if (std::optional<RoundReport> report = reporting_.take()) {
    const Round& played = story_.match.rounds()[rounds_reported_++];
    const std::string result_line = fmt::format("After round {}:", rounds_reported_);
    auto place = std::ranges::find_if(
        messages_, [&](const Message& each) { return each.text.starts_with(result_line); });
    for (const Seat seat : both_seats)
      place =
          messages_.insert(place, {rounds_reported_, tell_part(seat, *report, played, setup()), false, true});
    reported_board_ = std::move(report->end);
  }
  if (reporting_.busy() || std::cmp_equal(rounds_reported_, story_.match.standings().size()) ||
      settings.universe.board.area().area() * settings.generations_per_round > most_updates_reported)
    return;
  reporting_.start([this, settings, played = story_.match.rounds()[rounds_reported_],
                    number = rounds_reported_ + 1](const Task& task) {
    return report_round(reported_board_, played, number, settings,
                        *make_engine(settings.universe, services_.engine_options()), task);
  });
}

void MatchSession::follow_exchange() {
  if (!exchange()) return;
  const auto warn_once = [this](const std::string& words) {
    if (!std::exchange(warned_of_exchange_, true)) say(words, true);
  };
  try {
    if (exchange_behind_) exchange()->follow(record_of(story_.match, setup()), *board_);
    if (std::exchange(exchange_behind_, false) && story_.link) story_.link->flush();
    if (story_.link) {
      for (std::string& notice : story_.link->take_notices()) say(std::move(notice));
      story_.link->check();
    }
  } catch (const std::runtime_error& error) {
    warn_once(fmt::format("The match cannot go on for now: {}.", error.what()));
  }
  if (exchange()->boards_differ())
    warn_once(
        "The two sides' boards differ, so this match has no result. Run petri verify on both machines.");
  if (exchange()->finished()) exchange()->discard();
}

void MatchSession::collect_answers() {
  for (const Seat seat : both_seats) {
    std::optional<Answer> answer = seats_[index_of(seat)]->take_answer();
    note_hint(seat);
    if (!answer || result() || (!awaits(seat) && std::holds_alternative<Move>(*answer))) continue;
    submit_answer(story_.match, seat, std::move(*answer));
    if (setup().contestant(seat).human() && person()) say(name(seat) + " has made a hidden move.");
    move_on();
    follow_exchange();
  }
}

void MatchSession::note_hint(Seat seat) {
  if (!awaits(seat) || !seats_[index_of(seat)]->hinted() ||
      story_.match.rounds().back().hinted[index_of(seat)])
    return;
  story_.match.note_hint(seat);
  record_changed_ = true;
}

Score MatchSession::standing() const {
  const std::vector<Score>& all = story_.match.standings();
  const auto rounds = std::min<std::size_t>(
      result() ? generation() / setup().settings.generations_per_round : all.size(), all.size());
  return rounds == 0 ? Score{} : all[rounds - 1];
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
      if (round() == setup().settings.round_limit)
        return "Last round: pieces that you keep are worth nothing.";
      if (turn()->draft().pieces_placed() > 0) return "Place more, or press Finish turn and keep the rest.";
      return round() == 1 ? "Click cells in your half, or drag in a pattern."
                          : "Place pieces on any dead cells, or none.";
    case Stage::thinking: {
      const std::string& awaited = name(awaits(Seat::first) ? Seat::first : Seat::second);
      if (exchange() && !link()) return fmt::format("Send {} your move file, and open the reply.", awaited);
      return awaited + (link() && !link()->connected() ? " is not connected." : " is thinking.");
    }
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
  return exchange() ? without_sealed_moves(std::move(record)) : record;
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
  note_hint(turn()->seat());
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
  record_changed_ = exchange_behind_ = true;
  services_.wake()();
  if (result()) return open_replay();
  if (story_.match.phase() == Match::Phase::running) return open_reveal();
  if (!person()) {
    stage_ = Stage::thinking;
  } else if (two_people_move()) {
    stage_ = Stage::hand_over;
  } else if (!turn()) {
    begin_turn();
  }
}

void MatchSession::open_reveal() {
  show_pieces_of(story_.match.rounds().back());
  score_ = story_.match.cells().census();
  story_.add_placement(*placed_, story_.match.generation());
  life_.catch_up();
  say(tell_reveal(story_.match.rounds().back(), setup()));
  stage_ = Stage::reveal;
}

void MatchSession::open_replay() {
  for (const auto& seat : seats_) seat->leave();
  story_.draft.clear();
  board_ = std::make_shared<Cells>(story_.match.cells());
  placed_ = cancelled_ = nullptr;
  score_ = board_->census();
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
  const int number = round();
  story_.match.finish_round(std::move(outcome.cells));
  messages_.push_back(
      {number, fmt::format("After round {}: {}.", number, tell_lead(story_.match.standing(), setup()))});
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
  const bool for_history = result() && !opened_finished_ && !services_.history_folder.empty();
  // An exchange keeps its own match.
  keeping_.start([this, for_history, apart = exchange() != nullptr, latest = record()](const Task&) {
    if (for_history)
      write_user_file(services_.history_folder / unfinished_file_.filename(), write_record(latest));
    if (!apart) keep_unfinished(unfinished_file_, latest);
  });
}

void MatchSession::say(std::string text, bool warning) {
  messages_.push_back({round(), std::move(text), warning});
}

}  // namespace petri
