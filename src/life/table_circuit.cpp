// The circuit is a decision diagram: each gate chooses between two smaller tables by one cell, and equal
// tables share their gates. The last three cells are those of one column, which one gate decides.
#include "life/table_circuit.h"

#include <map>
#include <string>

namespace petri {
namespace {

/// The cells in the order in which they are decided, counted in rows from the top left.
constexpr std::array<int, 9> deciding_order{0, 3, 6, 2, 5, 8, 1, 4, 7};

class Diagram {
 public:
  explicit Diagram(Signal cells) {
    const std::array columns{cells.west(), cells, cells.east()};
    for (const int cell : deciding_order) {
      const Signal column = columns[cell % 3];
      inputs_.push_back(cell < 3 ? column.north() : cell < 6 ? column : column.south());
    }
  }

  /// `answers` has a '0' or a '1' for each value of the inputs from `first` on.
  Signal signal_of(const std::string& answers, std::size_t first) {
    if (answers.size() == 1) return inputs_[0].constant(answers == "1");
    if (const auto found = known_.find(answers); found != known_.end()) return found->second;
    const Signal if_clear = signal_of(answers.substr(0, answers.size() / 2), first + 1);
    const Signal if_set = signal_of(answers.substr(answers.size() / 2), first + 1);
    return known_[answers] = choose(inputs_[first], if_set, if_clear);
  }

 private:
  std::vector<Signal> inputs_;
  std::map<std::string, Signal> known_;
};

}  // namespace

Signal table_circuit(Signal cells, const NineCellTable& table) {
  std::string answers;
  for (unsigned values = 0; values < 512; ++values) {
    unsigned index = 0;
    for (int at = 0; at < 9; ++at) index |= (values >> (8 - at) & 1) << (8 - deciding_order[at]);
    answers += table[index] ? '1' : '0';
  }
  return Diagram(cells).signal_of(answers, 0);
}

}  // namespace petri
