#include "find/formula.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/advice.h"
#include "base/error.h"

namespace petri::find {

Literal at_least(const Count& count, std::size_t number) {
  return number == 0 ? always : number > count.size() ? never : count[number - 1];
}

void Formula::add(std::span<const Literal> clause) {
  const std::size_t start = literals_.size();
  for (const Literal literal : clause) {
    const std::span<const Literal> so_far = std::span(literals_).subspan(start);
    if (literal == always || std::ranges::count(so_far, -literal) != 0) return literals_.resize(start);
    if (literal != never && std::ranges::count(so_far, literal) == 0) literals_.push_back(literal);
  }
  literals_.push_back(0);
  ++clauses_;
  if (solver_bytes() > max_bytes_)
    throw OverBudget(
        fmt::format("this search does not fit the memory budget; ask for less, or {}", advice_for_memory));
}

Count Formula::add_sum(const Count& a, const Count& b, std::size_t cap, Bound bound) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  Count sum(std::min(a.size() + b.size(), cap));
  for (Literal& literal : sum) literal = add_variable();
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size() && i + j <= sum.size(); ++j) {
      add({-at_least(a, i), -at_least(b, j), at_least(sum, i + j)});
      if (bound == Bound::exact) add({at_least(a, i + 1), at_least(b, j + 1), -at_least(sum, i + j + 1)});
    }
  }
  return sum;
}

Count Formula::add_total(std::span<const Literal> literals, std::size_t cap) {
  if (literals.size() <= 1) return {literals.begin(), literals.end()};
  const Count first_half = add_total(literals.first(literals.size() / 2), cap);
  return add_sum(first_half, add_total(literals.subspan(literals.size() / 2), cap), cap, Bound::upper);
}

double Formula::solver_bytes() const {
  return 400.0 * variables_ + 130.0 * static_cast<double>(clauses_) +
         24.0 * static_cast<double>(literals_.size());
}

}  // namespace petri::find
