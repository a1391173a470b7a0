#pragma once

#include <memory_resource>
#include <stop_token>
#include <unordered_map>
#include <vector>

#include "engines/cpu/plot.h"
#include "engines/cpu/survey.h"
#include "engines/cpu/workers.h"
#include "life/board.h"
#include "life/soup.h"

namespace petri::cpu {

/// The infinite board as plots that appear where life may reach, sleep while a pass leaves them and their
/// surroundings as they were, and are freed once they sleep empty.
class SparseBoard final : public Surveyed {
 public:
  /// Before it grows, the board calls `require_memory` with its new size, which throws to refuse.
  SparseBoard(const Universe& universe, std::function<void(double)> require_memory);

  std::size_t bytes() const { return plots_.size() * bytes_per_plot(); }

  void clear();
  /// `cells` lie within `area`.
  void write(const Rect& area, const Cells& cells);
  /// Steps at most `most` generations and returns how many, or 0 if it was stopped.
  Generation step(Generation most, Generation from, const Workers& workers, const std::stop_token& stop);

 private:
  struct Hash {
    std::size_t operator()(Point index) const noexcept {
      return scramble(static_cast<Word>(index.y)) + static_cast<Word>(index.x);
    }
  };

  void for_each_block(const Rect& area, const Visit& visit) const override;

  std::size_t bytes_per_plot() const;
  Plot& plot_at(Point index);
  void note_change(Plot& plot, const Extent& change);
  void wake(Plot& plot, Word rows);
  void wake_around_changes(int depth);
  void free_idle_plots();
  void commit();

  Kernel kernel_;
  std::function<void(double)> require_memory_;
  std::pmr::unsynchronized_pool_resource pool_;  // Keeps the plots close together, apart from their cells.
  std::pmr::unordered_map<Point, Plot, Hash> plots_{&pool_};
  Plot vacant_;                 // Stands for every neighbour that is missing.
  std::vector<Plot*> changed_;  // By the last pass or an edit.
  std::vector<Plot*> awake_;    // Due in the next pass.
  std::vector<Plot*> emptied_;  // To be freed, unless they wake again.
  int depth_ = halo;            // Of the last pass: a sleeper repeats after this many generations.
};

}  // namespace petri::cpu
