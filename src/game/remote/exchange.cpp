#include "game/remote/exchange.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "game/match/match_clock.h"
#include "game/remote/secrets.h"

namespace petri::remote {
namespace {

using Json = nlohmann::json;

constexpr std::size_t most_bytes_heard = 32 << 20;
constexpr std::size_t longest_name = 60;

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json parsed(const std::string& statement) {
  return Json::parse(statement, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > 4) throw InputError("sent a message that is nested too deeply");
    return true;
  });
}

int whole_number(const Json& json) {
  if (!json.is_number_integer() || std::abs(json.get<double>()) > 1e9)
    throw InputError("sent a number that is out of range");
  return json.get<int>();
}

std::string digest_of_board(const Cells& board) {
  std::string text;
  board.for_each([&](Point cell, State state) {
    fmt::format_to(std::back_inserter(text), "{},{},{} ", cell.x, cell.y, state);
  });
  return digest_of(text);
}

/// The seal covers the sealer's name. Otherwise a cheat could echo the rival's seal and then the rival's
/// opening.
std::string seal_of(const std::string& name, const std::string& opening) {
  return digest_of(name + opening);
}

/// A guest takes only settings and names from the host's terms, so the host cannot make it run a program.
MatchSetup guests_setup(const MatchSetup& terms, const std::string& player) {
  if (terms.contestants[0].remote() == terms.contestants[1].remote())
    throw InputError("the invitation offers no seat");
  MatchSetup setup{.settings = terms.settings,
                   .contestants = terms.contestants,
                   .seed = 0,
                   .step_milliseconds = terms.step_milliseconds,
                   .hints = terms.hints,
                   .forecasts = terms.forecasts,
                   .clock_seconds = terms.clock_seconds};
  for (Contestant& contestant : setup.contestants) {
    contestant.player = contestant.remote() ? player : remote_player;
    contestant.name.resize(std::min(contestant.name.size(), longest_name));
    std::ranges::replace_if(
        contestant.name, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
  }
  return setup;
}

}  // namespace

std::shared_ptr<Exchange> Exchange::host(const std::filesystem::path& folder, const Route& route,
                                         const MatchSetup& setup) {
  const std::shared_ptr<Exchange> exchange(new Exchange(folder, route, true));
  for (const std::shared_ptr<Exchange>& stored : unfinished_exchanges(folder)) {
    MatchSetup stored_setup = stored->record_->setup;
    stored_setup.seed = setup.seed;
    if (!stored->hosting_ || route.code.empty() || stored->route_.code != route.code || stored_setup != setup)
      continue;
    exchange->load(stored->file_);
    exchange->record_->setup.seed = setup.seed;
    return exchange;
  }
  const std::string name = exchange->new_name(exchange->by_file());
  const Record start = record_of(Match(setup.settings), setup);
  const std::string known_by = route.code.empty() ? name : route.code + write_record(start);
  const std::filesystem::path file = folder / fmt::format("host-{}.json", digest_of(known_by).substr(0, 32));
  // A file that the search above skipped is damaged or from a later version. load() says which.
  if (std::error_code unreadable; std::filesystem::exists(file, unreadable)) {
    exchange->load(file);
    return exchange;
  }
  Record terms = start;
  terms.setup.seed = 0;
  for (Contestant& contestant : terms.setup.contestants)
    contestant.player = contestant.remote() ? remote_player : human_player;
  exchange->file_ = file;
  exchange->record_ = start;
  exchange->say(line_of({{"name", name}, {"terms", write_record(terms)}}));
  exchange->earliest_starts_[1] = std::chrono::system_clock::now();
  exchange->save();
  return exchange;
}

std::shared_ptr<Exchange> Exchange::guest(const std::filesystem::path& folder, const Route& route,
                                          std::string player) {
  Route latest = route;
  if (!route.code.empty()) {
    const auto stored = unfinished_exchanges(folder);
    const auto rematch = std::ranges::find_if(stored, [&](const auto& each) {
      return !each->hosting_ && each->route_.code.starts_with(rematch_code(route.code));
    });
    if (rematch != stored.end()) latest.code = (*rematch)->route_.code;
  }
  const std::shared_ptr<Exchange> exchange(new Exchange(folder, latest, false));
  exchange->player_ = std::move(player);
  return exchange;
}

