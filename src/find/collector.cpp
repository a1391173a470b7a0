#include "find/collector.h"

#include <fmt/format.h>

#include <cmath>
#include <list>

#include "base/advice.h"

namespace petri::find {

Collector::Collector(const Universe& universe, const Options& options, bool smallest, Generation start)
    : universe_(universe),
      rule_(universe.rule),
      options_(options),
      smallest_(smallest),
      parity_(static_cast<Coord>(start % 2) % rule_.phase_step()) {}

bool Collector::is_wanted(const Result& result, const Points& identity) const {
  if (result.cells.size() >= population_to_beat_ || (!smallest_ && kept_.size() >= options_.limit))
    return false;
  const auto same = kept_.find(identity);
  return same == kept_.end() || (smallest_ && result.cells.size() < same->second.result->cells.size());
}

void Collector::offer(Result result, Points identity, const std::function<bool(Engine&)>& holds) {
  std::unique_lock lock(mutex_);
  if (!is_wanted(result, identity)) return;
  lock.unlock();
  ReferenceEngine reference(universe_, {.max_memory = options_.max_memory});
  reference.load(to_cells(result.cells), parity_);
  if (!holds(reference))
    throw std::logic_error("the reference engine rejected a result of Find; please report this bug");
  lock.lock();
  if (!is_wanted(result, identity)) return;

  // Besides its cells, a result needs room here, in a report, and as the text or the tiles that users get.
  constexpr std::size_t bytes_per_result = 4096;
  bytes_ += bytes_per_result + (result.cells.size() + identity.size()) * sizeof(Cell);
  const std::size_t group = groups_.emplace(result.leaves, groups_.size()).first->second;
  kept_[std::move(identity)] = {std::make_shared<const Result>(std::move(result)), group, arrivals_++};
  if (kept_.size() < options_.limit) {
    if (bytes_ > memory_for_results()) end(Ending::memory);
  } else if (smallest_) {
    keep_only_the_smallest();
  } else {
    end(Ending::enough);
  }
}

void Collector::keep_only_the_smallest() {
  const auto largest = [this] {
    return std::ranges::max_element(kept_, {}, [](const auto& entry) {
      return std::pair(entry.second.result->cells.size(), entry.second.arrival);
    });
  };
  if (kept_.size() > options_.limit) kept_.erase(largest());
  population_to_beat_ = largest()->second.result->cells.size();
}

void Collector::end(Ending why) {
  Ending running = Ending::running;
  ending_.compare_exchange_strong(running, why);
  stop_.request_stop();
}

void Collector::advance(Engine& engine, Generation generations) const {
  engine.advance(generations, stop());
  if (ended()) throw Cancelled();
}

std::size_t Collector::threads_for(double bytes_per_thread) const {
  const auto room = static_cast<std::size_t>(static_cast<double>(memory_for_search()) / bytes_per_thread);
  if (room == 0) {
    const double share = static_cast<double>(memory_for_search()) / static_cast<double>(options_.max_memory);
    throw OverBudget(fmt::format("this search needs {:.0f} MiB; ask for less, or {}",
                                 std::ceil(bytes_per_thread / share / (1 << 20)), advice_for_memory));
  }
  const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
  return std::min(options_.threads > 0 ? options_.threads : cores, room);
}

void Collector::on_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::list<Job<>> jobs(count);
  std::size_t index = 0;
  for (Job<>& job : jobs) {
    job.start([&, own_index = index++](const Task&) {
      try {
        work(own_index);
      } catch (const Cancelled&) {
        end(Ending::interrupted);
      } catch (const OverBudget&) {
        end(Ending::memory);
      } catch (...) {
        end(Ending::interrupted);
        throw;
      }
    });
  }
  for (const Job<>& job : jobs) job.wait();
  for (Job<>& job : jobs) job.take();
}

Report Collector::report() const {
  Report report{universe_, {}, ending_, smallest_, tried, on_card, conflicts, fraction, age_.seconds()};
  report.parity = parity_;
  std::vector<Kept> kept;
  {
    const std::lock_guard lock(mutex_);
    kept.reserve(kept_.size());
    for (const auto& [identity, each] : kept_) kept.push_back(each);
  }
  std::ranges::sort(kept, {}, [this](const Kept& each) {
    return std::pair(smallest_ ? each.result->cells.size() : each.group, each.arrival);
  });
  for (Kept& each : kept) report.results.push_back(std::move(each.result));
  return report;
}

Points points_on(Engine& engine) {
  return to_points(engine.read(engine.universe().board.area()));
}

}  // namespace petri::find
