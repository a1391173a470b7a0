#include "life/tables/compile_budget.h"

#include <fmt/format.h>

#include "base/advice.h"
#include "base/error.h"
#include "base/text.h"

namespace petri {

void CompileBudget::require(std::size_t bytes) const {
  constexpr std::size_t always_allowed = 24 << 20;
  if (stop.stop_requested()) throw Cancelled();
  if (bytes_held + bytes <= always_allowed || bytes_held + bytes - always_allowed <= max_memory) return;
  throw OverBudget(fmt::format("compiling the .rule file needs more than the memory budget of {} MiB; {}",
                               with_commas(max_memory >> 20), advice_for_memory));
}

}  // namespace petri
