#pragma once

#include "gl/context.h"
#include "search/search_plan.h"
#include "search/search_result.h"

namespace petri {

struct SearchOptions {
  std::uint64_t soups = 1000;  // In all, with those that the result already has.
  int threads = 0;             // 0 uses every core.
  /// Runs Catagolue's soups on the calling thread's OpenGL context, in at most that much of its memory.
  std::optional<std::size_t> gpu_memory;
  double seconds_between_progress = 1;
  /// Called on the calling thread, if the result has grown.
  std::function<void()> on_progress = [] {};
};

/// Opens OpenGL if the engine named uses it, or if none is named and a real card is worth starting for so
/// many soups. Throws InputError if the engine cannot search.
std::unique_ptr<gl::HeadlessContext> context_for_search(const EngineKind* named, std::string_view device,
                                                        const SearchPlan& plan, std::uint64_t soups);

/// Carries `result` on with the next soups of the plan, until there are enough, the rule is seen to explode,
/// or a stop is requested. The result is always that of its first `result.soups` soups, even if this throws.
/// Returns how many of the new ones ran on the CPU.
std::uint64_t search(const SearchPlan& plan, const SearchOptions& options, SearchResult& result,
                     const std::stop_token& stop = {});

}  // namespace petri
