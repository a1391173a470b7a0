// Which rows of a plot are busy is as unpredictable as the pattern, and a wrongly guessed branch costs as
// much as moving a whole plot. So whole plots are moved, and only the stepping keeps to the busy rows.
#include "engines/cpu/plot.h"

namespace petri::cpu {
namespace {

/// One lane's work, in the plot's rows.
struct PlotWork {
  Plot* plot = nullptr;
  Rows input;   // Holds every live cell that can affect the output.
  Rows output;  // The due rows that life can reach.

  /// The row that goes to the strip's row 0.
  int origin() const { return input.aligned().top; }
};

PlotWork plan(Plot& plot, int depth) {
  std::array<Word, 3> live{};  // The rows above, level and below that have a cell within the halo's reach.
#pragma GCC unroll 9
  for (int place = 0; place < 9; ++place) {
    const Extent& other = plot.around[place / 3][place % 3]->live;
    live[place / 3] |= other.rows & -Word{(other.columns & Plot::columns_near[2 - place % 3]) != 0};
  }
  const Rows due = rows_in(plot.due).aligned();
  const Rows reach = due.grown(depth);
  // The rows within reach, from the first of them. There may be more than a word holds.
  __extension__ using Wide = unsigned __int128;
  const Wide all = live[0] >> (64 - halo) | Wide{live[1]} << halo | Wide{live[2]} << (64 + halo);
  const Wide near = all >> (reach.top + halo) & ((Wide{1} << reach.count()) - 1);
  if (near == 0) return {&plot};
  const Rows low = rows_in(static_cast<Word>(near));
  const Rows high = rows_in(static_cast<Word>(near >> 64));
  const Rows input =
      Rows{low.top + (low.top >> 6) * high.top, high.bottom != 0 ? 64 + high.bottom : low.bottom}.moved(
          reach.top);
  return {&plot, input, input.grown(depth).aligned().intersected(due)};
}

/// Fills a column with the plot and its halo.
void gather(const Plot& plot, const Kernel& kernel, int plane, Word* column) {
  const auto join = [&](int row, int first, int count) {
    const auto& [left, middle, right] = plot.around[row];
    const int at = plane * Plot::height + first;
    kernel.join(column + (row - 1) * Plot::height + first, left->words + at, middle->words + at,
                right->words + at, count);
  };
  join(0, Plot::height - halo, halo);
  join(1, 0, Plot::height);
  join(2, 0, halo);
}

/// Unless it is inlined, g++ drops the call as having no effect.
[[gnu::always_inline]] inline void prefetch(const Plot& plot, int planes) {
  constexpr int words_per_cache_line = 8;
  for (int at = 0; at < planes * Plot::height; at += words_per_cache_line) {
    __builtin_prefetch(plot.words + at);
    __builtin_prefetch(plot.spare + at);
    __builtin_prefetch(plot.around[1][0]->words + at);
    __builtin_prefetch(plot.around[1][2]->words + at);
  }
  for (int column = 0; column < 3; ++column) {
    __builtin_prefetch(plot.around[0][column]->words + Plot::height - halo);
    __builtin_prefetch(plot.around[2][column]->words);
  }
}

void run(std::span<const PlotWork> batch, Strip& strip, const Kernel& kernel, int depth, Generation from) {
  Pass pass{{INT32_MAX, 0}, {INT32_MAX, 0}, depth, from, static_cast<int>(batch.size())};
  const auto widen = [](Rows& rows, Rows more) {
    rows = {std::min(rows.top, more.top), std::max(rows.bottom, more.bottom)};
  };
  for (int lane = 0; lane < pass.lanes; ++lane) {
    const PlotWork& work = batch[lane];
    widen(pass.input, work.input.moved(-work.origin()));
    widen(pass.output, work.output.moved(-work.origin()));
    strip.set_origin(lane, work.origin());
    strip.locate(lane, work.origin());
    for (int plane = 0; plane < kernel.planes; ++plane)
      gather(*work.plot, kernel, plane, strip.column(lane, plane));
  }
  const Rows filled = pass.input.aligned();
  strip.clear_lines({-Strip::margin, 0});
  strip.clear_lines({filled.bottom, filled.bottom + Strip::margin});
  strip.interleave(filled);
  strip.step(pass);
  strip.separate(pass.output);
  for (int lane = 0; lane < pass.lanes; ++lane) {
    Plot& plot = *batch[lane].plot;
    Trace all;
    for (int plane = 0; plane < kernel.planes; ++plane) {
      const Trace trace = kernel.merge(strip.column(lane, plane), batch[lane].output,
                                       plot.words + plane * Plot::height, plot.spare + plane * Plot::height);
      all = {all.changed.united(trace.changed), all.occupied.united(trace.occupied)};
    }
    const Word other_rows = plot.live.rows & ~bit_range(batch[lane].output.top, batch[lane].output.bottom);
    plot.next = {all.changed, all.occupied.united({other_rows, plot.live.columns & -Word{other_rows != 0}})};
  }
}

}  // namespace

void step_plots(std::span<Plot* const> plots, const Kernel& kernel, int depth, Generation from) {
  // A batch takes as long as its tallest plot, so plots wait for others of their size.
  struct Batch {
    std::array<PlotWork, most_lanes> work;
    std::size_t count = 0;
  };
  constexpr int rows_per_size = 16;
  std::array<Batch, (Plot::height + 2 * halo) / rows_per_size> batches;
  Strip strip(kernel);
  const auto flush = [&](Batch& batch) {
    if (batch.count != 0) run({batch.work.data(), batch.count}, strip, kernel, depth, from);
    batch.count = 0;
  };
  const auto add = [&](Batch& batch, const PlotWork& work) {
    batch.work[batch.count++] = work;
    if (std::cmp_equal(batch.count, kernel.lanes)) flush(batch);
  };
  for (Plot* const& plot : plots) {
    constexpr std::size_t ahead = 4;
    if (&plot + ahead < plots.data() + plots.size()) prefetch(*(&plot)[ahead], kernel.planes);
    const PlotWork work = plan(*plot, depth);
    if (work.output.empty()) {
      plot->next = {};
    } else {
      add(batches[(work.input.count() - 1) / rows_per_size], work);
    }
  }
  Batch rest;
  for (const Batch& batch : batches) {
    for (std::size_t at = 0; at < batch.count; ++at) add(rest, batch.work[at]);
  }
  flush(rest);
}

}  // namespace petri::cpu
