#pragma once

#include "life/circuit.h"
#include "life/circuit_ports.h"
#include "life/rule.h"

namespace petri {

/// The cell circuit of Life on squares. It works from the total of all nine cells, so that the sum of a pair
/// of rows serves both: a cell lives with a total of three, or of four if it is one of them.
constexpr Circuit life_cell_circuit(Colouring colouring) {
  using namespace cell_input;
  Circuit c;
  struct Digits {
    Wire one;
    Wire two;
    Wire four = Circuit::zero;
  };
  const auto sum_of = [&](int row, int plane) {
    return Digits{c.input(from_row(row, plane, row_output::sum_low)),
                  c.input(from_row(row, plane, row_output::sum_high))};
  };
  const auto sum_of_pair = [&](int plane) {
    const Digits a = sum_of(middle, plane);
    const Digits b = sum_of(partner, plane);
    const Wire carry = c.both(a.one, b.one);
    return Digits{c.differ(a.one, b.one), c.differ(c.differ(a.two, b.two), carry),
                  c.majority(a.two, b.two, carry)};
  };

  const Wire cell = c.input(from_row(middle, 0, row_output::cell));
  const Digits third = sum_of(outer, 0);
  const Digits pair = sum_of_pair(0);
  const Wire odd = c.differ(pair.one, third.one);
  // Rounded up to even, the total must be four: the four alone, or exactly two of the three wires worth two.
  const Wire odd_twos = c.differ(c.differ(pair.two, third.two), c.either(pair.one, third.one));
  const Wire three_or_four = c.without(c.differ(c.either(pair.two, third.two), pair.four), odd_twos);
  const Wire alive = c.both(three_or_four, c.either(odd, cell));
  c.outputs[0] = alive;
  if (colouring == Colouring::none) return c;

  // Three cells vote: all of a total of three, or the neighbours in a total of four. So the second player
  // wins when the twos digit of their cells, less one that abstains, is set.
  const bool survivors_vote = colouring == Colouring::majority;
  const Wire own = c.input(from_row(middle, 1, row_output::cell));
  const Wire abstains = survivors_vote ? c.without(own, odd) : Circuit::zero;
  const Digits pair_votes = sum_of_pair(1);
  const Digits third_votes = sum_of(outer, 1);
  const Wire carry_or_borrow =
      c.both(c.differ(pair_votes.one, abstains), c.differ(third_votes.one, abstains));
  const Wire wins = c.differ(c.differ(pair_votes.two, third_votes.two), carry_or_borrow);
  c.outputs[1] = c.both(alive, survivors_vote ? wins : c.either(own, c.without(wins, cell)));
  return c;
}

}  // namespace petri
