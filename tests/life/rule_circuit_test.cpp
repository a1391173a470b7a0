#include "life/rule_circuit.h"

#include <vector>

#include "support/samples.h"

namespace petri {
namespace {

std::vector<bool> evaluate(const Circuit& circuit, const std::vector<bool>& inputs) {
  std::vector<bool> wires;
  for (Wire wire = 0; wire < circuit.size; ++wire) {
    const auto [op, a, b] = circuit.gates[wire];
    using enum Gate::Op;
    wires.push_back(op == one || (op == input && inputs[a]) || (op == bit_and && wires[a] && wires[b]) ||
                    (op == bit_or && (wires[a] || wires[b])) || (op == bit_xor && wires[a] != wires[b]) ||
                    (op == and_not && wires[a] && !wires[b]));
  }
  std::vector<bool> outputs;
  outputs.reserve(circuit.outputs.size());
  for (const Wire wire : circuit.outputs) outputs.push_back(wires[wire]);
  return outputs;
}

Cell next_by_circuit(const RuleCircuit& circuit, const Rule& rule, const Cells& cells, Point at) {
  std::vector<bool> inputs;
  for (Coord y = at.y - 1; y <= at.y + 1; ++y) {
    std::vector<bool> row;
    for (const Cell least : {Cell::first, Cell::second}) {
      for (Coord x = at.x - 1; x <= at.x + 1; ++x) row.push_back(cells.get({x, y}) >= least);
    }
    row.push_back(is_octagon({at.x, y}));
    for (const bool output : evaluate(circuit.row, row)) inputs.push_back(output);
  }
  inputs.push_back(is_octagon(at));
  inputs.push_back(at.x % 2 != 0);
  for (int index = 0; index < table_size; ++index) {
    inputs.push_back(table_bit(rule, index));
  }
  const std::vector<bool> planes = evaluate(circuit.cell, inputs);
  return static_cast<Cell>(planes[0] + planes[1]);
}

TEST(RuleCircuit, FixedAndProgrammableCircuitsAgreeWithTheReference) {
  std::mt19937_64 random(1);
  std::vector<Rule> rules;
  for (const Colouring colouring : {Colouring::none, Colouring::majority, Colouring::immigration}) {
    rules.insert(rules.end(), {life_rule(colouring), octagon_rule(colouring)});
  }
  while (rules.size() < 120) {
    Rule rule = test::random_rule(random);
    // Rules with few counts take the builder's short cuts.
    if (rules.size() % 2)
      rule.counts = {static_cast<std::uint16_t>(rule.counts.birth & random() & random()),
                     static_cast<std::uint16_t>(rule.counts.survival & random() & random())};
    rules.push_back(rule);
  }
  for (const Rule& rule : rules) {
    for (const RuleCircuit& circuit : {compile(rule), compile_programmable(rule)}) {
      for (const double density : {0.3, 0.8}) {
        const Cells cells = Soup{{0, 0, 8, 8}, density, random(), rule.two_colours()}.cells();
        Cells next;
        for (Coord y = -1; y <= 8; ++y) {
          for (Coord x = -1; x <= 8; ++x) next.set({x, y}, next_by_circuit(circuit, rule, cells, {x, y}));
        }
        ASSERT_TRUE(test::same_cells(next, test::evolved({rule, {}}, cells, 1))) << to_string(rule);
      }
    }
  }
}

TEST(RuleCircuit, LifeIsRightForEveryNeighbourhoodInTwoColours) {
  constexpr int neighbourhoods = 19683;  // Three states for each of nine cells.
  for (const Colouring colouring : {Colouring::majority, Colouring::immigration}) {
    Cells cells;
    const auto centre_of = [](int number) { return Point{number % 128 * 3, number / 128 * 3}; };
    for (int number = 0; number < neighbourhoods; ++number) {
      for (int at = 0, rest = number; at < 9; ++at, rest /= 3) {
        cells.set(centre_of(number) + Point{at % 3 - 1, at / 3 - 1}, static_cast<Cell>(rest % 3));
      }
    }
    const Rule rule = life_rule(colouring);
    const RuleCircuit circuit = compile(rule);
    const Cells expected = test::evolved({rule, {}}, cells, 1);
    for (int number = 0; number < neighbourhoods; ++number) {
      ASSERT_EQ(next_by_circuit(circuit, rule, cells, centre_of(number)), expected.get(centre_of(number)))
          << number;
    }
  }
}

static_assert(compile_programmable(octagon_rule(Colouring::majority)).cell.size > 2,
              "circuits can be built at compile time");

}  // namespace
}  // namespace petri
