#include "engines/gpu/rule_glsl.h"

#include <fmt/format.h>

#include <span>
#include <vector>

#include "life/rule_circuit.h"

namespace petri::gpu {
namespace {

std::string gate_expression(const Gate& gate, std::span<const std::string> inputs) {
  switch (gate.op) {
    case Gate::Op::zero:
      return "0u";
    case Gate::Op::one:
      return "~0u";
    case Gate::Op::input:
      return inputs[gate.a];
    case Gate::Op::bit_and:
      return fmt::format("w{} & w{}", gate.a, gate.b);
    case Gate::Op::bit_or:
      return fmt::format("w{} | w{}", gate.a, gate.b);
    case Gate::Op::bit_xor:
      return fmt::format("w{} ^ w{}", gate.a, gate.b);
    case Gate::Op::and_not:
      break;
  }
  return fmt::format("w{} & ~w{}", gate.a, gate.b);
}

std::string function_body(const Circuit& circuit, std::span<const std::string> inputs,
                          std::string_view result, int outputs) {
  std::string body;
  for (Wire wire = 0; wire < circuit.size; ++wire) {
    body += fmt::format("uint w{} = {}; ", wire, gate_expression(circuit.gates[wire], inputs));
  }
  return fmt::format("{{ {}return {}(w{}); }} ", body, result,
                     fmt::join(std::span(circuit.outputs).first(outputs), ", w"));
}

}  // namespace

std::string rule_glsl(const Rule& rule) {
  const RuleCircuit circuit = compile(rule);
  const std::vector<std::string> line_inputs{"before.x", "centre.x", "after.x", "before.y",
                                             "centre.y", "after.y",  "octagons"};
  std::vector<std::string> sums;
  sums.reserve(row_output::count);
  for (int output = 0; output < row_output::count; ++output) sums.push_back(fmt::format("s{}", output));
  std::vector<std::string> cell_inputs;
  for (const char* line : {"outer.", "middle.", "partner."}) {
    for (const std::string& sum : sums) cell_inputs.push_back(line + sum);
  }
  cell_inputs.insert(cell_inputs.end(), {"octagons", "tie_to_second"});

  return fmt::format(
      "struct Sums {{ uint {}; }}; "
      "Sums shifted(Sums sums, int left, int right) {{ return Sums(sums.{} << left >> right); }} "
      "Sums sum_line(uvec2 before, uvec2 centre, uvec2 after, uint octagons) {}"
      "uvec2 next_word(Sums outer, Sums middle, Sums partner, uint octagons, uint tie_to_second) {}",
      fmt::join(sums, ", "), fmt::join(sums, " << left >> right, sums."),
      function_body(circuit.row, line_inputs, "Sums", row_output::count),
      function_body(circuit.cell, cell_inputs, "uvec2", 2));
}

}  // namespace petri::gpu
