#include "engines/hashlife/team.h"

namespace petri::hashlife {

void Team::offer(Offer& work) {
  const std::lock_guard lock(mutex_);
  offers_.push_back(&work);
  ++offered_;
}

bool Team::take_back(Offer& work) {
  const std::lock_guard lock(mutex_);
  if (std::erase(offers_, &work) == 0) return false;
  --offered_;
  return true;
}

Team::Offer* Team::take(int highest_level) {
  if (offered_.load(std::memory_order_relaxed) == 0) return nullptr;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock) return nullptr;
  Offer* best = nullptr;
  for (Offer* const each : offers_) {
    if (each->level <= highest_level && (!best || each->level > best->level)) best = each;
  }
  offered_ -= static_cast<int>(std::erase(offers_, best));
  return best;
}

void Team::fail() {
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = std::current_exception();
  failed_ = true;
}

void Team::rethrow() {
  failed_ = false;
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

}  // namespace petri::hashlife
