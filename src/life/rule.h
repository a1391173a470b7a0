#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "life/circuit.h"
#include "life/state.h"

namespace petri {

/// What a state stands for, from which each theme derives its colour.
struct StateLook {
  enum class Kind { dead, live, player_one, player_two, dying };

  std::string name;
  Kind kind = Kind::dead;
  float fade = 0;  // Of a dying state: from 0 for the first, towards 1 for the last.

  bool alive() const { return kind != Kind::dead && kind != Kind::dying; }
};

/// `square` if turning or reflecting a pattern does not change who lives.
enum class Symmetry { none, square };

/// All that the rest of Petri needs to know of a rule, apart from how it steps.
struct RuleFacts {
  std::string spelling;           // The one that files and reports use. It tells rules apart.
  std::vector<StateLook> states;  // From state 0.
  int range = 1;                  // How far a cell sees.
  Symmetry symmetry = Symmetry::square;
  bool octagonal = false;
  /// Whether a birth can have as many parents of one colour as of the other, which makes the result depend on
  /// the column and the generation.
  bool has_tied_births = false;
};

/// One cell and those around it, at a byte each.
struct Neighbourhood {
  const State* centre = nullptr;
  std::ptrdiff_t pitch = 0;  // Bytes from one row to the next.
  Point cell;
  Generation generation = 0;

  State at(int dx, int dy) const { return centre[dy * pitch + dx]; }
};

/// A type whose values are the rules of one family. rule.cpp lists them.
template <class Family>
concept RuleFamily = requires(const Family rule, std::string_view text, Neighbourhood around, GateSize size) {
  // An optional rule: nothing if the text is not of this family, and InputError if it is, but is wrong.
  Family::parse(text);
  { rule.facts() } -> std::same_as<RuleFacts>;
  // The definition of the rule, for the reference engine: as plain as can be.
  { rule.next_state(around) } -> std::same_as<State>;
  // The same for the fast engines. A family may ignore the size, and leave it to with_three_input_gates.
  { rule.circuit(size) } -> std::same_as<Circuit>;
};

/// A rule of any family. It is cheap to copy.
class Rule {
 public:
  /// Conway's Life.
  Rule();
  // There is no moving, which would leave a rule without a definition.
  Rule(const Rule&) = default;
  Rule& operator=(const Rule&) = default;

  template <RuleFamily Family>
  Rule(const Family& rule)
      : definition_(std::make_shared<Definition>(Definition{rule, rule.facts(),
                                                            std::bind_front(&Family::next_state, rule),
                                                            std::bind_front(&Family::circuit, rule)})) {}

  /// The rule in its family's own terms, or null if it is of another.
  template <class Family>
  const Family* as() const {
    return std::any_cast<Family>(&definition_->family);
  }

  int states() const { return static_cast<int>(facts().states.size()); }
  State highest_state() const { return static_cast<State>(states() - 1); }
  int planes() const { return planes_for(highest_state()); }
  const StateLook& look(State state) const { return facts().states.at(state); }
  bool two_colours() const { return look(live_state).kind == StateLook::Kind::player_one; }
  int range() const { return facts().range; }
  Symmetry symmetry() const { return facts().symmetry; }
  bool octagonal() const { return facts().octagonal; }
  bool has_tied_births() const { return facts().has_tied_births; }

  State next_state(const Neighbourhood& around) const { return definition_->next_state(around); }
  Circuit circuit(GateSize size) const;

  /// The spelling for files and reports: "B3/S23", "LifeMajority", "345/2/4".
  friend std::string to_string(const Rule& rule) { return rule.facts().spelling; }
  friend bool operator==(const Rule& a, const Rule& b) { return a.facts().spelling == b.facts().spelling; }

 private:
  struct Definition {
    std::any family;
    RuleFacts facts;
    std::function<State(const Neighbourhood&)> next_state;
    std::function<Circuit(GateSize)> circuit;
  };

  const RuleFacts& facts() const { return definition_->facts; }

  std::shared_ptr<const Definition> definition_;
};

/// On the octagon board, whether the cell is an octagon and not a small square.
constexpr bool is_octagon(Point cell) {
  return ((cell.x + cell.y) & 1) == 0;
}

/// Reads any accepted spelling, without a board suffix. Throws InputError naming what is unsupported.
Rule parse_rule(std::string_view text);

/// For a family's parser: `why` continues the sentence "rule X".
[[noreturn]] void refuse_rule(std::string_view text, std::string_view why);

}  // namespace petri
