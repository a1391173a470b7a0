// Soups are dealt out in batches, which end in any order but are added to the result in their own. On the GPU
// a batch is large, and the soups that it leaves over are dealt out to the threads while the next batch runs.

#include "search/search.h"

#include <fmt/format.h>

#include <tbb/concurrent_queue.h>

#include <deque>
#include <future>
#include <numeric>
#include <thread>

#include "engines/chooser.h"
#include "search/gpu_searcher.h"
#include "search/soup_searcher.h"
#include "system/stopwatch.h"

namespace petri {
namespace {

/// Threads that each have a SoupSearcher.
class SearchThreads {
 public:
  SearchThreads(const SearchPlan& plan, int count) {
    for (int started = 0; started < count; ++started) {
      threads_.emplace_back([this, searcher = std::make_unique<SoupSearcher>(plan)] {
        for (Work work; queue_.pop(work), work.valid();) work(*searcher);
      });
    }
  }
  ~SearchThreads() {
    stop_.request_stop();
    for (std::size_t ended = 0; ended < threads_.size(); ++ended) queue_.emplace();
  }

  std::size_t size() const { return threads_.size(); }
  /// What a soup has lately taken one thread.
  double seconds_per_soup() const { return seconds_per_soup_; }

  std::future<Tally> start(std::vector<std::uint64_t> soups) {
    Work work([this, soups = std::move(soups)](SoupSearcher& searcher) {
      const Stopwatch watch;
      Tally tally = searcher.search(soups, stop_.get_token());
      seconds_per_soup_ = watch.seconds() / static_cast<double>(soups.size());
      return tally;
    });
    std::future<Tally> tally = work.get_future();
    queue_.push(std::move(work));
    return tally;
  }

 private:
  using Work = std::packaged_task<Tally(SoupSearcher&)>;

  tbb::concurrent_bounded_queue<Work> queue_;  // Work that is not valid ends a thread.
  std::stop_source stop_;
  std::atomic<double> seconds_per_soup_ = 1;
  std::vector<std::jthread> threads_;
};

class Search {
 public:
  Search(const SearchPlan& plan, const SearchOptions& options, SearchResult& result, std::stop_token stop)
      : plan_(plan),
        options_(options),
        result_(result),
        stop_(std::move(stop)),
        searcher_(plan),
        threads_(plan, options.threads > 0
                           ? options.threads
                           : static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U))) {}

  std::uint64_t run() {
    try {
      while (result_.soups < options_.soups && !result_.explodes() && !stop_.stop_requested()) {
        if (may_start_batch()) {
          options_.gpu_memory&& next_ >= soups_before_gpu ? start_gpu_batch() : start_cpu_batch();
        } else {
          await_oldest_part();
        }
        while (!batches_.empty() && !result_.explodes() && finish_oldest_batch()) continue;
        if (since_progress_.seconds() > options_.seconds_between_progress && reported_ != result_.soups)
          report_progress();
      }
    } catch (const Cancelled&) {
      // The batches that were not finished are dropped.
      batches_.clear();
    }
    searcher_.add_methuselahs(std::move(lifespans_), result_);
    return soups_on_cpu_;
  }

 private:
  /// The GPU counts only objects that have all of their samples, so it would pass on the first soups anyway.
  static constexpr std::uint64_t soups_before_gpu = 256;

  struct Batch {
    SearchResult on_gpu;
    std::vector<std::future<Tally>> parts;
  };

  bool may_start_batch() const {
    if (next_ == options_.soups) return false;
    // A slow soup holds up the result, but not the other threads for a good while.
    if (!options_.gpu_memory || next_ < soups_before_gpu)
      return batches_.size() < threads_.size() * std::clamp<std::uint64_t>(result_.soups / 64, 2, 256);
    return result_.soups >= soups_before_gpu && batches_.size() < 8;
  }

  void start_cpu_batch() {
    constexpr double seconds_per_batch = 0.02;
    std::uint64_t end =
        next_ + std::clamp<std::uint64_t>(
                    static_cast<std::uint64_t>(seconds_per_batch / threads_.seconds_per_soup()), 1, 512);
    if (next_ < SearchResult::trial_soups) end = std::min(end, SearchResult::trial_soups);
    if (options_.gpu_memory) end = std::min(end, soups_before_gpu);
    std::vector<std::uint64_t> soups(std::min(end, options_.soups) - next_);
    std::iota(soups.begin(), soups.end(), next_);
    next_ += soups.size();
    batches_.emplace_back().parts.push_back(threads_.start(std::move(soups)));
  }

