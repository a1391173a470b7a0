#pragma once

#include <algorithm>
#include <bit>

#include "life/circuit_ports.h"
#include "life/life_circuit.h"
#include "life/rule.h"

namespace petri {

struct RuleCircuit {
  Circuit row;
  Circuit cell;
};

/// The value, in every bit, of a programmable circuit's input `cell_input::table + index`.
constexpr bool table_bit(const Rule& rule, int index) {
  const Counts counts = index < 18 ? rule.counts : rule.squares.value_or(Counts{});
  return ((index % 2 ? counts.survival : counts.birth) >> (index % 18 / 2) & 1) != 0;
}

namespace detail {

constexpr Circuit build_row_circuit(const Rule& rule) {
  Circuit c;
  for (int plane = 0; plane < rule.planes(); ++plane) {
    const Wire left = c.input(plane * row_input::per_plane + row_input::left);
    const Wire centre = c.input(plane * row_input::per_plane + row_input::centre);
    const Wire right = c.input(plane * row_input::per_plane + row_input::right);
    const Wire sides_low = c.differ(left, right);
    const Wire sides_high = c.both(left, right);
    // Above and below an octagon lie squares, which have no diagonal neighbours.
    const Wire unseen = rule.octagonal() ? c.input(row_input::octagons) : Circuit::zero;
    const Wire seen_low = c.without(sides_low, unseen);
    const int out = plane * row_output::per_plane;
    c.outputs[out + row_output::cell] = centre;
    c.outputs[out + row_output::sides_low] = sides_low;
    c.outputs[out + row_output::sides_high] = sides_high;
    c.outputs[out + row_output::sum_low] = c.differ(seen_low, centre);
    c.outputs[out + row_output::sum_high] = c.either(c.without(sides_high, unseen), c.both(seen_low, centre));
  }
  return c;
}

class CellCircuitBuilder {
 public:
  constexpr CellCircuitBuilder(const Rule& rule, bool programmable)
      : rule_(rule), programmable_(programmable) {}

  constexpr Circuit build() {
    const Wire cell = c_.input(cell_input::from_row(cell_input::middle, 0, row_output::cell));
    const Count neighbours = count_neighbours(0);
    Wire alive = lives(neighbours, cell, rule_.counts, 0, 8);
    if (rule_.squares) {
      alive =
          c_.choose(c_.input(cell_input::octagons), alive, lives(neighbours, cell, *rule_.squares, 18, 4));
    }
    c_.outputs[0] = alive;
    if (rule_.two_colours()) c_.outputs[1] = c_.both(alive, goes_to_second(neighbours, cell));
    return c_;
  }

 private:
  /// A neighbour count as binary digits, with the four wires of weight two that its upper digits sum.
  struct Count {
    std::array<Wire, 4> digits;
    std::array<Wire, 4> twos;
  };

  constexpr Count count_neighbours(int plane) {
    const auto in = [&](int row, int name) { return c_.input(cell_input::from_row(row, plane, name)); };
    const Wire outer = in(cell_input::outer, row_output::sum_low);
    const Wire partner = in(cell_input::partner, row_output::sum_low);
    const Wire sides = in(cell_input::middle, row_output::sides_low);
    const std::array<Wire, 4> twos{
        in(cell_input::outer, row_output::sum_high), in(cell_input::middle, row_output::sides_high),
        in(cell_input::partner, row_output::sum_high), c_.majority(outer, partner, sides)};
    const Wire upper_odd = c_.differ(twos[0], twos[1]);
    const Wire lower_odd = c_.differ(twos[2], twos[3]);
    const Wire upper_four = c_.both(twos[0], twos[1]);
    const Wire lower_four = c_.both(twos[2], twos[3]);
    return {{c_.differ(c_.differ(outer, partner), sides), c_.differ(upper_odd, lower_odd),
             c_.either(c_.differ(upper_four, lower_four), c_.both(upper_odd, lower_odd)),
             c_.both(upper_four, lower_four)},
            twos};
  }

