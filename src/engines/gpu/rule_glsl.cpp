#include "engines/gpu/rule_glsl.h"

#include <fmt/format.h>

namespace petri::gpu {
namespace {

std::string expression_of(TruthTable table, const std::array<std::string, 3>& inputs) {
  if (table == 0 || table == 0xff) return table == 0 ? "0u" : "~0u";
  const auto input = std::ranges::find(input_tables, table);
  if (input != input_tables.end()) return inputs[input - input_tables.begin()];
  constexpr std::array operators{"& ", "| ", "^ ", "& ~"};
  const Formula formula = formula_of(table);
  return fmt::format("({} {}{})", expression_of(formula.left, inputs),
                     operators[static_cast<int>(formula.op)], expression_of(formula.right, inputs));
}

}  // namespace

std::string rule_glsl(const Rule& rule) {
  using enum Gate::Op;
  const Circuit circuit = rule.circuit(GateSize::two_inputs);
  const auto name_of = [&](Wire wire, bool spans_rows) {
    if (wire <= Circuit::one) return expression_of(circuit.gates[wire].value, {});
    return fmt::format("{}w{}", spans_rows && !circuit.gates[wire].spans_rows ? "middle." : "", wire);
  };
  std::array<std::string, 2> bodies;
  for (std::size_t wire = Circuit::one + 1; wire < circuit.gates.size(); ++wire) {
    const Gate& gate = circuit.gates[wire];
    const auto in = [&](int input) { return name_of(gate.in[input], gate.spans_rows); };
    const int source_plane = circuit.gates[gate.in[0]].value;
    const std::string value = gate.op == plane        ? fmt::format("centre[{}]", gate.value)
                              : gate.op == even_cells ? "octagons"
                              : gate.op == odd_ties   ? "tie_to_second"
                              : gate.op == west       ? fmt::format("before[{}]", source_plane)
                              : gate.op == east       ? fmt::format("after[{}]", source_plane)
                              : gate.op == north      ? fmt::format("outer.w{}", gate.in[0])
                              : gate.op == south      ? fmt::format("partner.w{}", gate.in[0])
                                                      : expression_of(gate.value, {in(0), in(1), in(2)});
    bodies[gate.spans_rows] += fmt::format("uint w{} = {}; ", wire, value);
  }
  std::vector<Wire> sums = circuit.row_outputs();
  if (sums.empty()) bodies[0] += "uint w0 = 0u; ";
  if (sums.empty()) sums.push_back(Circuit::zero);
  return fmt::format(
      "struct Sums {{ uint w{0}; }}; "
      "Sums shifted(Sums sums, int left, int right) {{ return Sums(sums.w{1} << left >> right); }} "
      "Sums sum_line(uvec2 before, uvec2 centre, uvec2 after, uint octagons) {{ {2}return Sums(w{0}); }} "
      "uvec2 next_word(Sums outer, Sums middle, Sums partner, uint octagons, uint tie_to_second) "
      "{{ {3}return uvec2({4}, {5}); }} ",
      fmt::join(sums, ", w"), fmt::join(sums, " << left >> right, sums.w"), bodies[0], bodies[1],
      name_of(circuit.outputs[0], true),
      name_of(rule.planes() == 2 ? circuit.outputs[1] : Circuit::zero, true));
}

}  // namespace petri::gpu
