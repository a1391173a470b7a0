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
  const hn::CappedTag<std::uint32_t, 16> d;
  constexpr int lanes = hn::MaxLanes(d);
  const auto among = [&](auto sums, const SumSpans& spans) {
    auto found = hn::FirstN(d, 0);
    for (const auto [least, most] : spans)
      found = hn::Or(found, hn::Lt(hn::Sub(sums, hn::Set(d, least)), hn::Set(d, most - least + 1)));
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(d, found, bits.data());
    return Word{bits[0]} | Word{bits[1]} << 8;
  };
  Word born = 0;
  Word survives = 0;
  // Two vectors at a time, which share the reading of the terms.
  for (int x = 0; x < 64; x += 2 * lanes) {
    auto left = hn::Zero(d);
    auto right = hn::Zero(d);
    for (const auto [offset, factor] : terms) {
      left = hn::Add(left, hn::Mul(hn::LoadU(d, entries + offset + x), hn::Set(d, factor)));
      right = hn::Add(right, hn::Mul(hn::LoadU(d, entries + offset + x + lanes), hn::Set(d, factor)));
    }
    born |= (among(left, outcomes.birth) | among(right, outcomes.birth) << lanes) << x;
    survives |= (among(left, outcomes.survival) | among(right, outcomes.survival) << lanes) << x;
  }
  return (alive & survives) | (born & ~alive);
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
