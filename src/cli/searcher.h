#pragma once

#include "cli/command.h"
#include "gl/context.h"
#include "life/engine_kind.h"
#include "search/search.h"

namespace petri::cli {

/// Runs a search's soups on the engine that the flags ask for. petri-mpi has its own, which deals them to
/// ranks.
class Searcher {
 public:
  virtual ~Searcher() = default;
  void declare(Arguments& arguments);

  /// As petri::search, but it chooses the threads and the card.
  virtual std::uint64_t search(const SearchPlan& plan, const SearchOptions& options, SearchResult& result,
                               const std::stop_token& stop);
  bool used_gpu() const { return context_ != nullptr; }

 protected:
  /// Opens OpenGL if that is asked for, or is worth it for so many soups.
  void choose_engine(const SearchPlan& plan, std::uint64_t soups);
  std::uint64_t search_here(const SearchPlan& plan, SearchOptions options, SearchResult& result,
                            const std::stop_token& stop) const;

  /// For flags that were not given.
  virtual std::string default_device() const { return {}; }
  virtual int default_threads() const { return 0; }

 private:
  const EngineKind* engine_ = nullptr;
  std::string device_;
  std::optional<int> threads_;
  std::unique_ptr<gl::HeadlessContext> context_;
};

}  // namespace petri::cli
