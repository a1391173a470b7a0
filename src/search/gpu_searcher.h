#pragma once

#include "gl/program.h"
#include "search/search_plan.h"
#include "search/search_result.h"

namespace petri {

/// Runs thousands of Catagolue's soups at once on the current OpenGL context. shaders/search/soups.glsl
/// explains how.
class GpuSearcher {
 public:
  struct Outcome {
    SearchResult counted;                  // It has no samples and no methuselahs.
    std::vector<std::uint64_t> left_over;  // For the CPU, in rising order.
  };

  /// It makes room for no more than `soups` at once. Throws MachineError.
  GpuSearcher(const SearchPlan& plan, std::size_t max_memory, std::uint64_t soups);

  /// Runs up to `most` soups from `first`, and fewer if they would take long. It leaves over every soup that
  /// could add to `so_far` more than counts: one with a rare object, or that may be a methuselah. Throws
  /// Cancelled.
  Outcome search(std::uint64_t first, std::uint64_t most, const SearchResult& so_far,
                 const std::stop_token& stop);

 private:
  /// Uploads the forms of the objects that need no more samples, and returns those objects.
  std::vector<const Object*> upload_forms(const SearchResult& so_far);
  void upload_seed(std::uint64_t first);
  void run_round();

  SearchPlan plan_;
  LocalRule rule_;
  std::unique_ptr<Engine> scratch_;
  int slots_;
  std::uint64_t batch_size_;
  int pass_ = 0;
  gl::Program step_, ships_, finish_;
  gl::Buffer cells_, stamps_, lists_, slot_states_, forms_, totals_, recipe_;
};

}  // namespace petri