std::string Exchange::new_name(bool signing) {
  if (!signing) return random_token();
  SigningKeys keys = new_signing_keys();
  secret_key_ = std::move(keys.secret_key);
  return keys.public_key;
}

Seat Exchange::own_seat() const {
  const std::lock_guard lock(mutex_);
  return seat();
}

Seat Exchange::seat() const {
  return record_->setup.contestant(Seat::first).remote() ? Seat::second : Seat::first;
}

bool Exchange::take(Side& side, const std::string& statement) {
  const Json json = parsed(statement);
  if (json.contains("name")) {
    if (!side.name.empty()) return false;
    side.name = json["name"];
  } else if (json.contains("seal")) {
    Turn& turn = side.turns[whole_number(json.at("round"))];
    if (!turn.seal.empty() && json["seal"] != turn.seal) throw InputError("tried to change a sealed move");
    if (!turn.seal.empty()) return false;
    turn.board = json.at("board");
    turn.seal = json["seal"];
    turn.statements_to_seal = side.statements.size() + 1;
  } else if (json.contains("open")) {
    Turn& turn = side.turns[whole_number(json["open"])];
    if (seal_of(side.name, statement) != turn.seal)
      throw InputError("revealed a move other than the one that was sealed");
    if (turn.opened) return false;
    for (const Json& cell : json.at("move"))
      turn.move.push_back({whole_number(cell.at(0)), whole_number(cell.at(1))});
    turn.hinted = json.at("hinted");
    turn.opened = true;
  } else if (json.contains("rematch")) {
    if (std::exchange(side.wants_rematch, true)) return false;
  } else {
    if (side.last_board) return false;
    if (&side == &other_ && json.contains("claimed")) check_claim();
    side.last_board = json.at("end");
    side.claimed_win = json.contains("claimed");
    if (&side == &other_ && json.at("resigned")) forfeit_ = {"resigned"};
  }
  side.statements.push_back(statement);
  return true;
}

void Exchange::open_due_seals() {
  for (const auto& [round, turn] : own_.turns) {
    const auto theirs = other_.turns.find(round);
    if (turn.opened || theirs == other_.turns.end() || theirs->second.seal.empty()) continue;
    say(turn.opening);
    earliest_starts_[round + 1] = std::chrono::system_clock::now();
  }
}

void Exchange::check_claim() const {
  const int turn_seconds = record_->setup.clock_seconds;
  if (turn_seconds == 0) throw InputError("claimed a win on time in a match that has no clock");
  if (by_file()) throw InputError("claimed a win on time in a match by file");
  // A side claims in the last round that it has sealed. An honest claim waits for the whole grace, so the
  // rest of the grace is a margin for a time of day that was set back.
  const auto next = earliest_starts_.upper_bound(other_.turns.empty() ? 1 : other_.turns.rbegin()->first);
  if (next == earliest_starts_.begin()) return;
  const std::chrono::duration<double> passed = std::chrono::system_clock::now() - std::prev(next)->second;
  if (passed.count() < turn_seconds + MatchClock::longest_watching)
    throw InputError("claimed a win on time before the time was up");
}

void Exchange::follow(Record record, const Cells& board) {
  const std::lock_guard lock(mutex_);
  const int round = static_cast<int>(record.rounds.size());
  const std::size_t own = index_of(seat());
  const bool same_turn =
      record.rounds.size() == record_->rounds.size() && !record.rounds.back().moves[own] && !record.result;
  if (same_turn) record.turn = record_->turn;
  if (record_ == record && saved_statements_ == own_.statements.size()) return;
  record_ = record;
  if (const std::optional<Move>& move = record.rounds.back().moves[own];
      move && !record.result && !own_.turns.contains(round)) {
    Json opening{{"open", round},
                 {"move", Json::array()},
                 {"hinted", record.rounds.back().hinted[own]},
                 {"salt", random_token()}};
    for (const Point cell : *move) opening["move"].push_back({cell.x, cell.y});
    own_.turns[round].opening = line_of(opening);
    say(line_of({{"round", round},
                 {"seal", seal_of(own_.name, line_of(opening))},
                 {"board", digest_of_board(board)}}));
  }
  open_due_seals();
  if (record.result) {
    const bool forfeited = record.result->ending == Ending::forfeit;
    const bool won = record.result->winner == seat();
    Json end{{"end", forfeited ? "" : digest_of_board(board)}, {"resigned", forfeited && !won}};
    if (forfeited && won && record.result->reason == out_of_time) end["claimed"] = true;
    say(line_of(end));
  }
  save();
}

