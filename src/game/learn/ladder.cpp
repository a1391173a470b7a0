#include "game/learn/ladder.h"

#include <fmt/format.h>

#include <cmath>

#include "game/bots/players.h"

namespace petri {
namespace {

constexpr const char* rungs_setting = "match.rungs_beaten";
constexpr const char* rating_setting = "rating.points";
constexpr const char* rated_matches_setting = "rating.matches";
constexpr int lowest_rating = 100;

int stored_number(const Settings& settings, std::string_view key, int otherwise, int least, int most) {
  return static_cast<int>(std::clamp<double>(settings.number(key, otherwise), least, most));
}

/// The seat of the person, if the record is a finished Duel between a person and a rated player.
std::optional<Seat> rated_seat(const Record& record) {
  if (!record.result || record.setup.settings != preset_named("duel")) return std::nullopt;
  for (const Seat seat : both_seats) {
    if (record.setup.contestant(seat).human() && rating_of(record.setup.contestant(other(seat)).player))
      return seat;
  }
  return std::nullopt;
}

bool took_hint(const Record& record, Seat seat) {
  return std::ranges::any_of(record.rounds, [&](const Round& round) { return round.hinted[index_of(seat)]; });
}

}  // namespace

std::size_t rungs_beaten(const Settings& settings) {
  return stored_number(settings, rungs_setting, 0, 0, ladder.size());
}

MatchSetup ladder_match(std::size_t rung, const Settings& settings) {
  const std::string name = settings.text("match.name1");
  const MatchSettings duel = preset_named("duel");
  return {.settings = duel,
          .contestants = {{{name.empty() ? "Player 1" : name},
                           {std::string(ladder.at(rung).name), fmt::format("rung{}", rung + 1)}}},
          .step_milliseconds = usual_step_milliseconds(duel)};
}

bool note_ladder_win(const Record& record, Settings& settings) {
  const std::size_t rung = rungs_beaten(settings);
  if (rung == ladder.size() || !record.result || record.result->winner != Seat::first) return false;
  const MatchSetup wanted = ladder_match(rung, settings);
  const MatchSetup& played = record.setup;
  // Release 2.0.0 played the ladder at Harvest, and a match that it left unfinished still counts.
  const bool same_game = played.settings == wanted.settings || played.settings == preset_named("harvest");
  if (!same_game || played.retried || took_hint(record, Seat::first) || !played.contestants[0].human() ||
      played.contestants[1].player != wanted.contestants[1].player)
    return false;
  settings.set_integer(rungs_setting, static_cast<std::int64_t>(rung + 1));
  return true;
}

Rating own_rating(const Settings& settings) {
  constexpr int most = 1'000'000;
  return {stored_number(settings, rating_setting, Rating{}.points, lowest_rating, most),
          stored_number(settings, rated_matches_setting, 0, 0, most)};
}

Rating rating_after(Rating own, int rival, double score) {
  // The first rating is a guess, so the first matches move it twice as far.
  const double most_change = own.matches < 10 ? 64 : 32;
  const double expected = 1 / (1 + std::pow(10, (rival - own.points) / 400.0));
  const auto change = static_cast<int>(std::lround(most_change * (score - expected)));
  return {std::max(own.points + change, lowest_rating), own.matches + 1};
}

std::string rate_match(const Record& record, Settings& settings) {
  const std::optional<Seat> seat = rated_seat(record);
  if (!seat) return {};
  if (record.setup.retried) return "Not rated: this was a retry.";
  if (took_hint(record, *seat)) return "Not rated: you took a hint.";
  // Each match that the window begins has a random seed, which identifies it in every saved copy.
  const std::string counted_setting = fmt::format("rated.{}", record.setup.seed);
  if (settings.flag(counted_setting, false)) return "Not rated: this match was counted before.";

  const std::optional<Seat> winner = record.result->winner;
  const Rating before = own_rating(settings);
  const Rating after = rating_after(before, *rating_of(record.setup.contestant(other(*seat)).player),
                                    !winner          ? 0.5
                                    : winner == seat ? 1
                                                     : 0);
  settings.set_integer(rating_setting, after.points);
  settings.set_integer(rated_matches_setting, after.matches);
  settings.set_flag(counted_setting, true);
  if (after.points == before.points) return fmt::format("Your rating stays at {}.", after.points);
  return fmt::format("Rating {} ({:+})", after.points, after.points - before.points);
}

}  // namespace petri