  void start_gpu_batch() {
    constexpr std::size_t soups_per_part = 16;
    searcher_.add_methuselahs(std::exchange(lifespans_, {}), result_);
    if (!gpu_) gpu_ = make_gpu_searcher();
    GpuSearcher::Outcome outcome =
        gpu_->search(next_, std::min(options_.soups - next_, next_), result_, stop_);
    next_ += outcome.counted.soups + outcome.left_over.size();
    Batch& batch = batches_.emplace_back(Batch{std::move(outcome.counted)});
    for (std::span<const std::uint64_t> rest = outcome.left_over; !rest.empty();) {
      const auto part = rest.first(std::min(rest.size(), soups_per_part));
      batch.parts.push_back(threads_.start({part.begin(), part.end()}));
      rest = rest.subspan(part.size());
    }
  }

  /// A driver that miscompiles the shaders must not spoil a census, so the first soups are counted both ways.
  std::unique_ptr<GpuSearcher> make_gpu_searcher() {
    auto gpu = std::make_unique<GpuSearcher>(plan_, *options_.gpu_memory, options_.soups - next_);
    const GpuSearcher::Outcome outcome = gpu->search(10, 90, result_, stop_);
    std::vector<std::uint64_t> soups(90);
    std::iota(soups.begin(), soups.end(), 10);
    std::erase_if(soups,
                  [&](std::uint64_t soup) { return std::ranges::binary_search(outcome.left_over, soup); });
    const auto count_of = [](const auto& entry) { return std::pair(entry.first, entry.second.count); };
    if (!std::ranges::equal(outcome.counted.finds, searcher_.search(soups, stop_).result.finds, {}, count_of,
                            count_of))
      throw MachineError("the graphics driver counts soups wrongly; use --engine cpu and update the driver");
    return gpu;
  }

  void await_oldest_part() const {
    for (const std::future<Tally>& part : batches_.front().parts) {
      if (part.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) return;
    }
  }

  bool finish_oldest_batch() {
    Batch& batch = batches_.front();
    for (const std::future<Tally>& part : batch.parts) {
      if (part.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    }
    std::vector<Tally> tallies;
    tallies.reserve(batch.parts.size());
    for (std::future<Tally>& part : batch.parts) tallies.push_back(part.get());
    result_.add(batch.on_gpu);
    for (const Tally& tally : tallies) {
      result_.add(tally.result);
      soups_on_cpu_ += tally.result.soups;
      std::ranges::copy_if(tally.lifespans, std::back_inserter(lifespans_),
                           [this](Lifespan each) { return each.at_most >= result_.lifespan_to_beat(); });
    }
    batches_.pop_front();
    return true;
  }

  void report_progress() {
    searcher_.add_methuselahs(std::exchange(lifespans_, {}), result_);
    reported_ = result_.soups;
    options_.on_progress();
    since_progress_.restart();
  }

  const SearchPlan& plan_;
  const SearchOptions& options_;
  SearchResult& result_;
  std::stop_token stop_;
  SoupSearcher searcher_;
  std::unique_ptr<GpuSearcher> gpu_;
  SearchThreads threads_;
  std::deque<Batch> batches_;
  std::vector<Lifespan> lifespans_;  // Of finished soups that may be methuselahs.
  std::uint64_t next_ = result_.soups;
  std::uint64_t reported_ = result_.soups;
  std::uint64_t soups_on_cpu_ = 0;
  Stopwatch since_progress_;
};

}  // namespace

std::unique_ptr<gl::HeadlessContext> context_for_search(const EngineKind* named, std::string_view device,
                                                        const SearchPlan& plan, std::uint64_t soups) {
  if (named && named != &fast_judge() && !named->uses_opengl)
    throw InputError(fmt::format("a search runs on {} or {}", default_subject().name, fast_judge().name));
  if (named) return named->uses_opengl ? std::make_unique<gl::HeadlessContext>(device) : nullptr;
  constexpr std::uint64_t soups_worth_a_card = 100'000;
  if (!plan.root || soups < soups_worth_a_card) return nullptr;
  try {
    auto context = std::make_unique<gl::HeadlessContext>(device);
    return current_graphics() == Graphics::card ? std::move(context) : nullptr;
  } catch (const MachineError&) {
    return nullptr;
  }
}

std::uint64_t search(const SearchPlan& plan, const SearchOptions& options, SearchResult& result,
                     const std::stop_token& stop) {
  if (options.gpu_memory && !plan.root)
    throw InputError("only Catagolue's soups run on the GPU; add --hashsoup ROOT");
  return Search(plan, options, result, stop).run();
}

}  // namespace petri