void Exchange::keep_draft(const Record& record) {
  const std::lock_guard lock(mutex_);
  const int round = static_cast<int>(record.rounds.size());
  if (std::ssize(record_->rounds) != round || own_.turns.contains(round) || record_->result ||
      record_->turn == record.turn)
    return;
  record_->turn = record.turn;
  save();
}

void Exchange::check_introduction(const std::string& statement) try {
  const Json json = parsed(statement);
  const std::string name = json.at("name");
  // Either both sides sign their move files or neither does, so a guest cannot opt out of signing.
  const bool signing = hosting_ ? !secret_key_.empty() : is_public_key(name);
  if (!(signing ? is_public_key(name) : name.size() == 64) || name == own_.name ||
      json.contains("terms") == hosting_)
    throw InputError("that is not the other side of this match");
  if (!other_.name.empty() && name != other_.name)
    throw InputError(hosting_ ? "the seat is already taken" : "the host is now playing another match");
  if (record_) return;
  // The host chose its name, so only a hash of the name may go into a path.
  const std::filesystem::path file = folder_ / fmt::format("guest-{}.json", digest_of(name).substr(0, 32));
  if (std::error_code unreadable; std::filesystem::exists(file, unreadable)) {
    load(file);
    record_->setup.contestants[index_of(seat())].player = player_;
    if (player_ != human_player) record_->turn.draft.clear();
    return;
  }
  const MatchSetup setup = guests_setup(parse_record(json["terms"].get<std::string>()).setup, player_);
  record_ = record_of(Match(setup.settings), setup);
  file_ = file;
  say(line_of({{"name", new_name(signing)}}));
  earliest_starts_[1] = std::chrono::system_clock::now();
} catch (const Json::exception&) {
  throw InputError("the other side did not introduce itself as Petri does");
}

void Exchange::introduce(const std::string& statement) {
  const std::lock_guard lock(mutex_);
  check_introduction(statement);
  if (take(other_, statement) || saved_statements_ != own_.statements.size()) save();
}

void Exchange::hear(const std::string& statement) {
  const std::lock_guard lock(mutex_);
  // A side that has resigned is still heard, because it may ask for a rematch.
  if (forfeit_ && !other_.last_board) return;
  try {
    if (statement.size() > longest_statement || bytes_heard_ > most_bytes_heard)
      throw InputError("sent more than any match needs");
    if (!take(other_, statement) && saved_statements_ == own_.statements.size()) return;
    bytes_heard_ += statement.size();
  } catch (const InputError& error) {
    forfeit_ = {error.what()};
    return;
  } catch (const Json::exception&) {
    forfeit_ = {"sent a message that is not part of the protocol"};
    return;
  }
  const std::size_t said = own_.statements.size();
  open_due_seals();
  // An honest side is never far ahead of this one. Saving a flood of statements one by one would wear the
  // disk.
  if (own_.statements.size() != said || saved_statements_ != said ||
      other_.statements.size() <= 2 * own_.statements.size() + 4)
    save();
}

std::vector<std::string> Exchange::statements(std::size_t from) const {
  const std::lock_guard lock(mutex_);
  const auto all =
      std::span(own_.statements).first(saved_statements_).subspan(std::min(from, saved_statements_));
  return {all.begin(), all.end()};
}

std::optional<Record> Exchange::record() const {
  const std::lock_guard lock(mutex_);
  return record_;
}

std::string Exchange::match_name() const {
  const std::lock_guard lock(mutex_);
  return hosting_ ? own_.name : other_.name;
}

