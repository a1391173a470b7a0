#include "engines/cpu/sparse_board.h"

#include <optional>
#include <utility>

#include "engines/cpu/overlap.h"
#include "life/error.h"

namespace petri::cpu {
namespace {

static_assert(Plot::height == Tile::side);

/// The indices of the plots that `area` touches.
Rect plots_of(const Rect& area) {
  const Rect tiles = Tile::indices_of(area);
  return Rect::from_edges(floor_div(area.x, core), tiles.y, ceil_div(area.right(), core), tiles.bottom());
}

/// Costs the smaller of the area and the board.
template <class Plots, class Visit>
void for_each_plot(Plots& plots, const Rect& area, Visit visit) {
  const Rect indices = plots_of(area);
  if (indices.area() > 2 * static_cast<double>(plots.size())) {
    for (auto& [index, plot] : plots) {
      if (indices.contains(index)) visit(plot);
    }
    return;
  }
  for (Coord y = indices.y; y < indices.bottom(); ++y) {
    for (Coord x = indices.x; x < indices.right(); ++x) {
      if (const auto found = plots.find({x, y}); found != plots.end()) visit(found->second);
    }
  }
}

Extent measure(const Plot& plot) {
  Extent live;
  for (int y = 0; y < Plot::height; ++y) {
    if (const Word cells = plot.rows().occupied(y)) live = live.united({Word{1} << y, cells});
  }
  return live;
}

void require_room(const Plot& plot, int depth) {
  constexpr Rect safe = Rect::everything().grown(-4 * Plot::height);
  const Point corner = plot.area().corner();
  if (safe.contains(corner)) return;
  const Rect box = plot.rows().bounds();
  if (!box.empty() && !Rect::everything().contains(box.moved(corner).grown(depth))) {
    throw beyond_coordinate_limit();
  }
}

}  // namespace

SparseBoard::SparseBoard(const Universe& universe, std::function<void(double)> require_memory)
    : kernel_(universe.rule),
      require_memory_(std::move(require_memory)),
      vacant_({}, kernel_.planes, *std::pmr::new_delete_resource()) {}

std::size_t SparseBoard::bytes_per_plot() const {
  constexpr std::size_t bookkeeping = 96;  // In the table, the lists and the allocator.
  return sizeof(Plot) + sizeof(Word) * 2 * kernel_.planes * Plot::height + bookkeeping;
}

void SparseBoard::clear() {
  changed_.clear();
  awake_.clear();
  emptied_.clear();
  decltype(plots_)(&pool_).swap(plots_);
  pool_.release();
}

void SparseBoard::for_each_block(const Rect& area, const Visit& visit) const {
  for_each_plot(plots_, area, [&](const Plot& plot) {
    if (plot.live.empty()) return;
    const Rows rows = rows_in(plot.live.rows);
    visit({plot.area().corner() + Point{0, rows.top},
           {plot.words + rows.top, rows.count(), kernel_.planes, Plot::height}});
  });
}

Plot& SparseBoard::plot_at(Point index) {
  if (const auto found = plots_.find(index); found != plots_.end()) return found->second;
  require_memory_(static_cast<double>(bytes() + bytes_per_plot()));
  Plot& plot = plots_.try_emplace(index, index, kernel_.planes, pool_).first->second;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      const auto found = plots_.find(index + Point{column - 1, row - 1});
      Plot& other = found == plots_.end() ? vacant_ : found->second;
      plot.around[row][column] = &other;
      other.around[2 - row][2 - column] = &plot;
    }
  }
  return plot;
}

void SparseBoard::note_change(Plot& plot, const Extent& change) {
  if (change.empty()) return;
  if (plot.changed.empty()) changed_.push_back(&plot);
  plot.changed = plot.changed.united(change);
}

