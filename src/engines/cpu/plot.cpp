#include "engines/cpu/plot.h"

#include <utility>

namespace petri::cpu {
namespace {

/// One lane's work, in the plot's rows.
struct Job {
  Plot* plot = nullptr;
  Rows input;   // Holds every live cell that can affect the output.
  Rows output;  // The due rows that life can reach.

  /// The row that goes to the strip's row 0.
  int origin() const { return input.aligned().top; }
};

Job plan(Plot& plot, int depth) {
  const Rows due = plot.due.aligned();
  const Rows reach = due.grown(depth);
  Rows input;
  for (int row = 0; row < 3; ++row) {
    const Rows part = reach.moved((1 - row) * Plot::height).intersected(Plot::all_rows);
    if (part.empty()) continue;
    Rows live;
    for (int column = 0; column < 3; ++column) {
      const Extent& other = plot.around[row][column]->live;
      if (other.columns & Plot::columns_near[2 - column]) live = live.united(other.rows.intersected(part));
    }
    input = input.united(live.moved((row - 1) * Plot::height));
  }
  return {&plot, input, input.empty() ? Rows{} : input.grown(depth).aligned().intersected(due)};
}

/// Fills `count` words of a column: with the job's input, and then with dead rows.
void gather(const Job& job, const Kernel& kernel, int plane, Word* column, int count) {
  const Rows input = job.input.aligned();
  std::fill(column + input.count(), column + count, 0);
  for (int row = 0; row < 3; ++row) {
    const Rows part = input.moved((1 - row) * Plot::height).intersected(Plot::all_rows);
    if (part.empty()) continue;
    const auto& [left, middle, right] = job.plot->around[row];
    const int first = plane * Plot::height + part.top;
    kernel.join(column, left->words + first, middle->words + first, right->words + first, part.count());
    column += part.count();
  }
}

/// Drops rows from both ends until they pass the test.
template <class Test>
Rows trimmed(Rows rows, Test test) {
  while (!rows.empty() && !test(rows.top)) ++rows.top;
  while (!rows.empty() && !test(rows.bottom - 1)) --rows.bottom;
  return rows;
}

void scatter(const Job& job, const Kernel& kernel, Strip& strip, int lane) {
  Plot& plot = *job.plot;
  const Rows rows = job.output;
  const int planes = kernel.planes;
  const Rows stale = plot.stale;
  Word changed = 0;
  Word live = 0;
  for (int plane = 0; plane < planes; ++plane) {
    const Word* const before = plot.words + plane * Plot::height;
    Word* const after = plot.spare + plane * Plot::height;
    if (!rows.contains(stale)) std::copy(before + stale.top, before + stale.bottom, after + stale.top);
    const Trace trace = kernel.store(strip.column(lane, plane) + rows.top - job.origin(), core_columns,
                                     before + rows.top, after + rows.top, rows.count());
    changed |= trace.changed;
    live |= trace.occupied;
  }

  if (changed == 0) {
    plot.stale = {};
    plot.next_changed = {};
    return;
  }
  const CellRows before{plot.words, Plot::height, planes};
  const CellRows after{plot.spare, Plot::height, planes};
  plot.stale = trimmed(rows, [&](int y) {
    for (int plane = 0; plane < planes; ++plane) {
      if (before.word(plane, y) != after.word(plane, y)) return true;
    }
    return false;
  });
  plot.next_changed = {plot.stale, changed};
  const bool saw_all = rows.contains(plot.live.rows);
  const Rows live_rows =
      trimmed(plot.live.rows.united(plot.stale), [&](int y) { return after.occupied(y) != 0; });
  plot.next_live =
      live_rows.empty() ? Extent{} : Extent{live_rows, saw_all ? live : live | plot.live.columns};
}

/// Fetches one cache line of each plot. A line for each generation hides the wait behind the arithmetic.
/// Unless it is inlined, g++ drops the call as having no effect.
[[gnu::always_inline]] inline void prefetch(std::span<Plot* const> plots, int planes, int line) {
  static_assert(Plot::height == halo * words_per_cache_line);
  for (const Plot* const plot : plots) {
    for (int plane = 0; plane < planes; ++plane) {
      __builtin_prefetch(plot->words + plane * Plot::height + line * words_per_cache_line);
      __builtin_prefetch(plot->spare + plane * Plot::height + line * words_per_cache_line);
    }
    if (line == 0) __builtin_prefetch(plot->around[0][2]);
    if (line == 1) __builtin_prefetch(plot->around[2][2]);
    if (line == 4) __builtin_prefetch(plot->around[0][2]->words + Plot::height - 1);
    if (line == 5) __builtin_prefetch(plot->around[2][2]->words);
  }
}

void run(std::span<const Job> jobs, std::span<Plot* const> upcoming, Strip& strip, const Kernel& kernel,
         int depth, Generation from) {
  Rows input;
  Rows output;
  for (const Job& job : jobs) {
    input = input.united(job.input.moved(-job.origin()));
    output = output.united(job.output.moved(-job.origin()));
  }
  const Rows filled = input.aligned();
  for (int lane = 0; lane < kernel.lanes; ++lane) {
    const Job job = lane < std::ssize(jobs) ? jobs[lane] : Job{};
    strip.locate(lane, job.origin());
    for (int plane = 0; plane < kernel.planes; ++plane) {
      gather(job, kernel, plane, strip.column(lane, plane), filled.bottom);
    }
  }
  const Rows used = filled.grown(halo + 1).intersected(output.grown(depth));
  strip.clear_lines({used.top, filled.top});
  strip.clear_lines({filled.bottom, used.bottom});
  strip.interleave(filled);
  // Only rows that life can have reached, and that can still affect the output.
  for (int done = 1; done <= depth; ++done) {
    prefetch(upcoming, kernel.planes, done - 1);
    strip.step(input.grown(done).intersected(output.grown(depth - done)), from + done - 1);
  }
  strip.separate(output);
  for (int lane = 0; lane < std::ssize(jobs); ++lane) scatter(jobs[lane], kernel, strip, lane);
}

}  // namespace

void step_plots(std::span<Plot* const> plots, const Kernel& kernel, int depth, Generation from) {
  // A batch takes as long as its tallest job, so jobs wait for others of their size.
  struct Batch {
    std::array<Job, most_lanes> jobs;
    std::size_t count = 0;
  };
  constexpr int rows_per_size = 16;
  std::array<Batch, (Plot::height + 2 * halo) / rows_per_size> batches;
  Strip strip(kernel);
  const auto flush = [&](Batch& batch) {
    const auto upcoming = plots.size() > 3 * most_lanes ? plots.subspan(2, kernel.lanes) : plots.first(0);
    if (batch.count != 0) run({batch.jobs.data(), batch.count}, upcoming, strip, kernel, depth, from);
    batch.count = 0;
  };
  const auto add = [&](Batch& batch, const Job& job) {
    batch.jobs[batch.count++] = job;
    if (std::cmp_equal(batch.count, kernel.lanes)) flush(batch);
  };

  while (!plots.empty()) {
    Plot* const plot = plots.front();
    plots = plots.subspan(1);
    const Job job = plan(*plot, depth);
    if (job.output.empty()) {
      plot->next_changed = {};
    } else {
      add(batches[(job.input.count() - 1) / rows_per_size], job);
    }
  }
  Batch rest;
  for (const Batch& batch : batches) {
    for (std::size_t job = 0; job < batch.count; ++job) add(rest, batch.jobs[job]);
  }
  flush(rest);
}

}  // namespace petri::cpu
