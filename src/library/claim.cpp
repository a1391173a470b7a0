#include "library/claim.h"

#include <fmt/format.h>

#include <array>
#include <sstream>

#include "life/error.h"
#include "life/speed.h"
#include "life/text.h"

namespace petri {

Claim parse_claim(std::string_view text) {
  constexpr std::array<std::string_view, 7> kinds{"still",  "oscillator", "spaceship", "gun",
                                                  "puffer", "settles",    "dies"};
  std::istringstream words{std::string(text)};
  std::string kind;
  words >> kind;
  const auto known = std::ranges::find(kinds, kind);
  Claim claim{static_cast<Claim::Kind>(known - kinds.begin())};
  if (claim.kind != Claim::Kind::still) words >> claim.generations;
  if (claim.kind == Claim::Kind::spaceship || claim.kind == Claim::Kind::puffer) {
    words >> claim.shift.x >> claim.shift.y;
  }
  if (known == kinds.end() || !words || !words.eof() || claim.generations == 0) {
    throw InputError(fmt::format("{} is not a claim; write one such as \"oscillator 3\"", in_quotes(text)));
  }
  return claim;
}

std::string describe(const Claim& claim) {
  const std::string count = with_commas(claim.generations);
  switch (claim.kind) {
    case Claim::Kind::still:
      return "Never changes";
    case Claim::Kind::oscillator:
      return "Period " + count;
    case Claim::Kind::spaceship:
      return fmt::format("Moves at {}, period {}", speed_of(claim.shift, claim.generations), count);
    case Claim::Kind::gun:
      return "Fires gliders, period " + count;
    case Claim::Kind::puffer:
      return fmt::format("Leaves a trail at {}, period {}", speed_of(claim.shift, claim.generations), count);
    case Claim::Kind::settles:
      return fmt::format("Settles after {} generations", count);
    case Claim::Kind::dies:
      break;
  }
  return fmt::format("Dies after {} generations", count);
}

}  // namespace petri