void SparseBoard::write(const Rect& area, const Cells& cells) {
  std::size_t added = 0;
  std::optional<Point> last;
  for_each_overlap(cells, 0, [&](const Overlap& overlap) {
    added += std::exchange(last, overlap.index) != overlap.index && !plots_.contains(overlap.index);
  });
  if (added != 0) require_memory_(static_cast<double>(bytes() + added * bytes_per_plot()));

  const auto edited = [&](Plot& plot) {
    const Extent before = std::exchange(plot.live, measure(plot));
    note_change(plot, before.united(plot.live));
  };
  for_each_plot(plots_, area, [&](Plot& plot) {
    const Rect part = area.intersected(plot.area()).moved(Point{} - plot.area().corner());
    for (int plane = 0; plane < kernel_.planes; ++plane) {
      for (Coord y = part.y; y < part.bottom(); ++y)
        plot.words[plane * Plot::height + y] &= ~bit_range(part.x, part.right());
    }
    edited(plot);
  });
  for_each_overlap(cells, 0, [&](const Overlap& overlap) {
    Plot& plot = plot_at(overlap.index);
    for (int plane = 0; plane < kernel_.planes; ++plane) {
      for (int y = 0; y < Plot::height; ++y) plot.words[plane * Plot::height + y] |= overlap.word(plane, y);
    }
    edited(plot);
  });
}

inline void SparseBoard::wake(Plot& plot, Word rows) {
  // One test, which seldom passes, is quicker than two that cannot be predicted.
  if ((rows & -Word{plot.due == 0}) != 0) awake_.push_back(&plot);
  plot.due |= rows;
}

void SparseBoard::wake_around_changes(int depth) {
  // Plots that stay awake keep their order, and with it their nearness in memory.
  for (Plot* const plot : changed_) wake(*plot, plot->changed.rows);
  for (Plot* const plot : changed_) {
    require_room(*plot, depth);
    const Extent changed = plot->changed;
    const Rows reach = rows_in(changed.rows).grown(depth);
    // In the plots above, level and below.
    const std::array rows{
        ~(~Word{0} >> std::max(-reach.top, 0)),
        ~Word{0} << std::max(reach.top, 0) & ~Word{0} >> std::max(Plot::height - reach.bottom, 0),
        ~(~Word{0} << std::max(reach.bottom - Plot::height, 0))};
#pragma GCC unroll 9
    for (int place = 0; place < 9; ++place) {
      const Word due = rows[place / 3] & -Word{(changed.columns & Plot::columns_near[place % 3]) != 0};
      Plot* other = plot->around[place / 3][place % 3];
      if ((due & -Word{other == &vacant_}) != 0)
        other = &plot_at(plot->index + Point{place % 3 - 1, place / 3 - 1});
      wake(*other, due);
    }
  }
}

void SparseBoard::free_idle_plots() {
  for (Plot* const plot : emptied_) {
    if (plot->due != 0) continue;
    const auto around = plot->around;
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column) around[row][column]->around[2 - row][2 - column] = &vacant_;
    }
    plots_.erase(Point(plot->index));
  }
  emptied_.clear();
}

void SparseBoard::commit() {
  changed_.clear();
  for (Plot* const plot : awake_) {
    plot->due = 0;
    plot->changed = plot->next.changed;
    if (!plot->changed.empty()) {
      std::swap(plot->words, plot->spare);
      plot->live = plot->next.occupied;
      changed_.push_back(plot);
    } else if (plot->live.empty()) {
      emptied_.push_back(plot);
    }
  }
  awake_.clear();
}

Generation SparseBoard::step(Generation most, Generation from, const Workers& workers,
                             const std::stop_token& stop) {
  const int depth = static_cast<int>(std::min<Generation>(most, halo));
  // Where the generation's parity matters, what an odd pass left alone may change in the next.
  const bool out_of_phase =
      depth % 2 == 1 && (kernel_.rule.alternates() || (kernel_.rule.has_tied_births() && depth > 1));
  if (depth != depth_ || out_of_phase) {
    for (auto& [index, plot] : plots_) note_change(plot, plot.live);
    depth_ = depth;
  }
  wake_around_changes(depth);
  free_idle_plots();
  if (awake_.empty()) return most - most % depth;

  constexpr std::size_t plots_per_task = 128;
  workers.share(awake_.size(), plots_per_task, [&](std::size_t first, std::size_t last) {
    for (; first < last && !stop.stop_requested(); first += 8 * plots_per_task) {
      step_plots({&awake_[first], std::min(last - first, 8 * plots_per_task)}, kernel_, depth, from);
    }
  });
  if (stop.stop_requested()) return 0;
  commit();
  return depth;
}

}  // namespace petri::cpu
