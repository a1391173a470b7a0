#pragma once

// What the families share that decide by the number of live neighbours: the spelling of those numbers, and
// the circuit that counts them.

#include <optional>
#include <string>
#include <string_view>

#include "life/circuit_signal.h"

namespace petri {

/// Bit n is set when n live neighbours give birth, or let a cell survive. The default is Life's.
struct Counts {
  std::uint16_t birth = 1 << 3;
  std::uint16_t survival = 1 << 2 | 1 << 3;

  constexpr bool lives(bool alive, int neighbours) const {
    return (alive ? survival : birth) >> neighbours & 1;
  }

  friend constexpr bool operator==(Counts, Counts) = default;
};

/// Reads a folded `spelling` such as "b3/s23" or "23/3", or gives nothing. Counts that cannot be are refused
/// as errors in `rule_text`.
std::optional<Counts> parse_counts(const std::string& spelling, int neighbours, std::string_view rule_text);

/// "23" for Life's survival.
std::string count_digits(std::uint16_t counts);

/// How many of each cell's neighbours are set in a signal.
struct NeighbourCount {
  /// The cells above and below one that is set in `unseen` have no diagonal neighbours.
  constexpr NeighbourCount(Signal cells, Signal unseen) {
    const Signal sides_low = cells.west() ^ cells.east();
    const Signal sides_high = cells.west() & cells.east();
    const Signal seen_low = sides_low & ~unseen;
    const Signal row_low = seen_low ^ cells;
    const Signal row_high = (sides_high & ~unseen) | (seen_low & cells);

    twos = {row_high.north(), sides_high, row_high.south(),
            majority(row_low.north(), row_low.south(), sides_low)};
    const Signal upper_odd = twos[0] ^ twos[1];
    const Signal lower_odd = twos[2] ^ twos[3];
    const Signal upper_four = twos[0] & twos[1];
    const Signal lower_four = twos[2] & twos[3];
    digits = {row_low.north() ^ row_low.south() ^ sides_low, upper_odd ^ lower_odd,
              (upper_four ^ lower_four) | (upper_odd & lower_odd), upper_four & lower_four};
  }

  /// Whether each cell is born or survives, where no count is above `most`, which is 4 or 8.
  constexpr Signal lives(Signal cell, Counts counts, int most = 8) const {
    if (counts == Counts{}) {
      // Exactly one pair of neighbours, and then a third or the cell itself.
      return digits[1] & ((twos[0] | twos[1]) ^ (twos[2] | twos[3])) & (digits[0] | cell);
    }
    const auto with = [&](int n) {
      return choose(cell, cell.constant(counts.lives(true, n)), cell.constant(counts.lives(false, n)));
    };
    const auto four_from = [&](int n) {
      const Signal high = choose(digits[0], with(n + 3), with(n + 2));
      return choose(digits[1], high, choose(digits[0], with(n + 1), with(n)));
    };
    const Signal low = four_from(0);
    if (most == 4) return choose(digits[2], with(4), low);
    // Eight has the same low digits as zero.
    const Signal below_eight = choose(digits[2], four_from(4), low);
    return with(8) == with(0) ? below_eight : choose(digits[3], with(8), below_eight);
  }

  std::array<Signal, 4> digits;  // The count in binary, from the lowest digit.
  std::array<Signal, 4> twos;    // Each stands for two neighbours; the upper digits are their sum.
};

}  // namespace petri
