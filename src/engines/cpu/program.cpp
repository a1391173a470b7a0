#include "engines/cpu/program.h"

namespace petri::cpu {

Program::Program(const Circuit& circuit, int planes) {
  using enum Gate::Op;
  const std::vector<Gate>& gates = circuit.gates;
  const auto stored_as = [&](Wire wire) {
    return gates[wire].op == north || gates[wire].op == south ? gates[wire].in[0] : wire;
  };
  std::vector<std::size_t> last_use(gates.size());
  for (std::size_t wire = 0; wire < gates.size(); ++wire) {
    for (const Wire source : gates[wire].in) last_use[stored_as(source)] = wire;
  }
  for (const Wire output : circuit.outputs) last_use[stored_as(output)] = gates.size();

  // Each wire gets a slot of the scratch array, which is free again after its last use. The planes come
  // first.
  std::vector<std::size_t> busy_until(planes, gates.size());
  std::vector<int> slots(gates.size(), -1);
  for (std::size_t wire = 0; wire < gates.size(); ++wire) {
    const bool is_output = std::ranges::count(circuit.outputs, wire) != 0;
    if (gates[wire].op == plane) slots[wire] = gates[wire].value;
    if (gates[wire].op == plane || stored_as(wire) != wire || (wire <= Circuit::one && !is_output)) continue;
    auto slot = std::ranges::find_if(busy_until, [&](std::size_t until) { return until < wire; });
    if (slot == busy_until.end()) slot = busy_until.emplace(slot);
    *slot = last_use[wire];
    slots[wire] = static_cast<int>(slot - busy_until.begin());
  }
  constexpr int longest_run = 32;  // More would push the strip out of the cache.
  const int slot_rows = std::min(scratch_rows / static_cast<int>(busy_until.size()), longest_run + 2);
  rows = slot_rows - 2;
  if (rows < 2) throw std::length_error("the circuit has too many wires in use at once");

  // A slot starts with the row above, so a gate of several rows reads and writes one further in.
  const auto index_of = [&](Wire wire, bool spans_rows) {
    const int row = gates[wire].op == north ? 0 : gates[wire].op == south ? 2 : spans_rows;
    return std::max(slots[stored_as(wire)], 0) * slot_rows + row;
  };
  for (std::size_t wire = 0; wire < gates.size(); ++wire) {
    const Gate& gate = gates[wire];
    if (slots[wire] < planes) continue;
    Instruction instruction{
        gate.op, gate.value, index_of(wire, gate.spans_rows), {}, gate.spans_rows ? 0 : 2};
    for (int input = 0; input < 3; ++input) instruction.in[input] = index_of(gate.in[input], gate.spans_rows);
    instructions.push_back(instruction);
  }
  for (unsigned cells = 0; cells < 512; ++cells) {
    // A word has its leftmost cell in its lowest bit, so the table's index is these nine bits reversed.
    unsigned index = 0;
    for (int bit = 0; bit < 9; ++bit) index = index << 1 | (cells >> bit & 1);
    lookup_bytes[cells >> 4 & 3][cells & 15] |= circuit.lookup_table[index] << (cells >> 6);
  }
  for (int number = 0; number < planes; ++number) {
    inputs.push_back(number * slot_rows);
    outputs.push_back(index_of(circuit.outputs[number], true));
  }
}

}  // namespace petri::cpu
