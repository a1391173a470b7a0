#include "engines/cpu/range_kernel.h"

#include "engines/cpu/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/range_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace petri::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// For each byte, how many of its bits are set up to each one.
alignas(32) constexpr auto running_counts = [] {
  std::array<std::array<std::uint32_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte][bit] = std::popcount(byte & ((2U << bit) - 1));
  }
  return table;
}();

void add_row(std::uint32_t* row, const std::uint32_t* above, std::span<const Word> cells, int weight) {
  const hn::CappedTag<std::uint32_t, 8> d;
  const auto factor = hn::Set(d, weight);
  auto so_far = hn::Zero(d);
  for (const std::byte byte : std::as_bytes(cells)) {
    const auto& counts = running_counts[static_cast<std::size_t>(byte)];
    for (std::size_t at = 0; at < counts.size(); at += hn::Lanes(d)) {
      const auto sums = hn::Mul(hn::Add(so_far, hn::Load(d, &counts[at])), factor);
      hn::StoreU(hn::Add(hn::LoadU(d, above + at), sums), d, row + at);
    }
    so_far = hn::Add(so_far, hn::Set(d, counts.back()));
    row += counts.size();
    above += counts.size();
  }
}

Word lives(const std::uint32_t* entries, std::span<const RangeKernel::Term> terms,
           const RangeSum::Outcomes& outcomes, Word alive) {
  const hn::CappedTag<std::int32_t, 16> d;
  constexpr int lanes = hn::MaxLanes(d);
  constexpr int parts = 64 / lanes;
  // Starting from the least number lets one signed comparison test both ends of a span.
  hn::Vec<decltype(d)> sums[parts];
#pragma GCC unroll 8
  for (auto& sum : sums) sum = hn::Set(d, INT32_MIN);
  for (const auto [offset, factor] : terms) {
    const auto* const first = reinterpret_cast<const std::int32_t*>(entries + offset);
#pragma GCC unroll 8
    for (int part = 0; part < parts; ++part)
      sums[part] = hn::Add(sums[part], hn::Mul(hn::LoadU(d, first + part * lanes), hn::Set(d, factor)));
  }
  const auto among = [&](const SumSpans& spans) HWY_ATTR __attribute__((always_inline)) {
    Word found = 0;
    for (const auto [least, most] : spans) {
      const auto limit = hn::Set(d, INT32_MIN + (most - least + 1));
#pragma GCC unroll 8
      for (int part = 0; part < parts; ++part) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::Lt(hn::Sub(sums[part], hn::Set(d, least)), limit), bits.data());
        found |= (Word{bits[0]} | Word{bits[1]} << 8) << part * lanes;
      }
    }
    return found;
  };
  return (alive == 0 ? 0 : alive & among(outcomes.survival)) | (among(outcomes.birth) & ~alive);
}

void equip_for_range(RangeKernel& kernel) {
  kernel.add_row = add_row;
  kernel.lives = lives;
}

}  // namespace petri::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace petri::cpu {

HWY_EXPORT(equip_for_range);

RangeKernel::RangeKernel() {
  HWY_DYNAMIC_DISPATCH(equip_for_range)(*this);
}

}  // namespace petri::cpu
#endif