bool Exchange::has_met() const {
  const std::lock_guard lock(mutex_);
  return !other_.name.empty();
}

bool Exchange::has_heard(const std::string& name, std::size_t count) const {
  const std::lock_guard lock(mutex_);
  return other_.name == name && other_.statements.size() >= count;
}

std::size_t Exchange::statements_confirmed() const {
  const std::lock_guard lock(mutex_);
  // The other side opens a round only after it has heard this side's seal, and so everything before the seal.
  std::size_t confirmed = other_.name.empty() ? 0 : 1;
  for (const auto& [round, turn] : own_.turns) {
    if (other_.turns.contains(round) && other_.turns.at(round).opened) confirmed = turn.statements_to_seal;
  }
  // A guest has the host's name before the host has the guest's.
  return hosting_ || confirmed > 1 ? confirmed : 0;
}

bool Exchange::signs_files() const {
  const std::lock_guard lock(mutex_);
  return !secret_key_.empty();
}

std::string Exchange::signature_of(std::string_view text) const {
  const std::lock_guard lock(mutex_);
  return sign(text, secret_key_);
}

std::optional<std::string> Exchange::safety_code() const {
  const std::lock_guard lock(mutex_);
  if (own_.name.empty() || other_.name.empty()) return std::nullopt;
  // An impostor chooses a key on each side, so forging a code of 128 bits takes about 2^64 tries.
  std::string code = digest_of(hosting_ ? own_.name + other_.name : other_.name + own_.name).substr(0, 32);
  for (std::size_t gap = 4; gap < code.size(); gap += 5) code.insert(gap, " ");
  return code;
}

bool Exchange::differs() const {
  const auto both_ended =
      own_.last_board && other_.last_board && !own_.last_board->empty() && !other_.last_board->empty();
  return (both_ended && own_.last_board != other_.last_board) ||
         std::ranges::any_of(own_.turns, [this](const auto& own) {
           const auto theirs = other_.turns.find(own.first);
           return theirs != other_.turns.end() && !theirs->second.seal.empty() &&
                  theirs->second.board != own.second.board;
         });
}

bool Exchange::boards_differ() const {
  const std::lock_guard lock(mutex_);
  return differs();
}

std::optional<Move> Exchange::move(int round) const {
  const std::lock_guard lock(mutex_);
  const auto turn = other_.turns.find(round);
  // A side that has claimed a win still opens its seal, but for that side the match is over.
  if (other_.claimed_win) return std::nullopt;
  // Until this side has sealed too, the boards have not been compared.
  if (turn == other_.turns.end() || !turn->second.opened || !own_.turns.contains(round) || differs())
    return std::nullopt;
  return turn->second.move;
}

bool Exchange::has_sealed(int round) const {
  const std::lock_guard lock(mutex_);
  return other_.turns.contains(round);
}

bool Exchange::was_hinted(int round) const {
  const std::lock_guard lock(mutex_);
  return other_.turns.contains(round) && other_.turns.at(round).hinted;
}

std::optional<Forfeit> Exchange::forfeit() const {
  const std::lock_guard lock(mutex_);
  return forfeit_;
}

bool Exchange::has_claimed_win() const {
  const std::lock_guard lock(mutex_);
  return other_.claimed_win;
}

void Exchange::ask_for_rematch() {
  const std::lock_guard lock(mutex_);
  say(line_of({{"rematch", true}}));
  save();
}

Exchange::RematchWishes Exchange::rematch_wishes() const {
  const std::lock_guard lock(mutex_);
  return {own_.wants_rematch, other_.wants_rematch};
}

std::shared_ptr<Exchange> Exchange::rematch_at(const Route& route) const {
  const MatchSetup setup = record()->setup;
  return hosting_ ? host(folder_, route, setup) : guest(folder_, route, setup.contestant(own_seat()).player);
}

bool Exchange::finished() const {
  const std::lock_guard lock(mutex_);
  if (!own_.last_board) return false;
  const bool other_forfeited = own_.last_board->empty() && record_->result->winner == seat();
  return other_.last_board || other_forfeited;
}

}  // namespace petri::remote
