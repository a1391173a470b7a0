#include "game/play/match_session.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "game/remote/remote_player.h"

namespace petri {

MatchStart::MatchStart(const Record& record, Engine& engine, const Task& task)
    : setup(record.setup),
      match(replay(record, engine, task,
                   [this](Engine& running) { populations.note(running.generation(), running.census()); })),
      turn(record.turn) {}

MatchSession::MatchSession(MatchStart start, MatchServices services, std::filesystem::path unfinished_file)
    : setup_(std::move(start.setup)),
      services_(std::move(services)),
      resumed_turn_(std::move(start.turn)),
      clock_(setup_.clock_seconds, start.match.round()),
      exchange_(std::move(start.exchange)),
      link_(std::move(start.link)),
      driver_(start.match,
              {participant_for(Seat::first, start.match.result().has_value()),
               participant_for(Seat::second, start.match.result().has_value())},
              [this](const Match&) {
                saver_.save(record_with_hidden_moves());
                follow_match();
              }),
      saver_({std::move(unfinished_file), services_.history_folder, exchange_}, services_.wake()),
      log_(match(), setup_, services_),
      playback_(match(), setup_, std::move(start.populations), services_.worker) {
  if (exchange_ && !exchange_->by_file() && !link_) link_ = remote::open_link(exchange_, services_.wake());
  if (person()) clock_.resume(*person(), resumed_turn_.seconds_used);
  if (setup_.clock_seconds != 0 && !match().result())
    log_.add(fmt::format("A turn lasts {}, and is then played as it stands.",
                         counted(setup_.clock_seconds, "second")));
  follow_match();
}

std::unique_ptr<Participant> MatchSession::participant_for(Seat seat, bool match_over) {
  const Contestant& contestant = setup_.contestant(seat);
  // Nobody moves in a finished match, so it needs no exchange and starts no program.
  if (contestant.human() || match_over) {
    auto person = std::make_unique<Person>(services_);
    people_[index_of(seat)] = person.get();
    return person;
  }
  if (contestant.remote()) {
    if (!exchange_) throw InputError("this match is played apart; carry on with it under Apart");
    return std::make_unique<remote::RemotePlayer>(exchange_);
  }
  const auto seed = exchange_ ? std::nullopt : std::optional(scramble(setup_.seed) + index_of(seat));
  return std::make_unique<BackgroundComputer>(services_.make_player(contestant.player, seed),
                                              services_.wake());
}

void MatchSession::close() {
  if (std::exchange(closing_, true)) return;
  playback_.runner().worker().quit();
  log_.close();
  link_.reset();
  save_changed_draft();
  saver_.flush();
  driver_.dismiss();
}

bool MatchSession::closed() {
  return driver_.dismissed() && playback_.runner().worker().ended() && log_.closed();
}

void MatchSession::update() {
  if (std::optional<Cells> evolved = playback_.update(log_)) driver_.finish_round(std::move(*evolved));
  if (turn()) turn()->update();
  driver_.collect_answers();
  log_.update();
  follow_exchange();
  if (exchange_ && exchange_->has_claimed_win()) driver_.forfeit(exchange_->own_seat(), out_of_time);
  follow_clock();
  save_changed_draft();
  try {
    saver_.update();
  } catch (const std::exception& error) {
    log_.warn(fmt::format("This match would not survive a crash: {}.", error.what()));
  }
}

void MatchSession::follow_match() {
  log_.follow_match();
  playback_.follow_match();
  const bool two_people_move = std::ranges::all_of(both_seats, [&](Seat seat) {
    return setup_.contestant(seat).human() && match().pieces()[index_of(seat)] > 0;
  });
  if (!two_people_move) start_turn();
  exchange_behind_ = true;
  follow_exchange();
  services_.wake()();
}

void MatchSession::follow_exchange() {
  if (!exchange_) return;
  try {
    if (exchange_behind_) exchange_->follow(record_of(match(), setup_), match().cells_before_moves());
    if (std::exchange(exchange_behind_, false) && link_) link_->flush();
    if (link_) {
      for (std::string& notice : link_->take_notices()) log_.add(std::move(notice));
      link_->check();
    }
  } catch (const std::runtime_error& error) {
    log_.warn(fmt::format("The match cannot go on for now: {}.", error.what()));
  }
  if (exchange_->boards_differ())
    log_.warn(
        "The two sides' boards differ, so this match has no result. Run petri verify on both machines.");
  if (exchange_->finished()) exchange_->discard();
  if (!exchange_->by_file() || match().result() || safety_code_shown_) return;
  if (!exchange_->signs_files()) {
    log_.warn("This match was begun with Petri 2.0.0, so whoever carries its move files could forge them.");
    safety_code_shown_ = true;
  } else if (const std::optional<std::string> code = exchange_->safety_code()) {
    log_.add(fmt::format("Safety code: {}. If your friend sees the same code, nobody else has taken a seat.",
                         *code));
    safety_code_shown_ = true;
  }
}

void MatchSession::follow_clock() {
  MatchClock::Running running{.watching = link_ && match().phase() == Match::Phase::running};
  // A host's first turn is not timed until the guest has come.
  const bool begun = !link_ || exchange_->has_met();
  // The wait is not the rival's fault if this side's move is unsent, or if the boards differ.
  const bool rival_can_move = link_ && link_->online() && !exchange_behind_ && !exchange_->boards_differ();
  for (const Seat seat : both_seats) {
    const bool times_rival = setup_.contestant(seat).remote() && rival_can_move;
    running.turns[index_of(seat)] =
        begun && match().awaits(seat) && (times_rival || (turn() && person() == seat));
  }
  clock_.tick(services_.seconds_now(), match().round(), running);
  // Skipping starts a failed engine again, which would then fail without end.
  if (clock_.has_watched_too_long() && !playback_.skipping() && !playback_.runner().failed())
    playback_.skip();
  if (!turn() || !clock_.has_run_out(*person())) return;
  log_.warn(
      fmt::format("Time is up, so {}'s turn is played as it stands.", setup_.contestant(*person()).name));
  finish_turn();
}

void MatchSession::claim_win() {
  if (link_ && clock_.is_past_grace(other(exchange_->own_seat())))
    driver_.forfeit(other(exchange_->own_seat()), out_of_time);
}

void MatchSession::ask_for_rematch() {
  exchange_->ask_for_rematch();
  link_->flush();
  services_.wake()();
}

std::shared_ptr<remote::Exchange> MatchSession::take_agreed_rematch() {
  if (!link_) return nullptr;
  const auto [own, rivals] = exchange_->rematch_wishes();
  // A guest who called the host's port while the old match still listens there would be refused.
  const bool port_is_taken = !exchange_->hosting() && !exchange_->route().by_relay() && link_->connected();
  if (!own || !rivals || port_is_taken) return nullptr;
  const remote::Route route = link_->rematch_route();
  link_.reset();
  return exchange_->rematch_at(route);
}

void MatchSession::save_changed_draft() {
  if (!turn()) return;
  const std::pair used{clock_.seconds_used(*person()), turn()->forecasts_used()};
  if (saved_draft_ == turn()->pieces() && saved_seconds_and_forecasts_ == used) return;
  saved_draft_ = turn()->pieces();
  saved_seconds_and_forecasts_ = used;
  saver_.save(record_with_hidden_moves());
}

Record MatchSession::record_with_hidden_moves() const {
  Record record = record_of(match(), setup_);
  if (!person()) return record;
  record.turn =
      turn() ? UnfinishedTurn{.draft = turn()->draft().move(), .forecasts_used = turn()->forecasts_used()}
             : resumed_turn_;
  // Between a round's end and the next tick, the clock still holds the times of the round before.
  if (clock_.round() == match().round()) record.turn.seconds_used = clock_.seconds_used(*person());
  return record;
}

Record MatchSession::record() const {
  return exchange_ ? without_sealed_moves(record_with_hidden_moves()) : record_with_hidden_moves();
}

Stage MatchSession::stage() const {
  if (match().result()) return Stage::over;
  if (match().phase() == Match::Phase::running) return playback_.started() ? Stage::running : Stage::reveal;
  if (!person()) return Stage::thinking;
  return turn() ? Stage::turn : Stage::hand_over;
}

int MatchSession::pieces_left(Seat seat) const {
  return turn() && turn()->seat() == seat ? turn()->draft().pieces_left() : match().pieces()[index_of(seat)];
}

void MatchSession::start_turn() {
  if (stage() != Stage::hand_over) return;
  // A remote rival who knew the seed could work out the hint, and so the move of a player who takes it.
  people_[index_of(*person())]->begin_turn(std::exchange(resumed_turn_, {}),
                                           exchange_ ? secret_seed() : setup_.seed);
  saved_draft_ = turn()->pieces();
}

void MatchSession::finish_turn() {
  if (!turn()) return;
  const Seat seat = *person();
  people_[index_of(seat)]->finish_turn();
  driver_.collect_answers();
  if (person()) log_.add(setup_.contestant(seat).name + " has made a hidden move.");
}

std::string prompt_for(const MatchSession& session) {
  const Match& match = session.match();
  const auto name = [&](Seat seat) { return session.setup().contestant(seat).name; };
  switch (session.stage()) {
    case Stage::hand_over:
      return fmt::format("{}, look away. {}, press Start turn.", name(other(*session.person())),
                         name(*session.person()));
    case Stage::turn: {
      const Draft& draft = session.turn()->draft();
      if (draft.pieces_left() == 0 && session.setup().forecasts && session.turn()->can_use_forecast())
        return "All down. Press Forecast, or Finish turn.";
      if (draft.pieces_left() == 0) return "All your pieces are down. Press Finish turn.";
      if (match.round() == match.settings().round_limit)
        return "Last round: pieces that you keep are worth nothing.";
      if (draft.pieces_placed() > 0) return "Place more, or press Finish turn and keep the rest.";
      return match.round() == 1 ? "Click cells in your half, or drag in a pattern."
                                : "Place pieces on any dead cells, or none.";
    }
    case Stage::thinking: {
      const std::string awaited = name(match.awaits(Seat::first) ? Seat::first : Seat::second);
      if (session.exchange() && !session.link())
        return fmt::format("Send {} your move, and paste the reply.", awaited);
      return awaited +
             (session.link() && !session.link()->connected() ? " is not connected." : " is thinking.");
    }
    case Stage::reveal:
      return fmt::format("Press Go to run {}.",
                         counted(match.settings().generations_per_round, "generation"));
    case Stage::running:
      if (session.playback().runner().failed()) return "The engine has failed. Resume tries again.";
      if (!session.playback().pictured()) return "Starting the engine.";
      return session.playback().playing() ? "Life is running." : "Paused. Resume, step or skip to the end.";
    case Stage::over:
      break;
  }
  return "Drag along the chart to replay the match.";
}

}  // namespace petri
