#include "life/transition_list.h"

#include <fmt/format.h>

#include <algorithm>

#include "life/error.h"
#include "life/text.h"

namespace petri {

TransitionList::TransitionList(int states) : states_(states) {
  number_of(~States() >> (most_states - states));
  for (int state = 0; state < states; ++state) tails_.push_back({.next = static_cast<State>(state)});
}

int TransitionList::number_of(const States& set) {
  const auto [found, is_new] = set_numbers_.try_emplace(set, sets_.size());
  if (is_new) sets_.push_back(set);
  return found->second;
}

char32_t TransitionList::tail_for(std::span<const int> sets, State next) {
  if (sets.empty()) return next;
  const char32_t rest = tail_for(sets.subspan(1), next);
  const auto [found, is_new] = tail_numbers_.try_emplace(std::uint64_t{rest} << 32 | sets[0], tails_.size());
  if (is_new) tails_.push_back({sets[0], rest, next, sets[0] == 0 && tails_[rest].always_matches});
  return found->second;
}

void TransitionList::add(std::span<const int> sets, State next) {
  if (transitions_.size() >= most_transitions) {
    throw InputError(
        fmt::format("with its variables and symmetries written out, the table passes the limit of {}",
                    counted(most_transitions, "transition")));
  }
  transitions_ += tail_for(sets, next);
}

RuleTree TransitionList::to_tree(const std::vector<Point>& inputs) {
  TreeSummary all = transitions_;
  std::vector<int> unchanged(inputs.size());
  for (int state = 0; state < states_; ++state) {
    unchanged[0] = number_of(States().set(state));
    all += tail_for(unchanged, static_cast<State>(state));
  }
  std::vector<std::size_t> last_seen(tails_.size());
  std::size_t call = 0;
  const auto still_matching = [&](const TreeSummary& tails, State state) {
    ++call;
    TreeSummary left;
    for (const char32_t number : tails) {
      const Tail& tail = tails_[number];
      if (!sets_[tail.set][state] || std::exchange(last_seen[tail.rest], call) == call) continue;
      if (tails_[tail.rest].always_matches) {
        // It ends the list, and makes those before it needless that give the same state.
        while (!left.empty() && tails_[left.back()].next == tail.next) left.pop_back();
        left += tail.rest;
        break;
      }
      left += tail.rest;
    }
    // Consecutive entries that give the same state can be in any order. Sorting them makes more lists equal.
    for (auto run = left.begin(); run != left.end();) {
      const auto end =
          std::find_if(run, left.end(), [&](char32_t at) { return tails_[at].next != tails_[*run].next; });
      std::sort(std::exchange(run, end), end);
    }
    return left;
  };
  return grow_tree(states_, inputs, all, still_matching,
                   [&](const TreeSummary& tails) { return tails_[tails.front()].next; });
}

}  // namespace petri
