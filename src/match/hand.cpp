#include "match/hand.h"

#include "analysis/timing.h"

namespace petri {

std::vector<HandPattern> starting_hand(const MatchSettings& settings) {
  using Use = HandPattern::Use;
  constexpr std::uint64_t dearest = 10;
  constexpr int longest_look = 100;
  const Rule rule = with_colouring(settings.universe.rule, Colouring::none);
  std::array<std::vector<HandPattern>, 3> by_use;
  for (const LibraryEntry& entry : built_in_patterns()) {
    const LibraryPattern& pattern = *entry.built_in;
    const bool cheap = pattern.cost <= std::min<std::uint64_t>(dearest, settings.pieces);
    if (!cheap || !entry.suits(settings.universe.rule) || entry.claim->kind > Claim::Kind::dies) continue;
    HandPattern card{entry.name, entry.built_in};
    card.yield = advanced(pattern.cells, {rule}, 0, std::min(settings.generations_per_round, longest_look))
                     .population();
    const Cells later =
        advanced(pattern.cells, {rule}, 0,
                 static_cast<std::int64_t>(std::min<Generation>(entry.claim->generations, longest_look)));
    if (later == pattern.cells.moved(entry.claim->shift)) {
      card.direction = entry.claim->shift;
      card.use = card.direction == Point{} ? Use::block : Use::attack;
    }
    if (card.use != Use::grow || card.yield > pattern.cost)
      by_use[static_cast<int>(card.use)].push_back(std::move(card));
  }
  auto& [growers, ships, blockers] = by_use;
  std::ranges::stable_sort(growers, std::greater{},
                           [](const HandPattern& card) { return 100 * card.yield / card.pattern->cost; });
  std::ranges::stable_sort(blockers, {}, [](const HandPattern& card) { return card.pattern->cost; });
  ships.resize(std::min<std::size_t>(ships.size(), 2));
  growers.resize(std::min<std::size_t>(growers.size(), 4));
  std::vector<HandPattern> hand;
  for (const auto& group : by_use) hand.insert(hand.end(), group.begin(), group.end());
  hand.resize(std::min<std::size_t>(hand.size(), 8));
  return hand;
}

}  // namespace petri
