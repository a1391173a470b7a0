#include "engines/gpu/rule_glsl.h"

#include <fmt/ranges.h>

#include <set>

namespace petri::gpu {
namespace {

/// An expression for each truth table, in the inputs {0}, {1} and {2}, of which a card's compiler makes one
/// instruction. It is the shortest that does not end in an exclusive or, since compilers regroup those across
/// gates and so split them. Only parities must end in one.
std::array<std::string, 256> gate_expressions() {
  constexpr int most_operators = 4;
  std::array<std::string, 256> shortest{"0u"};
  shortest.back() = "~0u";
  std::array<std::string, 256> preferred;
  std::array<std::vector<int>, most_operators + 1> by_length;
  const auto add = [&](int length, int table, const std::string& expression) {
    if (!shortest[table].empty()) return;
    shortest[table] = expression;
    by_length[length].push_back(table);
  };
  for (int input = 0; input < 3; ++input) add(0, input_tables[input], fmt::format("{{{}}}", input));

  for (int length = 0; length <= most_operators; ++length) {
    for (int left_length = 0; left_length < length; ++left_length) {
      for (const int left : by_length[left_length]) {
        for (const int right : by_length[length - 1 - left_length]) {
          for (const auto& [sign, table] :
               {std::pair{'&', left & right}, {'|', left | right}, {'^', left ^ right}}) {
            std::string& expression = (sign == '^' ? shortest : preferred)[table];
            if (!expression.empty()) continue;
            const std::string found = fmt::format("({} {} {})", shortest[left], sign, shortest[right]);
            add(length, table, found);
            expression = found;
          }
        }
      }
    }
    for (const int table : std::vector(by_length[length])) add(length, table ^ 0xff, "~" + shortest[table]);
  }
  for (int table = 0; table < 256; ++table) {
    const auto is_used = [&](int input) { return depends_on(static_cast<TruthTable>(table), input); };
    if (is_used(0) && is_used(1) && is_used(2) && !preferred[table].empty())
      shortest[table] = preferred[table];
  }
  return shortest;
}

std::string expression_of(TruthTable table, const std::array<std::string, 3>& inputs) {
  static const std::array<std::string, 256> expressions = gate_expressions();
  return fmt::format(fmt::runtime(expressions[table]), inputs[0], inputs[1], inputs[2]);
}

/// Writes the body of a function. It works word by word, and each gate when it is first needed, which keeps
/// few values alive at once.
class BodyWriter {
 public:
  /// With `kept`, the function sees three rows, and adds the wires that it needs of them to that set.
  BodyWriter(const Circuit& circuit, Summing summing, int words, std::set<Wire>* kept)
      : circuit_(circuit), words_(words), down_first_(summing == Summing::down_first), kept_(kept) {}

  void assign(const std::string& target, Wire wire) {
    for (int word = 0; word < words_; ++word) {
      const std::string result = value(wire, word);
      text_ += fmt::format("{}.{} = {}; ", target, word_names[word], result);
    }
  }
  const std::string& text() const { return text_; }

 private:
  static constexpr std::string_view word_names = "xyzw";

  /// `row` is -1, 0 or 1, for the row above, at or below.
  std::string value(Wire wire, int word, int row = 0) {
    const Gate& gate = circuit_.gates[wire];
    if (wire <= Circuit::one) return expression_of(gate.value, {});
    if (gate.op == Gate::Op::even_cells)
      return fmt::format("{}even_cells.{}", row != 0 ? "~" : "", word_names[word]);
    if (gate.op == Gate::Op::odd_generation) return "odd_generation";
    if (kept_ && !gate.spans_rows && !(down_first_ && gate.spans_columns)) {
      kept_->insert(wire);
      return fmt::format("{}.w{}.{}", std::array{"above", "middle", "below"}[row + 1], wire,
                         word_names[word]);
    }
    std::string name = fmt::format("w{}{}", wire, word_names[word]);
    if (written_.insert(name).second) {
      const std::string expression = gate_expression(gate, word);
      text_ += fmt::format("uint {} = {}; ", name, expression);
    }
    return name;
  }

  /// The cells to the left or right are the same bits of the next word, except at a texel's ends.
  std::string beside(Wire wire, int word, int side) {
    if (word + side < 0) return value(wire, words_ - 1) + " << 1";
    return word + side >= words_ ? value(wire, 0) + " >> 1" : value(wire, word + side);
  }

  std::string gate_expression(const Gate& gate, int word) {
    using enum Gate::Op;
    const auto& [a, b, c] = gate.in;
    if (gate.op == plane) return fmt::format("row.plane[{}].{}", gate.value, word_names[word]);
    if (gate.op == ties_to_second) return fmt::format("ties_to_second.{}", word_names[word]);
    if (gate.op == logic) return expression_of(gate.value, {value(a, word), value(b, word), value(c, word)});
    const int side = gate.op == west || gate.op == north ? -1 : 1;
    const bool across = gate.op == west || gate.op == east;
    if (across == down_first_) return value(a, word, side);
    // On its side, every other word is also mirrored. Two words then share the gates that add them to each
    // other, as two rows do in life_circuit.h.
    return beside(a, word, down_first_ && word % 2 == 1 ? -side : side);
  }

  const Circuit& circuit_;
  int words_;
  bool down_first_;
  std::set<Wire>* kept_;
  std::set<std::string> written_;
  std::string text_;
};

}  // namespace

std::string rule_glsl(const Circuit& circuit, Summing summing, int words) {
  std::set<Wire> kept{Circuit::zero};  // GLSL has no empty struct.
  BodyWriter next(circuit, summing, words, &kept);
  for (std::size_t plane = 0; plane < circuit.outputs.size(); ++plane)
    next.assign(fmt::format("next.plane[{}]", plane), circuit.outputs[plane]);
  if (kept.size() > 1) kept.erase(Circuit::zero);
  BodyWriter keep(circuit, summing, words, nullptr);
  for (const Wire wire : kept) keep.assign(fmt::format("kept.w{}", wire), wire);
  return fmt::format(
      "struct Kept {{ uvec4 w{}; }}; "
      "Kept keep_row(Row row, uvec4 even_cells, uint odd_generation) {{ Kept kept; {}return kept; }} "
      "Row next_row(Kept above, Kept middle, Kept below, uvec4 even_cells, uvec4 ties_to_second, "
      "uint odd_generation) "
      "{{ Row next; {}return next; }}",
      fmt::join(kept, ", w"), keep.text(), next.text());
}

}  // namespace petri::gpu
