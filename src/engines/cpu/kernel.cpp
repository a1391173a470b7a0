#include "engines/cpu/kernel.h"

#include <utility>

#include "life/circuit_evaluation.h"
#include "life/rule_circuit.h"

// For bitwise logic these targets add nothing but compile time.
#define HWY_DISABLED_TARGETS \
  (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef PETRI_CPU_RECIPES
#define PETRI_CPU_RECIPES
namespace petri::cpu {
namespace {

struct Recipe {
  Rule rule;
  bool programmable = false;

  constexpr bool serves(const Rule& other) const {
    return programmable ? rule.colouring == other.colouring && rule.octagonal() == other.octagonal()
                        : rule == other;
  }
};

/// A rule gets the first kernel that serves it.
constexpr std::array recipes{
    Recipe{life_rule()},
    Recipe{life_rule(Colouring::majority)},
    Recipe{life_rule(Colouring::immigration)},
    Recipe{octagon_rule()},
    Recipe{octagon_rule(Colouring::majority)},
    Recipe{octagon_rule(Colouring::immigration)},
    Recipe{{{0b001001000, 0b000001100}}},  // HighLife
    Recipe{{{0b000000100, 0b000000000}}},  // Seeds
    Recipe{{{0b111001000, 0b111011000}}},  // Day & Night
    Recipe{life_rule(), true},
    Recipe{life_rule(Colouring::majority), true},
    Recipe{life_rule(Colouring::immigration), true},
    Recipe{octagon_rule(), true},
    Recipe{octagon_rule(Colouring::majority), true},
    Recipe{octagon_rule(Colouring::immigration), true},
};

template <std::size_t recipe>
constexpr RuleCircuit compiled =
    recipes[recipe].programmable ? compile_programmable(recipes[recipe].rule) : compile(recipes[recipe].rule);
template <std::size_t recipe>
constexpr Circuit row_circuit = compiled<recipe>.row;
template <std::size_t recipe>
constexpr Circuit cell_circuit = compiled<recipe>.cell;

}  // namespace
}  // namespace petri::cpu
#endif

HWY_BEFORE_NAMESPACE();
namespace petri::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int lanes = hn::MaxLanes(hn::CappedTag<Word, most_lanes>{});
using Line = Word __attribute__((vector_size(lanes * sizeof(Word)), may_alias));

/// A circuit's outputs.
struct Sums {
  Line at[row_output::count];
};

template <std::size_t recipe>
HWY_INLINE Sums sum_row(const Line* row, Line octagons) {
  const Line alive = row[0];
  const Line second = row[recipes[recipe].rule.planes() - 1];
  const Line inputs[row_input::count]{alive + alive, alive,       alive >> 1, second + second,
                                      second,        second >> 1, octagons};
  Sums sums;
  evaluate<row_circuit<recipe>, Line>(inputs, nullptr, sums.at);
  return sums;
}

template <std::size_t recipe, std::size_t... sum>
HWY_INLINE void step_row(Line* row, const Sums& outer, const Sums& middle, const Sums& partner, Line octagons,
                         Line ties, const Line* table, std::index_sequence<sum...> /*sums*/) {
  const Line inputs[cell_input::table]{outer.at[sum]..., middle.at[sum]..., partner.at[sum]..., octagons,
                                       ties};
  Sums next;
  evaluate<cell_circuit<recipe>>(inputs, table, next.at);
  row[0] = next.at[0];
  if constexpr (recipes[recipe].rule.two_colours()) row[1] = next.at[1];
}

template <std::size_t recipe>
void step(Word* HWY_RESTRICT rows, int count, const Word* octagon_line, const Word* tie_line,
          const Word* HWY_RESTRICT table_lines) {
  constexpr int stride = recipes[recipe].rule.planes();
  constexpr std::make_index_sequence<row_output::count> sums;
  const Line even = *reinterpret_cast<const Line*>(octagon_line);
  const Line odd = ~even;
  const Line ties = *reinterpret_cast<const Line*>(tie_line);
  const auto* table = reinterpret_cast<const Line*>(table_lines);
  auto* row = reinterpret_cast<Line*>(rows);

  // A pair of rows a turn, after which the sums are back in the registers that they started in.
  Sums above = sum_row<recipe>(row - stride, odd);
  Sums middle = sum_row<recipe>(row, even);
  for (const Line* const end = row + (count & -2) * stride; row != end; row += 2 * stride) {
    const Sums below = sum_row<recipe>(row + stride, odd);
    step_row<recipe>(row, above, middle, below, even, ties, table, sums);
    const Sums further = sum_row<recipe>(row + 2 * stride, even);
    step_row<recipe>(row + stride, further, below, middle, odd, ties, table, sums);
    above = below;
    middle = further;
  }
  if (count % 2)
    step_row<recipe>(row, above, middle, sum_row<recipe>(row + stride, odd), even, ties, table, sums);
}

using Piece = hn::CappedTag<Word, grain>;
constexpr int piece = hn::MaxLanes(Piece{});

void join(Word* to, const Word* left, const Word* middle, const Word* right, int count) {
  for (int y = 0; y < count; y += piece) {
    const auto sides = hn::Or(hn::ShiftRight<core - halo>(hn::LoadU(Piece{}, left + y)),
                              hn::ShiftLeft<core + halo>(hn::LoadU(Piece{}, right + y)));
    hn::StoreU(hn::Or(sides, hn::ShiftLeft<halo>(hn::LoadU(Piece{}, middle + y))), Piece{}, to + y);
  }
}

/// Transposes a square of words, as many a side as a piece holds.
template <class D>
HWY_INLINE void transpose(D d, const Word* from, std::ptrdiff_t from_pitch, Word* to,
                          std::ptrdiff_t to_pitch) {
  const auto first = hn::LoadU(d, from);
  if constexpr (hn::MaxLanes(D{}) == 1) {
    hn::StoreU(first, d, to);
  } else {
    const auto second = hn::LoadU(d, from + from_pitch);
    const auto even = InterleaveLower(d, first, second);
    const auto odd = InterleaveUpper(d, first, second);
    if constexpr (hn::MaxLanes(D{}) == 2) {
      hn::StoreU(even, d, to);
      hn::StoreU(odd, d, to + to_pitch);
    } else {
      const auto third = hn::LoadU(d, from + 2 * from_pitch);
      const auto fourth = hn::LoadU(d, from + 3 * from_pitch);
      const auto later_even = InterleaveLower(d, third, fourth);
      const auto later_odd = InterleaveUpper(d, third, fourth);
      hn::StoreU(ConcatLowerLower(d, later_even, even), d, to);
      hn::StoreU(ConcatLowerLower(d, later_odd, odd), d, to + to_pitch);
      hn::StoreU(ConcatUpperUpper(d, later_even, even), d, to + 2 * to_pitch);
      hn::StoreU(ConcatUpperUpper(d, later_odd, odd), d, to + 3 * to_pitch);
    }
  }
}

void interleave(const Word* columns, int pitch, Word* lines, int stride, int count) {
  for (std::ptrdiff_t y = 0; y < count; y += piece) {
    for (std::ptrdiff_t lane = 0; lane < lanes; lane += piece) {
      transpose(Piece{}, columns + lane * pitch + y, pitch, lines + y * stride + lane, stride);
    }
  }
}

void separate(Word* columns, int pitch, const Word* lines, int stride, int count) {
  for (std::ptrdiff_t y = 0; y < count; y += piece) {
    for (std::ptrdiff_t lane = 0; lane < lanes; lane += piece) {
      transpose(Piece{}, lines + y * stride + lane, stride, columns + lane * pitch + y, pitch);
    }
  }
}

Trace store(const Word* from, Word kept, const Word* before, Word* after, int count) {
  const auto mask = hn::Set(Piece{}, kept);
  auto changed = hn::Zero(Piece{});
  auto live = hn::Zero(Piece{});
  for (int y = 0; y < count; y += piece) {
    const auto cells = hn::And(hn::ShiftRight<halo>(hn::LoadU(Piece{}, from + y)), mask);
    changed = hn::Or(changed, hn::Xor(cells, hn::LoadU(Piece{}, before + y)));
    live = hn::Or(live, cells);
    hn::StoreU(cells, Piece{}, after + y);
  }
  Word parts[2][piece];
  hn::StoreU(changed, Piece{}, parts[0]);
  hn::StoreU(live, Piece{}, parts[1]);
  Trace trace;
#pragma GCC unroll 4
  for (int part = 0; part < piece; ++part)
    trace = {trace.changed | parts[0][part], trace.live | parts[1][part]};
  return trace;
}

template <std::size_t... recipe>
auto step_for(std::size_t wanted, std::index_sequence<recipe...> /*all*/) {
  return std::array{&step<recipe>...}.at(wanted);
}

void equip(Kernel& kernel, std::size_t recipe) {
  kernel.step = step_for(recipe, std::make_index_sequence<recipes.size()>{});
  kernel.join = join;
  kernel.interleave = interleave;
  kernel.separate = separate;
  kernel.store = store;
  kernel.instructions = HWY_TARGET == HWY_AVX3 ? "AVX-512" : hwy::TargetName(HWY_TARGET);
  kernel.lanes = lanes;
}

}  // namespace petri::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::cpu {

HWY_EXPORT(equip);

Kernel::Kernel(const Rule& rule) : planes(rule.planes()) {
  const auto recipe = std::ranges::find_if(recipes, [&](const Recipe& each) { return each.serves(rule); });
  HWY_DYNAMIC_DISPATCH(equip)(*this, recipe - recipes.begin());
  for (int word = 0; word < table_size * lanes; ++word)
    table[word] = table_bit(rule, word / lanes) ? ~Word{0} : 0;
}

}  // namespace petri::cpu
#endif
