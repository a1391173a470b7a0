#pragma once

// Runs a circuit that is known at compile time on the compiler's own vectors. Everything is inlined, so it
// takes the caller's instruction set, and every index is a constant, so the wires live in registers.

#include <type_traits>
#include <utility>

#include "life/circuit.h"
#include "life/circuit_ports.h"

namespace petri {
namespace detail {

template <Gate gate, class Vector>
[[gnu::always_inline]] inline void apply(Vector& out, const Vector* wires, const Vector* inputs,
                                         const Vector* table) {
  using enum Gate::Op;
  if constexpr (gate.op == zero) out = Vector{};
  if constexpr (gate.op == one) out = ~Vector{};
  if constexpr (gate.op == input && gate.a < cell_input::table) out = inputs[gate.a];
  if constexpr (gate.op == input && gate.a >= cell_input::table) {
    out = table[gate.a - cell_input::table];
  }
  if constexpr (gate.op == bit_and) out = wires[gate.a] & wires[gate.b];
  if constexpr (gate.op == bit_or) out = wires[gate.a] | wires[gate.b];
  if constexpr (gate.op == bit_xor) out = wires[gate.a] ^ wires[gate.b];
  if constexpr (gate.op == and_not) out = wires[gate.a] & ~wires[gate.b];
}

}  // namespace detail

/// Writes `row_output::count` outputs. `table` has a vector for each of a programmable circuit's table
/// inputs.
template <const Circuit& circuit, class Vector>
[[gnu::always_inline]] inline void evaluate(const Vector* inputs, const Vector* table, Vector* outputs) {
  Vector wires[circuit.size];
  [&]<std::size_t... wire>(std::index_sequence<wire...>) __attribute__((always_inline)) {
    (detail::apply<circuit.gates[wire]>(wires[wire], wires, inputs, table), ...);
  }(std::make_index_sequence<circuit.size>{});
  [&]<std::size_t... at>(std::index_sequence<at...>) __attribute__((always_inline)) {
    ((outputs[at] = wires[std::integral_constant<Wire, circuit.outputs[at]>::value]), ...);
  }(std::make_index_sequence<row_output::count>{});
}

}  // namespace petri
