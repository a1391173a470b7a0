#pragma once

#include <array>
#include <cstdint>

#include "life/circuit_ports.h"
#include "life/rule.h"

namespace petri::hashlife {

inline constexpr int leaf_level = 4;
inline constexpr int leaf_side = 1 << leaf_level;

/// One bit for each of 16×16 cells. Word j holds rows j, j + 4, j + 8 and j + 12, which puts the rows above
/// and below a row in the same lane of the kernel's other vectors.
using Plane = std::array<std::uint64_t, 4>;

constexpr std::uint64_t row_of(const Plane& plane, int y) {
  return plane[y % 4] >> y / 4 * leaf_side & 0xffff;
}

/// The row must be blank so far.
constexpr void put_row(Plane& plane, int y, std::uint64_t cells) {
  plane[y % 4] |= (cells & 0xffff) << y / 4 * leaf_side;
}

struct Leaf {
  Plane alive{};
  Plane second{};
};

/// Steps 32×32 cells by the rule's circuit, all in registers.
class LeafKernel {
 public:
  /// The planes of four leaves: alive for nw, ne, sw and se, then second for the same.
  using Input = std::array<const Plane*, 8>;
  /// The shape is fixed at eight rows a vector, which the compiler's own vectors give on any processor.
  using Rows = std::uint32_t __attribute__((vector_size(32)));
  using Table = std::array<Rows, table_size>;

  /// `wide` allows the widest vectors that this processor has.
  explicit LeafKernel(const Rule& rule, bool wide = true);

  /// The central leaf after 0 to 8 generations. With one colour, no second plane is read or written.
  void step(const Input& input, int generations, bool from_odd_generation, Leaf& output) const {
    function_(input, table_, generations, from_odd_generation, output);
  }

 private:
  void (*function_)(const Input&, const Table&, int, bool, Leaf&) = nullptr;
  alignas(sizeof(Rows)) Table table_{};
};

}  // namespace petri::hashlife
