#include "engines/cpu/kernel.h"

#include <utility>

#include "engines/cpu/compiled_rules.h"

// For bitwise logic these targets add nothing but compile time.
#define HWY_DISABLED_TARGETS \
  (HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int lanes = hn::MaxLanes(hn::CappedTag<Word, most_lanes>{});
using Line = Word __attribute__((vector_size(lanes * sizeof(Word)), may_alias));

#if HWY_TARGET == HWY_AVX3
constexpr GateSize gate_size = GateSize::three_inputs;
#else
constexpr GateSize gate_size = GateSize::two_inputs;
#endif

template <TruthTable table>
HWY_INLINE Line logic(Line a, Line b, Line c) {
  if constexpr (table == 0 || table == 0xff) {
    return table == 0 ? Line{} : ~Line{};
  } else if constexpr (std::ranges::count(input_tables, table) != 0) {
    return table == input_tables[0] ? a : table == input_tables[1] ? b : c;
#if HWY_TARGET == HWY_AVX3
  } else if constexpr (depends_on(table, 2)) {
    return Line(_mm512_ternarylogic_epi64(__m512i(c), __m512i(b), __m512i(a), table));
#endif
  } else {
    using enum Formula::Op;
    constexpr Formula formula = formula_of(table);
    const Line left = logic<formula.left>(a, b, c);
    const Line right = logic<formula.right>(a, b, c);
    if constexpr (formula.op == and_not) return left & ~right;
    return formula.op == bit_and ? left & right : formula.op == bit_or ? left | right : left ^ right;
  }
}

/// The kernel of one of `compiled_rules`. All is inlined and every index is a constant, so the wires live in
/// registers.
template <std::size_t number>
class Compiled {
 public:
  static void step(Word* HWY_RESTRICT rows, int count, const Word* even_line, const Word* tie_line,
                   const Program& /*program*/) {
    const Line even = *reinterpret_cast<const Line*>(even_line);
    const Line odd = ~even;
    const Line ties = *reinterpret_cast<const Line*>(tie_line);
    auto* row = reinterpret_cast<Line*>(rows);

    // A pair of rows a turn. These rules are the same upside down, which is how the second row is stepped, so
    // that gates on just those two rows are evaluated once.
    Sums above = sum_row(row - planes, odd);
    Sums middle = sum_row(row, even);
    for (const Line* const end = row + (count & -2) * planes; row != end; row += 2 * planes) {
      const Sums below = sum_row(row + planes, odd);
      step_row(row, above, middle, below, ties);
      const Sums further = sum_row(row + 2 * planes, even);
      step_row(row + planes, further, below, middle, ties);
      above = below;
      middle = further;
    }
    if (count % 2) step_row(row, above, middle, sum_row(row + planes, odd), ties);
  }

 private:
  using Fixed = FixedCircuit<number, gate_size>;
  static constexpr int planes = Fixed::outputs.size();

  /// The circuit's row outputs.
  struct Sums {
    Line at[Fixed::row_outputs.size()];
  };

  struct Inputs {
    const Line* row;
    Line even_cells;
    Line odd_ties;
    const Sums* north;
    const Sums* middle;
    const Sums* south;
  };

  template <bool spans_rows, Wire wire>
  static HWY_INLINE Line value_of(const Line* wires, const Inputs& in) {
    using enum Gate::Op;
    constexpr Gate gate = Fixed::gates[wire];
    constexpr auto sum = Fixed::row_output_of(gate.op == north || gate.op == south ? gate.in[0] : wire);
    constexpr Wire a = gate.in[0], b = gate.in[1], c = gate.in[2];
    if constexpr (wire <= Circuit::one)
      return HWY_NAMESPACE::logic<gate.value>(Line{}, Line{}, Line{});
    else if constexpr (gate.spans_rows != spans_rows && spans_rows && sum >= 0)
      return in.middle->at[sum];
    else if constexpr (gate.spans_rows != spans_rows)
      return Line{};
    else if constexpr (gate.op == plane)
      return in.row[gate.value];
    else if constexpr (gate.op == even_cells)
      return in.even_cells;
    else if constexpr (gate.op == odd_ties)
      return in.odd_ties;
    else if constexpr (gate.op == west)
      return wires[a] + wires[a];
    else if constexpr (gate.op == east)
      return wires[a] >> 1;
    else if constexpr (gate.op == north)
      return in.north->at[sum];
    else if constexpr (gate.op == south)
      return in.south->at[sum];
    else
      return HWY_NAMESPACE::logic<gate.value>(wires[a], wires[b], wires[c]);
  }

  /// Evaluates the gates of one row or those of several, and stores the `wanted` wires.
  template <bool spans_rows, auto wanted, std::size_t... wire, std::size_t... at>
  static HWY_INLINE void evaluate(const Inputs& in, Line* out, std::index_sequence<wire...> /*wires*/,
                                  std::index_sequence<at...> /*results*/) {
    Line wires[sizeof...(wire)];
    ((wires[wire] = value_of<spans_rows, wire>(wires, in)), ...);
    ((out[at] = wires[std::integral_constant<Wire, wanted[at]>::value]), ...);
  }

  static HWY_INLINE Sums sum_row(const Line* row, Line even_cells) {
    Sums sums;
    evaluate<false, Fixed::row_outputs>(Inputs{row, even_cells, Line{}}, sums.at,
                                        std::make_index_sequence<Fixed::gates.size()>{},
                                        std::make_index_sequence<Fixed::row_outputs.size()>{});
    return sums;
  }

  static HWY_INLINE void step_row(Line* row, const Sums& north, const Sums& middle, const Sums& south,
                                  Line ties) {
    evaluate<true, Fixed::outputs>(Inputs{row, Line{}, ties, &north, &middle, &south}, row,
                                   std::make_index_sequence<Fixed::gates.size()>{},
                                   std::make_index_sequence<planes>{});
  }
};

template <TruthTable table>
void logic_rows(Line* out, const Line* a, const Line* b, const Line* c, int count) {
#pragma GCC unroll 2
  for (int row = 0; row < count; ++row) out[row] = logic<table>(a[row], b[row], c[row]);
}

template <std::size_t... table>
constexpr auto all_logic_rows(std::index_sequence<table...> /*tables*/) {
  return std::array{&logic_rows<table>...};
}

/// The kernel of any circuit.
void interpret(Word* words, int count, const Word* even_line, const Word* tie_line, const Program& program) {
  using enum Gate::Op;
  static constexpr auto by_table = all_logic_rows(std::make_index_sequence<256>{});
  const int planes = static_cast<int>(program.inputs.size());
  Line scratch[Program::scratch_rows];
  Line* rows = reinterpret_cast<Line*>(words);
  Line even = *reinterpret_cast<const Line*>(even_line);
  // Runs of equal length, as a short last one would cost nearly as much as a full one.
  const int run = static_cast<int>(ceil_div(count, ceil_div(count, program.rows)));
  for (int done = 0, size = 0; done < count; done += size, rows += size * planes) {
    const int previous = std::exchange(size, std::min(run, count - done));
    for (int number = 0; number < planes; ++number) {
      Line* const input = scratch + program.inputs[number];
      // After the first run, the row above has been stepped already, and only the scratch has its old cells.
      input[0] = done == 0 ? rows[number - planes] : input[previous];
      for (int row = 0; row <= size; ++row) input[row + 1] = rows[row * planes + number];
    }
    for (const auto& [op, table, out_at, in, extra_rows] : program.instructions) {
      Line* const out = scratch + out_at;
      const Line* const a = scratch + in[0];
      const int length = size + extra_rows;
      if (op == Gate::Op::logic) {
        by_table[table](out, a, scratch + in[1], scratch + in[2], length);
      } else if (op == west) {
        for (int row = 0; row < length; ++row) out[row] = a[row] + a[row];
      } else if (op == east) {
        for (int row = 0; row < length; ++row) out[row] = a[row] >> 1;
      } else if (op == even_cells) {
        for (int row = 0; row < length; ++row) out[row] = (done + row) % 2 ? even : ~even;
      } else {
        for (int row = 0; row < length; ++row) out[row] = *reinterpret_cast<const Line*>(tie_line);
      }
    }
    for (int number = 0; number < planes; ++number) {
      const Line* const output = scratch + program.outputs[number];
      for (int row = 0; row < size; ++row) rows[row * planes + number] = output[row];
    }
  }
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
    trace = {trace.changed | parts[0][part], trace.occupied | parts[1][part]};
  return trace;
}

template <std::size_t... number>
constexpr auto all_steps(std::index_sequence<number...> /*rules*/) {
  return std::array{&Compiled<number>::step..., &interpret};
}

void equip(Kernel& kernel, std::size_t compiled_rule) {
  kernel.step = all_steps(std::make_index_sequence<compiled_rules.size()>{}).at(compiled_rule);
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
  const LifeLike* const life_like = rule.as<LifeLike>();
  const auto compiled = life_like ? std::ranges::find(compiled_rules, *life_like) : compiled_rules.end();
  HWY_DYNAMIC_DISPATCH(equip)(*this, compiled - compiled_rules.begin());
  // Loads and stores are most of an instruction's cost, so the larger gates pay on every processor.
  if (compiled == compiled_rules.end()) program = Program(rule.circuit(GateSize::three_inputs), planes);
}

}  // namespace petri::cpu
#endif
