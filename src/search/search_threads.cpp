#include "search/search_threads.h"

#include <fmt/format.h>

#include "base/advice.h"

namespace petri {

SearchThreads::SearchThreads(const SearchPlan& plan, int most_threads, std::size_t max_memory) {
  std::vector<std::unique_ptr<SoupSearcher>> searchers;
  searchers.push_back(std::make_unique<SoupSearcher>(plan));
  const std::size_t for_large_soups = SoupSearcher::bytes_for_soup_area(plan);
  if (for_large_soups > max_memory)
    throw OverBudget(fmt::format("soups of this size need {} MiB; {}",
                                 (for_large_soups + (1 << 20) - 1) >> 20, advice_for_memory));
  bytes_per_thread_ = SoupSearcher::base_bytes + for_large_soups;
  const std::size_t count = std::min<std::size_t>(
      most_threads > 0 ? most_threads : std::thread::hardware_concurrency(), max_memory / bytes_per_thread_);
  while (searchers.size() < count) searchers.push_back(std::make_unique<SoupSearcher>(plan));

  for (std::unique_ptr<SoupSearcher>& each : searchers) {
    jobs_.start([shared = shared_, searcher = std::move(each)](const Task&) {
      for (Work work; shared->queue.pop(work), work.valid(); --shared->unfinished) work(*searcher);
    });
  }
}

SearchThreads::~SearchThreads() {
  cancel_soups();
  for (std::size_t ended = 0; ended < size(); ++ended) shared_->queue.emplace();
}

std::future<SoupTally> SearchThreads::search(std::vector<std::uint64_t> soups) {
  return enqueue(Work([shared = shared_.get(), soups = std::move(soups)](SoupSearcher& searcher) {
    const Stopwatch watch;
    SoupTally tally = searcher.search(soups, shared->stop_soups.get_token());
    shared->seconds_per_soup = std::max(watch.seconds(), 1e-6) / static_cast<double>(soups.size());
    return tally;
  }));
}

std::future<SoupTally> SearchThreads::add_methuselahs(std::vector<Lifespan> lifespans, SearchResult result) {
  return enqueue(
      Work([lifespans = std::move(lifespans), result = std::move(result)](SoupSearcher& searcher) mutable {
        searcher.add_methuselahs(lifespans, result);
        return SoupTally{std::move(result)};
      }));
}

std::future<SoupTally> SearchThreads::enqueue(Work work) {
  std::future<SoupTally> tally = work.get_future();
  ++shared_->unfinished;
  shared_->queue.push(std::move(work));
  return tally;
}

}  // namespace petri
