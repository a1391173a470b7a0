#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "game/match/match_setup.h"

namespace petri {

inline constexpr std::size_t largest_record = std::size_t{64} << 20;

/// How far a person has got with a turn. It is saved, so that a restart keeps the draft and refills neither
/// the clock nor the forecasts.
struct UnfinishedTurn {
  Move draft;
  int seconds_used = 0;
  int forecasts_used = 0;

  friend bool operator==(const UnfinishedTurn&, const UnfinishedTurn&) = default;
};

/// A match, finished or not, as its moves.
struct Record {
  MatchSetup setup;
  std::vector<Round> rounds;
  std::optional<MatchResult> result;
  UnfinishedTurn turn;  // Of the person who is to move (next_human()).

  friend bool operator==(const Record&, const Record&) = default;
};

/// Takes the players from `setup`, and the settings from `match`.
Record record_of(const Match& match, MatchSetup setup);

/// Removes the draft, and any move that the other player has not yet seen.
Record without_sealed_moves(Record record);
/// The match as it stood when that round began.
Record record_before(Record record, int round);

std::string write_record(const Record& record);
/// Checks only the JSON's form; replay() checks the moves. Throws InputError with the place and the cause.
Record parse_record(std::string_view text);
/// Records and move files end in ".json", which no pattern format uses.
bool is_record_name(const std::filesystem::path& path);
Record read_record(const std::filesystem::path& path);

/// {"winner":1,"score":[412,230],"rounds":5,"end":"pieces"}, and "reason" after a forfeit.
nlohmann::ordered_json result_json(const MatchResult& result);

/// Plays a record's moves again on `engine`, as far as they go. Throws InputError with the round and the
/// cause if a move is illegal or a stored score or result is not what the moves give.
Match replay(const Record& record, Engine& engine, const Task& task = {}, const RunObserver& observe = {});

}  // namespace petri
