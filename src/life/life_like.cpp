#include "life/life_like.h"

#include <fmt/format.h>

#include "life/text.h"

namespace petri {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> life_like_names{
    {{"life", "b3/s23"},
     {"conway", "b3/s23"},
     {"conway'slife", "b3/s23"},
     {"highlife", "b36/s23"},
     {"seeds", "b2/s"},
     {"dayandnight", "b3678/s34678"},
     {"day&night", "b3678/s34678"},
     {"octagon", "b3/s23+b23/s14"}}};

Colouring take_colouring(std::string& spelling) {
  for (const auto& [suffix, colouring] : {std::pair{std::string_view("majority"), Colouring::majority},
                                          {"immigration", Colouring::immigration}}) {
    if (!spelling.ends_with(suffix)) continue;
    spelling.resize(spelling.size() - suffix.size());
    if (spelling.empty()) spelling = "life";
    return colouring;
  }
  return Colouring::none;
}

std::string spelling_of(const LifeLike& rule) {
  if (rule == life_rule(Colouring::majority)) return "LifeMajority";
  if (rule == life_rule(Colouring::immigration)) return "Immigration";
  const auto spelt = [](Counts counts) {
    return fmt::format("B{}/S{}", count_digits(counts.birth), count_digits(counts.survival));
  };
  constexpr std::array suffixes{"", "Majority", "Immigration"};
  return spelt(rule.counts) + (rule.squares ? "+" + spelt(*rule.squares) : "") +
         suffixes.at(static_cast<std::size_t>(rule.colouring));
}

}  // namespace

std::optional<LifeLike> LifeLike::parse(std::string_view text) {
  std::string spelling = folded(text);
  const Colouring colouring = take_colouring(spelling);
  for (const auto& [name, meaning] : life_like_names) {
    if (spelling == name) spelling = meaning;
  }
  const std::size_t plus = spelling.find('+');
  const auto counts = parse_counts(spelling.substr(0, plus), 8, text);
  if (!counts) return std::nullopt;
  if (plus == std::string::npos) return LifeLike{*counts, colouring, std::nullopt};
  const auto squares = parse_counts(spelling.substr(plus + 1), 4, text);
  return squares ? std::optional(LifeLike{*counts, colouring, squares}) : std::nullopt;
}

RuleFacts LifeLike::facts() const {
  using Kind = StateLook::Kind;
  std::vector<StateLook> states{{"Dead"}, {"Alive", Kind::live}};
  if (colouring != Colouring::none) {
    states = {{"Dead"}, {"Player 1", Kind::player_one}, {"Player 2", Kind::player_two}};
  }
  return {.spelling = spelling_of(*this),
          .states = std::move(states),
          .octagonal = squares.has_value(),
          .has_tied_births = has_tied_births()};
}

State LifeLike::next_state(const Neighbourhood& around) const {
  const bool is_square = squares && !is_octagon(around.cell);
  const auto count = [&](State player) {
    const auto is = [&](int dx, int dy) { return static_cast<int>(around.at(dx, dy) == player); };
    const int sides = is(0, -1) + is(-1, 0) + is(1, 0) + is(0, 1);
    return is_square ? sides : sides + is(-1, -1) + is(1, -1) + is(-1, 1) + is(1, 1);
  };
  const State state = around.at(0, 0);
  const bool alive = state != dead_state;
  const int firsts = count(first_player);
  const int seconds = colouring == Colouring::none ? 0 : count(second_player);
  if (!(is_square ? *squares : counts).lives(alive, firsts + seconds)) return dead_state;
  if (colouring == Colouring::none) return live_state;
  if (alive && colouring == Colouring::immigration) return state;
  if (firsts != seconds) return firsts > seconds ? first_player : second_player;
  if (alive) return state;
  return (static_cast<Generation>(around.cell.x) + around.generation) % 2 == 0 ? first_player : second_player;
}

Colouring colouring_of(const Rule& rule) {
  const auto* own = rule.as<LifeLike>();
  return own ? own->colouring : Colouring::none;
}

Rule with_colouring(const Rule& rule, Colouring colouring) {
  const auto* own = rule.as<LifeLike>();
  return own ? Rule(LifeLike{own->counts, colouring, own->squares}) : rule;
}

}  // namespace petri
