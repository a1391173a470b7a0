#pragma once

#include <string>
#include <string_view>

#include "life/geometry.h"

namespace petri {

/// What the library says that a pattern does. A test runs each built-in pattern and confirms it.
struct Claim {
  enum class Kind { still, oscillator, spaceship, gun, puffer, settles, dies };

  Kind kind = Kind::still;
  Generation generations = 1;  // The period; for `settles` and `dies`, the lifespan.
  Point shift;                 // How far a spaceship or a puffer moves in a period.

  friend bool operator==(const Claim&, const Claim&) = default;
};

/// Reads "still", "oscillator 3", "spaceship 4 1 1", "gun 30", "puffer 20 10 0", "settles 1103" or
/// "dies 130": the kind, the generations and any shift. Throws InputError.
Claim parse_claim(std::string_view text);

/// For people: "Period 3", "Moves at c/4 diagonally, period 4".
std::string describe(const Claim& claim);

}  // namespace petri
