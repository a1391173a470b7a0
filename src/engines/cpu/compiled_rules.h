#pragma once

#include "life/life_like.h"

namespace petri::cpu {

/// The rules whose circuits are compiled into the program. Any other is interpreted.
inline constexpr std::array compiled_rules{
    life_rule(),
    life_rule(Colouring::majority),
    life_rule(Colouring::immigration),
    octagon_rule(),
    octagon_rule(Colouring::majority),
    octagon_rule(Colouring::immigration),
    LifeLike{{0b001001000, 0b000001100}},  // HighLife
    LifeLike{{0b000000100, 0b000000000}},  // Seeds
    LifeLike{{0b111001000, 0b111011000}},  // Day & Night
};

/// The vector that `make` gives, as an array, since a vector cannot outlive the compiler.
template <auto make>
constexpr auto as_array() {
  std::array<typename decltype(make())::value_type, make().size()> array{};
  std::ranges::copy(make(), array.begin());
  return array;
}

/// The circuit of one of those rules, as constants.
template <std::size_t number, GateSize size>
struct FixedCircuit {
  static constexpr Circuit circuit() { return compiled_rules[number].circuit(size); }
  static constexpr auto gates = as_array<[] { return circuit().gates; }>();
  static constexpr auto outputs = as_array<[] { return circuit().outputs; }>();
  static constexpr auto row_outputs = as_array<[] { return circuit().row_outputs(); }>();

  /// The wire's place among the row outputs, or -1.
  static constexpr int row_output_of(Wire wire) {
    const auto found = std::ranges::find(row_outputs, wire);
    return found == row_outputs.end() ? -1 : static_cast<int>(found - row_outputs.begin());
  }
};

}  // namespace petri::cpu
