// Merges gates by the method that FPGA tools use. A cut of a gate is a set of up to three wires that decide
// its value, and so a way to make that gate and all those between from one instruction. Each gate in turn
// takes the cut that needs the fewest gates which nothing else needs.

#include "life/circuit.h"

namespace petri {
namespace {

using Cut = std::vector<Wire>;  // In ascending order.

class GateMerger {
 public:
  explicit GateMerger(const Circuit& circuit)
      : circuit_(circuit), cuts_(circuit.gates.size()), chosen_(cuts_.size()), users_(cuts_.size()) {}

  Circuit merge() {
    for (std::size_t wire = Circuit::one + 1; wire < cuts_.size(); ++wire) find_cuts(wire);
    choose_by_shared_cost();
    use(circuit_.outputs, 1);
    for (int pass = 0; pass < 3; ++pass) {
      for (std::size_t wire = Circuit::one + 1; wire < cuts_.size(); ++wire) choose_by_own_cost(wire);
    }
    return build();
  }

 private:
  bool is_logic(Wire wire) const { return wire > Circuit::one && circuit_.gates[wire].op == Gate::Op::logic; }

  void find_cuts(Wire wire) {
    const Gate& gate = circuit_.gates[wire];
    std::vector<Cut> cuts{Cut{}};
    for (const Wire source : gate.in) {
      if (source == Circuit::zero) continue;
      std::vector<Cut> ways{Cut{source}};
      // Reaching into a row's own gates would give kernels more to keep for each row.
      if (is_logic(wire) && is_logic(source) && circuit_.gates[source].spans_rows == gate.spans_rows) {
        ways.insert(ways.end(), cuts_[source].begin(), cuts_[source].end());
      }
      std::vector<Cut> longer;
      for (const Cut& cut : cuts) {
        for (const Cut& way : ways) {
          Cut both;
          std::ranges::set_union(cut, way, std::back_inserter(both));
          if (both.size() <= 3 && std::ranges::count(longer, both) == 0) longer.push_back(both);
        }
      }
      cuts = std::move(longer);
    }
    cuts_[wire] = std::move(cuts);
  }

  /// A first guess, in which the users of a gate share its cost.
  void choose_by_shared_cost() {
    std::vector<int> users(cuts_.size());
    for (const Gate& gate : circuit_.gates) {
      for (const Wire source : gate.in) ++users[source];
    }
    std::vector<double> shares(cuts_.size());
    const auto cost_of = [&](const Cut& cut) {
      double cost = 1;
      for (const Wire source : cut) cost += shares[source];
      return cost;
    };
    for (std::size_t wire = Circuit::one + 1; wire < cuts_.size(); ++wire) {
      chosen_[wire] = std::ranges::min(cuts_[wire], {}, cost_of);
      if (is_logic(wire)) shares[wire] = cost_of(chosen_[wire]) / std::max(users[wire], 1);
    }
  }

  /// Adds or removes a user of each wire, and returns how many gates that brings in or frees.
  int use(std::span<const Wire> wires, int change) {
    int gates = 0;
    for (const Wire wire : wires) {
      users_[wire] += change;
      if (users_[wire] == (change > 0 ? 1 : 0)) gates += is_logic(wire) + use(chosen_[wire], change);
    }
    return gates;
  }

  void choose_by_own_cost(Wire wire) {
    if (users_[wire] > 0) use(chosen_[wire], -1);
    chosen_[wire] = std::ranges::min(cuts_[wire], {}, [&](const Cut& cut) {
      use(cut, 1);
      return use(cut, -1);
    });
    if (users_[wire] > 0) use(chosen_[wire], 1);
  }

  TruthTable table_of(Wire wire, const Cut& cut) const {
    if (const auto at = std::ranges::find(cut, wire); at != cut.end()) return input_tables[at - cut.begin()];
    const Gate& gate = circuit_.gates[wire];
    if (wire <= Circuit::one) return gate.value;
    return apply_table(gate.value, table_of(gate.in[0], cut), table_of(gate.in[1], cut),
                       table_of(gate.in[2], cut));
  }

  Circuit build() const {
    Circuit merged{.lookup_table = circuit_.lookup_table};
    std::vector<Wire> numbers{Circuit::zero, Circuit::one};
    numbers.resize(cuts_.size());
    for (std::size_t wire = Circuit::one + 1; wire < cuts_.size(); ++wire) {
      if (users_[wire] == 0) continue;
      Gate gate = circuit_.gates[wire];
      gate.in = {};
      std::ranges::transform(chosen_[wire], gate.in.begin(), [&](Wire source) { return numbers[source]; });
      numbers[wire] =
          is_logic(wire) ? merged.add_logic(table_of(wire, chosen_[wire]), gate.in) : merged.add(gate);
    }
    for (const Wire output : circuit_.outputs) merged.outputs.push_back(numbers[output]);
    merged.prune();
    return merged;
  }

  const Circuit& circuit_;
  std::vector<std::vector<Cut>> cuts_;
  std::vector<Cut> chosen_;
  std::vector<int> users_;  // Among the chosen cuts of gates in use, and the outputs.
};

}  // namespace

Circuit with_three_input_gates(const Circuit& circuit) {
  return GateMerger(circuit).merge();
}

}  // namespace petri
