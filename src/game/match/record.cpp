#include "game/match/record.h"

#include <fmt/ranges.h>

#include "base/stored_file.h"
#include "base/text.h"
#include "system/files.h"

namespace petri {
namespace {

using Json = nlohmann::ordered_json;

/// Version 2 added "banked", "income" and "hill_bonus", and version 3 "forecast_limit", "clock",
/// "seconds_used" and "forecasts_used". The reader therefore takes those as optional.
constexpr StoredFormat record_format{"match record", "petri-match", 3};

Field of_seat(const Field& pair, Seat seat) {
  if (!pair.json.is_array() || pair.json.size() != 2) pair.refuse("a list of two, one for each player");
  return {pair.json[index_of(seat)], fmt::format("player {}'s entry in {}", number_of(seat), pair.name)};
}

int within(const Field& field, const SettingRange& range) {
  if (!field.json.is_number()) field.refuse("a number");
  return range.parse(field.json.dump());
}

Census score_in(const Field& pair) {
  return {of_seat(pair, Seat::first).count(), of_seat(pair, Seat::second).count()};
}

Move move_in(const Field& field) {
  const auto is_coordinate = [](const nlohmann::json& value) {
    return value.is_number_integer() && std::abs(value.get<double>()) < static_cast<double>(coord_limit);
  };
  if (!field.json.is_array()) field.refuse("a list of [x, y] cells");
  Move cells;
  for (const nlohmann::json& cell : field.json) {
    if (!cell.is_array() || cell.size() != 2 || !is_coordinate(cell[0]) || !is_coordinate(cell[1]))
      field.refuse(fmt::format("a list of [x, y] cells, not one with {}", in_quotes(cell.dump())));
    cells.push_back({cell[0].get<Coord>(), cell[1].get<Coord>()});
  }
  return cells;
}

Json move_json(const Move& move) {
  Json cells = Json::array();
  for (const Point cell : move) cells.push_back({cell.x, cell.y});
  return cells;
}

Json round_json(const Round& round) {
  Json json;
  for (const auto& move : round.moves) json["moves"].push_back(move ? move_json(*move) : Json());
  if (round.score) json["score"] = round.score->players();
  if (round.hinted[0] || round.hinted[1]) json["hinted"] = round.hinted;
  return json;
}

MatchSetup parse_setup(const Field& record) {
  MatchSetup setup;
  const Field settings = record["settings"];
  setup.settings = {{parse_rule(settings["rule"].text()), parse_board(settings["board"].text())},
                    within(settings["pieces"], pieces_range),
                    within(settings["generations_per_round"], generations_range),
                    within(settings["round_limit"], round_limit_range)};
  if (settings.has("banked")) setup.settings.banked = settings["banked"].flag();
  if (settings.has("income")) setup.settings.income = within(settings["income"], income_range);
  if (settings.has("hill_bonus"))
    setup.settings.hill_bonus = within(settings["hill_bonus"], hill_bonus_range);
  if (settings.has("forecast_limit"))
    setup.settings.forecast_limit = within(settings["forecast_limit"], forecast_limit_range);
  validate(setup.settings);
  if (settings.has("hints")) setup.hints = settings["hints"].flag();
  if (settings.has("forecasts")) setup.forecasts = settings["forecasts"].flag();
  if (settings.has("clock")) setup.clock_seconds = within(settings["clock"], clock_range);
  if (record.has("retried")) setup.retried = record["retried"].flag();
  if (settings.has("step_milliseconds")) {
    const Field time = settings["step_milliseconds"];
    setup.step_milliseconds = time.json == 0 ? 0 : within(time, step_time_range);
  }
  if (record.has("seed")) setup.seed = record["seed"].count();
  for (const Seat seat : both_seats) {
    const Field contestant = of_seat(record["players"], seat);
    setup.contestants[index_of(seat)] = {contestant["name"].text(), contestant["player"].text()};
  }
  return setup;
}

Round parse_round(const Field& field) {
  Round round;
  for (const Seat seat : both_seats) {
    const Field move = of_seat(field["moves"], seat);
    if (!move.json.is_null()) round.moves[index_of(seat)] = move_in(move);
    if (field.has("hinted")) round.hinted[index_of(seat)] = of_seat(field["hinted"], seat).flag();
  }
  if (field.has("score")) round.score = score_in(field["score"]);
  return round;
}

MatchResult parse_result(const Field& field) {
  MatchResult result;
  const int winner = within(field["winner"], {"the winner", 0, 2});
  if (winner != 0) result.winner = both_seats[winner - 1];
  result.score = score_in(field["score"]);
  result.rounds = within(field["rounds"], {"the number of rounds", 1, std::numeric_limits<int>::max()});
  if (field.has("reason")) result.reason = field["reason"].text();
  for (const Ending ending : {Ending::pieces, Ending::elimination, Ending::rounds, Ending::forfeit}) {
    result.ending = ending;
    if (to_string(ending) == field["end"].text()) return result;
  }
  field["end"].refuse("pieces, elimination, rounds or forfeit");
}

}  // namespace

Record record_of(const Match& match, MatchSetup setup) {
  setup.settings = match.settings();
  return {std::move(setup), match.rounds(), match.result(), {}};
}

Record without_sealed_moves(Record record) {
  record.turn = {};
  if (!record.rounds.back().revealed()) record.rounds.back().moves = {};
  return record;
}

Record record_before(Record record, int round) {
  record.rounds.resize(round - 1);
  record.rounds.emplace_back();
  record.result.reset();
  record.turn = {};
  return record;
}

Json result_json(const MatchResult& result) {
  Json json{{"winner", result.winner ? number_of(*result.winner) : 0},
            {"score", result.score.players()},
            {"rounds", result.rounds},
            {"end", to_string(result.ending)}};
  if (result.ending == Ending::forfeit) json["reason"] = result.reason;
  return json;
}

std::string write_record(const Record& record) {
  // Names and bots' last words are not always UTF-8, and must not stop a save.
  const auto line = [](const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  const MatchSettings& settings = record.setup.settings;
  Json head{{"format", record_format.tag},
            {"version", record_format.version},
            {"settings",
             {{"rule", to_string(settings.universe.rule)},
              {"board", to_string(settings.universe.board)},
              {"pieces", settings.pieces},
              {"generations_per_round", settings.generations_per_round},
              {"round_limit", settings.round_limit},
              {"step_milliseconds", record.setup.step_milliseconds},
              {"banked", settings.banked},
              {"income", settings.income},
              {"hill_bonus", settings.hill_bonus},
              {"forecast_limit", settings.forecast_limit}}},
            {"seed", record.setup.seed}};
  if (!record.setup.hints) head["settings"]["hints"] = false;
  if (!record.setup.forecasts) head["settings"]["forecasts"] = false;
  if (record.setup.clock_seconds != 0) head["settings"]["clock"] = record.setup.clock_seconds;
  if (record.setup.retried) head["retried"] = true;
  for (const Contestant& contestant : record.setup.contestants) {
    head["players"].push_back({{"name", contestant.name}, {"player", contestant.player}});
  }
  if (record.result) head["result"] = result_json(*record.result);
  if (!record.turn.draft.empty()) head["draft"] = move_json(record.turn.draft);
  if (record.turn.seconds_used != 0) head["seconds_used"] = record.turn.seconds_used;
  if (record.turn.forecasts_used != 0) head["forecasts_used"] = record.turn.forecasts_used;

  // A line for each field and each round, so that people can read and compare records.
  std::string text = "{\n";
  for (const auto& [key, value] : head.items()) text += fmt::format("  \"{}\": {},\n", key, line(value));
  std::vector<std::string> rounds;
  rounds.reserve(record.rounds.size());
  for (const Round& round : record.rounds) rounds.push_back(line(round_json(round)));
  return text + fmt::format("  \"rounds\": [\n    {}\n  ]\n}}\n", fmt::join(rounds, ",\n    "));
}

Record parse_record(std::string_view text) {
  const auto file = StoredFile::parse(record_format, text);
  const Field root = file.root();
  Record record{parse_setup(root)};
  for (const Field& round : root["rounds"].items()) {
    try {
      record.rounds.push_back(parse_round({round.json, "the round"}));
    } catch (const InputError& error) {
      throw InputError(fmt::format("round {}: {}", record.rounds.size() + 1, error.what()));
    }
  }
  if (root.has("result")) record.result = parse_result(root["result"]);
  if (root.has("draft")) record.turn.draft = move_in(root["draft"]);
  if (root.has("seconds_used"))
    record.turn.seconds_used =
        within(root["seconds_used"], {"the seconds used", 0, record.setup.clock_seconds});
  if (root.has("forecasts_used"))
    record.turn.forecasts_used =
        within(root["forecasts_used"], {"the forecasts used", 0, record.setup.settings.forecast_limit});
  return record;
}

bool is_record_name(const std::filesystem::path& path) {
  return folded(path.extension().string()) == ".json";
}

Record read_record(const std::filesystem::path& path) {
  const std::string text = read_file(path, largest_record);
  try {
    return parse_record(text);
  } catch (const LaterVersion& error) {
    throw LaterVersion(fmt::format("{:?}: {}", path.string(), error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{:?}: {}", path.string(), error.what()));
  }
}

}  // namespace petri
