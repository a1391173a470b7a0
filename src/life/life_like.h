#pragma once

#include "life/counts.h"
#include "life/life_circuit.h"
#include "life/rule.h"

namespace petri {

/// Whose a cell is when there are two players. It never changes who lives.
enum class Colouring { none, majority, immigration };

/// Life and its relatives: the number of live neighbours decides who lives. The default is Conway's Life.
struct LifeLike {
  Counts counts;
  Colouring colouring = Colouring::none;
  /// Set on the octagon board, where `counts` is for the octagons and this for the small squares.
  std::optional<Counts> squares;

  static std::optional<LifeLike> parse(std::string_view text);
  RuleFacts facts() const;
  State next_state(const Neighbourhood& around) const;

  constexpr Circuit circuit(GateSize size) const {
    Circuit gates;
    const Signal cell = Signal::input(gates, Gate::Op::plane, 0);
    const Signal second = Signal::input(gates, Gate::Op::plane, 1);
    const std::array<Signal, 2> next =
        counts == Counts{} && !squares ? life_circuit(cell, second, colouring == Colouring::majority, size)
                                       : counting_circuit(cell, second);
    return circuit_giving(std::span(next).first(colouring == Colouring::none ? 1 : 2));
  }

  friend constexpr bool operator==(const LifeLike&, const LifeLike&) = default;

 private:
  constexpr unsigned births() const { return counts.birth | (squares ? squares->birth : 0); }
  constexpr bool has_tied_births() const {
    constexpr unsigned even_counts = 0b1'0101'0100;
    return colouring != Colouring::none && (births() & even_counts) != 0;
  }

  constexpr std::array<Signal, 2> counting_circuit(Signal cell, Signal second) const {
    // Above and below an octagon lie squares, which have no diagonal neighbours.
    const Signal octagons =
        squares ? Signal::input(*cell.circuit, Gate::Op::even_cells) : cell.constant(false);
    const NeighbourCount neighbours(cell, octagons);
    Signal alive = neighbours.lives(cell, counts);
    if (squares) alive = choose(octagons, alive, neighbours.lives(cell, *squares, 4));
    return {alive, alive & goes_to_second(cell, second, neighbours, NeighbourCount(second, octagons))};
  }

  /// With n neighbours, m of them the second player's, and t = 1 if that player wins a tie: whether
  /// 2m + t > n. That is the carry out of adding 2m + t to n with its digits inverted.
  constexpr Signal goes_to_second(Signal cell, Signal second, const NeighbourCount& all,
                                  const NeighbourCount& seconds) const {
    const bool survivors_vote = colouring == Colouring::majority;
    // Only the counts at which a vote is held matter, and for most rules that fixes some digits of n.
    const unsigned voting =
        births() | (survivors_vote ? counts.survival | (squares ? squares->survival : 0) : 0);
    const auto inverted_digit = [&](int digit) {
      constexpr std::array<unsigned, 4> counts_with_digit{0x0aa, 0x0cc, 0x0f0, 0x100};
      if ((voting & counts_with_digit[digit]) == 0) return cell.constant(true);
      if ((voting & ~counts_with_digit[digit]) == 0) return cell.constant(false);
      return ~all.digits[digit];
    };
    const auto carry_out = [&](Signal carry, int digit) {
      return majority(seconds.digits[digit], carry, inverted_digit(digit + 1));
    };
    Signal tie = survivors_vote ? second : cell.constant(false);
    if (has_tied_births()) tie = tie | (Signal::input(*cell.circuit, Gate::Op::odd_ties) & ~cell);
    Signal wins = carry_out(tie & inverted_digit(0), 0);
    if (voting < 1 << 4) {
      // Among three neighbours at most, any two win.
      wins = (wins | seconds.twos[0]) | (seconds.twos[1] | seconds.twos[2] | seconds.twos[3]);
    } else {
      wins = carry_out(carry_out(wins, 1), 2);
      if (voting >> 8) wins = wins | seconds.digits[3];
    }
    return survivors_vote ? wins : second | (wins & ~cell);
  }
};

constexpr LifeLike life_rule(Colouring colouring = Colouring::none) {
  return {Counts{}, colouring, std::nullopt};
}

/// B3/S23+B23/S14.
constexpr LifeLike octagon_rule(Colouring colouring = Colouring::none) {
  return {Counts{}, colouring, Counts{1 << 2 | 1 << 3, 1 << 1 | 1 << 4}};
}

/// Only Life-like rules have colours: any other has none, and stays as it is.
Colouring colouring_of(const Rule& rule);
Rule with_colouring(const Rule& rule, Colouring colouring);

}  // namespace petri
