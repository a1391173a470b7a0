#include "life/generations.h"

#include <fmt/format.h>

#include <regex>

#include "life/text.h"

namespace petri {

std::optional<Generations> Generations::parse(std::string_view text) {
  std::string spelling = folded(text);
  if (spelling == "brian'sbrain" || spelling == "briansbrain") spelling = "/2/3";
  if (spelling == "starwars") spelling = "345/2/4";
  // The number of states comes last, as in 345/2/4 and B2/S345/C4, or first, as in Catagolue's g4b2s345.
  static const std::regex form(R"((.*/.*)/[cg]?(\d+)|([bs].*?)/?[cg](\d+)|g(\d+)/?(b.*))");
  std::smatch match;
  if (!std::regex_match(spelling, match, form)) return std::nullopt;
  const auto counts = parse_counts(match.str(1) + match.str(3) + match.str(6), 8, text);
  if (!counts) return std::nullopt;
  const int states = parse_number<int>(match.str(2) + match.str(4) + match.str(5)).value_or(0);
  if (states < 2 || states > most_states) refuse_rule(text, "needs from 2 to 256 states");
  return Generations{*counts, states};
}

RuleFacts Generations::facts() const {
  std::vector<StateLook> looks{{"Dead"}, {"Alive", StateLook::Kind::live}};
  for (int age = 0; age < states - 2; ++age) {
    looks.push_back({states == 3 ? "Dying" : fmt::format("Dying {}", age + 1), StateLook::Kind::dying,
                     static_cast<float>(age) / static_cast<float>(states - 2)});
  }
  return {fmt::format("{}/{}/{}", count_digits(counts.survival), count_digits(counts.birth), states),
          std::move(looks)};
}

State Generations::next_state(const Neighbourhood& around) const {
  int neighbours = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) neighbours += (dx != 0 || dy != 0) && around.at(dx, dy) == live_state;
  }
  const State state = around.at(0, 0);
  if (state <= live_state && counts.lives(state == live_state, neighbours)) return live_state;
  return state == dead_state ? dead_state : static_cast<State>((state + 1) % states);
}

Circuit Generations::circuit(GateSize /*size*/) const {
  const auto last_state = static_cast<State>(states - 1);
  Circuit gates;
  std::vector<Signal> planes{Signal::input(gates, Gate::Op::plane)};
  Signal dying = planes[0].constant(false);
  Signal odd = planes[0];
  Signal last = plane_bits(last_state) & 1 ? planes[0] : ~planes[0];
  for (int number = 1; number < planes_for(last_state); ++number) {
    const Signal plane = planes.emplace_back(Signal::input(gates, Gate::Op::plane, number));
    dying = dying | plane;
    odd = odd ^ plane;
    last = last & (plane_bits(last_state) >> number & 1 ? plane : ~plane);
  }
  const Signal alive = planes[0] & ~dying;
  const Signal lives = NeighbourCount(alive, alive.constant(false)).lives(alive, counts) & ~dying;
  const Signal ages = (planes[0] | dying) & ~last & ~lives;

  // Counting up in Gray code flips one bit: the lowest of an even state, else the one above its lowest set
  // bit.
  std::vector<Signal> next{lives | (ages & (planes[0] ^ ~odd))};
  Signal still_to_flip = odd;
  for (std::size_t number = 1; number < planes.size(); ++number) {
    next.push_back(ages & (planes[number] ^ (still_to_flip & planes[number - 1])));
    still_to_flip = still_to_flip & ~planes[number - 1];
  }
  return circuit_giving(next);
}

}  // namespace petri