  constexpr Wire lives(const Count& count, Wire cell, Counts counts, int table_start, int most) {
    const auto& digits = count.digits;
    const auto& twos = count.twos;
    if (!programmable_ && counts == Counts{}) {
      // B3/S23, for the octagons: exactly one pair of neighbours, and then a third or the cell itself.
      const Wire one_half = c_.differ(c_.either(twos[0], twos[1]), c_.either(twos[2], twos[3]));
      return c_.both(c_.both(digits[1], one_half), c_.either(digits[0], cell));
    }
    const auto entry = [&](int index) {
      if (programmable_) return c_.input(cell_input::table + table_start + index);
      return table_bit(rule_, table_start + index) ? Circuit::one : Circuit::zero;
    };
    const auto with = [&](int n) { return c_.choose(cell, entry(2 * n + 1), entry(2 * n)); };
    const auto four_from = [&](int n) {
      const Wire high = c_.choose(digits[0], with(n + 3), with(n + 2));
      return c_.choose(digits[1], high, c_.choose(digits[0], with(n + 1), with(n)));
    };
    const Wire low = four_from(0);
    if (most == 4) return c_.choose(digits[2], with(4), low);
    // Eight has the same low digits as zero.
    const Wire below_eight = c_.choose(digits[2], four_from(4), low);
    return with(8) == with(0) ? below_eight : c_.choose(digits[3], with(8), below_eight);
  }

  /// With n neighbours, m of them the second player's and t the winner of a tie: whether 2m + t > n.
  /// Only cells that live on matter, which fixes some digits of n for most rules.
  constexpr Wire goes_to_second(const Count& neighbours, Wire cell) {
    const Counts squares = rule_.squares.value_or(Counts{0, 0});
    const bool survivors_vote = rule_.colouring == Colouring::majority;
    const unsigned births = programmable_ ? 0x1fe : rule_.counts.birth | squares.birth;
    const unsigned survivals = programmable_ ? 0x1ff : rule_.counts.survival | squares.survival;
    const unsigned voting = births | (survivors_vote ? survivals : 0);
    const auto digit_is_clear = [&](int digit) {
      constexpr std::array<unsigned, 4> counts_with_digit{0x0aa, 0x0cc, 0x0f0, 0x100};
      if ((voting & counts_with_digit[digit]) == 0) return Circuit::one;
      if ((voting & ~counts_with_digit[digit]) == 0) return Circuit::zero;
      return c_.inverse(neighbours.digits[digit]);
    };

    const Wire own = c_.input(cell_input::from_row(cell_input::middle, 1, row_output::cell));
    const Wire tied_birth =
        programmable_ || rule_.has_tied_births() ? c_.input(cell_input::tie_to_second) : Circuit::zero;
    const Wire tie = c_.either(survivors_vote ? own : Circuit::zero, c_.without(tied_birth, cell));
    const Count seconds = count_neighbours(1);
    const auto& digits = seconds.digits;
    const auto& twos = seconds.twos;
    const auto compare = [&](Wire carry, int digit) {
      return c_.majority(digits[digit], carry, digit_is_clear(digit + 1));
    };
    Wire wins = compare(c_.both(tie, digit_is_clear(0)), 0);
    if (voting < 1 << 4) {
      wins = c_.either(c_.either(wins, twos[0]), c_.either(c_.either(twos[1], twos[2]), twos[3]));
    } else {
      wins = compare(compare(wins, 1), 2);
      if (voting >> 8) wins = c_.either(wins, digits[3]);
    }
    return survivors_vote ? wins : c_.either(own, c_.without(wins, cell));
  }

  Rule rule_;
  bool programmable_;
  Circuit c_;
};

}  // namespace detail

constexpr RuleCircuit compile(const Rule& rule) {
  return {detail::build_row_circuit(rule), rule == life_rule(rule.colouring)
                                               ? life_cell_circuit(rule.colouring)
                                               : detail::CellCircuitBuilder(rule, false).build()};
}

/// One circuit for all rules with the colouring and tiling of `family`, whose counts arrive as inputs. It
/// serves kernels that are compiled ahead of time.
constexpr RuleCircuit compile_programmable(const Rule& family) {
  return {detail::build_row_circuit(family), detail::CellCircuitBuilder(family, true).build()};
}

}  // namespace petri
