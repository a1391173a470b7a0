#include "search/search_result.h"

namespace petri {

void SearchResult::add(const SearchResult& later) {
  soups += later.soups;
  for (const auto& [apgcode, find] : later.finds) {
    const auto [at, is_new] = finds.try_emplace(apgcode, find);
    if (is_new) continue;
    Find& own = at->second;
    own.count += find.count;
    own.samples.insert(own.samples.end(), find.samples.begin(), find.samples.end());
    own.samples.resize(std::min(own.samples.size(), samples_kept));
  }
  unsettled.insert(unsettled.end(), later.unsettled.begin(), later.unsettled.end());
  exploded_in_trial += later.exploded_in_trial;
}

void SearchResult::add_methuselah(const Methuselah& one) {
  methuselahs.push_back(one);
  std::ranges::sort(methuselahs, {},
                    [](const Methuselah& each) { return std::pair(~each.fate.generation, each.soup); });
  methuselahs.resize(std::min(methuselahs.size(), methuselahs_kept));
}

Generation SearchResult::lifespan_to_beat() const {
  return methuselahs.size() < methuselahs_kept ? 0 : methuselahs.back().fate.generation;
}

std::vector<const SearchResult::Find*> SearchResult::commonest_first() const {
  std::vector<const Find*> sorted;
  sorted.reserve(finds.size());
  for (const auto& [apgcode, find] : finds) sorted.push_back(&find);
  std::ranges::stable_sort(sorted, [](const Find* a, const Find* b) {
    return a->count != b->count ? a->count > b->count : a->object.cells < b->object.cells;
  });
  return sorted;
}

}  // namespace petri
