#include "cli/searcher.h"

#include <fmt/format.h>

#include "cli/input.h"
#include "system/machine.h"

namespace petri::cli {

void Searcher::declare(Arguments& arguments) {
  arguments.option("--engine", "ENGINE",
                   fmt::format("auto, {} or {}", default_subject().name, fast_judge().name),
                   [this](const std::string& text) { engine_ = parse_engine(text); });
  declare_device(arguments, device_);
  arguments.count("--threads", "CPU threads (default: all)", threads_, 1, 4096);
}

std::uint64_t Searcher::search(const SearchPlan& plan, const SearchOptions& options, SearchResult& result,
                               const std::stop_token& stop) {
  choose_engine(plan, options.soups - std::min(result.soups, options.soups));
  return search_here(plan, options, result, stop);
}

void Searcher::choose_engine(const SearchPlan& plan, std::uint64_t soups) {
  context_ = context_for_search(engine_, device_.empty() ? default_device() : device_, plan, soups);
}

std::uint64_t Searcher::search_here(const SearchPlan& plan, SearchOptions options, SearchResult& result,
                                    const std::stop_token& stop) const {
  options.threads = threads_.value_or(default_threads());
  if (context_) options.gpu_memory = default_memory_budget();
  return petri::search(plan, options, result, stop);
}

}  // namespace petri::cli
