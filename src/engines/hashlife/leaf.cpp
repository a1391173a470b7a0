#include "engines/hashlife/leaf.h"

#include <cstring>

#include "life/circuit_evaluation.h"
#include "life/rule_circuit.h"

namespace petri::hashlife {
namespace {

using Rows = LeafKernel::Rows;
using FourRows = std::uint32_t __attribute__((vector_size(16)));
using HalfRows = std::uint16_t __attribute__((vector_size(16)));
using FourHalfRows = std::uint16_t __attribute__((vector_size(8)));
using Table = LeafKernel::Table;
using Sums = std::array<Rows, row_output::count>;
/// Vector j holds rows j, j + 4, … j + 28.
using Block = std::array<Rows, 4>;

constexpr Rows even_columns = Rows{} + 0x55555555;

template <Colouring colouring, bool octagons, bool programmable>
struct Family {
  static constexpr Rule rule = octagons ? octagon_rule(colouring) : life_rule(colouring);
  static constexpr RuleCircuit circuits = programmable ? compile_programmable(rule) : compile(rule);
  static constexpr Circuit row = circuits.row;
  static constexpr Circuit cell = circuits.cell;
};

[[gnu::always_inline]] inline void gather(const Plane* const* leaves, Block& block) {
#pragma GCC unroll 2
  for (int j = 0; j < 4; j += 2) {
    std::array<HalfRows, 4> parts;
#pragma GCC unroll 4
    for (int leaf = 0; leaf < 4; ++leaf) std::memcpy(&parts[leaf], &(*leaves[leaf])[j], sizeof(HalfRows));
    const auto& [nw, ne, sw, se] = parts;
    block[j] = __builtin_shufflevector(FourRows(__builtin_shufflevector(nw, ne, 0, 8, 1, 9, 2, 10, 3, 11)),
                                       FourRows(__builtin_shufflevector(sw, se, 0, 8, 1, 9, 2, 10, 3, 11)), 0,
                                       1, 2, 3, 4, 5, 6, 7);
    block[j + 1] = __builtin_shufflevector(
        FourRows(__builtin_shufflevector(nw, ne, 4, 12, 5, 13, 6, 14, 7, 15)),
        FourRows(__builtin_shufflevector(sw, se, 4, 12, 5, 13, 6, 14, 7, 15)), 0, 1, 2, 3, 4, 5, 6, 7);
  }
}

[[gnu::always_inline]] inline void take_centre(const Block& block, Plane& plane) {
#pragma GCC unroll 4
  for (int j = 0; j < 4; ++j) {
    const FourRows middle = __builtin_shufflevector(block[j], block[j], 2, 3, 4, 5) >> leaf_side / 2;
    plane[j] = std::bit_cast<std::uint64_t>(__builtin_convertvector(middle, FourHalfRows));
  }
}

/// The block's rim goes wrong by one cell a generation, which never reaches the centre.
template <class Family>
[[gnu::always_inline]] inline void step_block(const LeafKernel::Input& input, const Table& table,
                                              int generations, bool odd, Leaf& output) {
  constexpr int planes = Family::rule.planes();
  std::array<Block, planes> blocks;
  gather(&input[0], blocks[0]);
  if constexpr (planes == 2) gather(&input[4], blocks[1]);

  for (Rows ties = odd ? even_columns : ~even_columns; generations > 0; --generations, ties = ~ties) {
    std::array<Sums, 6> sums;  // For the block's four vectors, between those of the rows above and below.
#pragma GCC unroll 4
    for (int j = 0; j < 4; ++j) {
      std::array<Rows, row_input::count> in{};
#pragma GCC unroll 2
      for (int plane = 0; plane < planes; ++plane) {
        in[plane * row_input::per_plane + row_input::left] = blocks[plane][j] + blocks[plane][j];
        in[plane * row_input::per_plane + row_input::centre] = blocks[plane][j];
        in[plane * row_input::per_plane + row_input::right] = blocks[plane][j] >> 1;
      }
      in[row_input::octagons] = even_columns << j % 2;
      evaluate<Family::row>(in.data(), table.data(), sums[j + 1].data());
    }
#pragma GCC unroll 16
    for (int at = 0; at < row_output::count; ++at) {
      sums[0][at] = __builtin_shufflevector(sums[4][at], sums[4][at], 7, 0, 1, 2, 3, 4, 5, 6);
      sums[5][at] = __builtin_shufflevector(sums[1][at], sums[1][at], 1, 2, 3, 4, 5, 6, 7, 0);
    }
#pragma GCC unroll 4
    for (int j = 0; j < 4; ++j) {
      std::array<Rows, cell_input::table> in{};
      const int to_partner = j % 2 == 0 ? 1 : -1;
#pragma GCC unroll 16
      for (int at = 0; at < row_output::count; ++at) {
        in[cell_input::outer + at] = sums[j + 1 - to_partner][at];
        in[cell_input::middle + at] = sums[j + 1][at];
        in[cell_input::partner + at] = sums[j + 1 + to_partner][at];
      }
      in[cell_input::octagons] = even_columns << j % 2;
      in[cell_input::tie_to_second] = ties;
      Sums out;
      evaluate<Family::cell>(in.data(), table.data(), out.data());
      blocks[0][j] = out[0];
      if constexpr (planes == 2) blocks[1][j] = out[1];
    }
  }
  take_centre(blocks[0], output.alive);
  if constexpr (planes == 2) take_centre(blocks[1], output.second);
}

template <class Family>
void step_plain(const LeafKernel::Input& input, const Table& table, int generations, bool odd, Leaf& output) {
  step_block<Family>(input, table, generations, odd, output);
}

#ifdef __x86_64__
template <class Family>
[[gnu::target("avx2")]] void step_avx2(const LeafKernel::Input& input, const Table& table, int generations,
                                       bool odd, Leaf& output) {
  step_block<Family>(input, table, generations, odd, output);
}
#endif

template <class Family>
auto widest([[maybe_unused]] bool wide) {
#ifdef __x86_64__
  if (wide && __builtin_cpu_supports("avx2")) return step_avx2<Family>;
#endif
  return step_plain<Family>;
}

template <Colouring colouring>
auto kernel_for(const Rule& rule, bool wide) {
  if (rule == life_rule(colouring)) return widest<Family<colouring, false, false>>(wide);
  return rule.octagonal() ? widest<Family<colouring, true, true>>(wide)
                          : widest<Family<colouring, false, true>>(wide);
}

}  // namespace

LeafKernel::LeafKernel(const Rule& rule, bool wide)
    : function_(rule.colouring == Colouring::majority      ? kernel_for<Colouring::majority>(rule, wide)
                : rule.colouring == Colouring::immigration ? kernel_for<Colouring::immigration>(rule, wide)
                                                           : kernel_for<Colouring::none>(rule, wide)) {
  for (int index = 0; index < std::ssize(table_); ++index)
    table_[index] = table_bit(rule, index) ? ~Rows{} : Rows{};
}

}  // namespace petri::hashlife
