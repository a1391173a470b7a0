#include "find/find.h"

#include <fmt/format.h>

#include "analysis/plain_cells.h"
#include "base/text.h"
#include "engines/cpu/cpu_engine.h"
#include "engines/gpu/texture_engine.h"
#include "find/searches.h"
#include "life/rules/history_rule.h"

namespace petri::find {
namespace {

void require_supported(const Request& request, const Options& options) {
  const auto& [rule, board] = request.universe;
  // A LocalRule may also be a Generations rule, but no search here knows of dying cells.
  if (!LocalRule::takes(rule) || base_rule(rule).states() != 2 || rule.checkered()) {
    throw InputError(fmt::format(
        "Find takes only two-state Life-like and non-totalistic rules on squares or hexagons, not {}",
        to_string(rule)));
  }
  if (!board.infinite() && !std::holds_alternative<Predecessor>(request.wanted)) {
    throw InputError(
        fmt::format("only predecessors are found on a {}; use the infinite board", kind_of(board)));
  }
  const auto* const collision = std::get_if<Collision>(&request.wanted);
  if (options.engine == &gpu_kind && !(collision && collision->gliders > 2))
    throw InputError("only collisions of three or more gliders run on the GPU; use the engine auto");
  if (options.engine && options.engine != &gpu_kind && options.engine != &cpu_kind)
    throw InputError(fmt::format("Find runs on {} or {}", gpu_kind.name, cpu_kind.name));
  if (options.limit == 0) throw InputError("the limit on results must be at least 1");
}

Request without_colours_or_marks(Request request) {
  const auto strip = [&rule = request.universe.rule](Cells& cells) { cells = base_rule_cells(cells, rule); };
  if (auto* const predecessor = std::get_if<Predecessor>(&request.wanted)) strip(predecessor->target);
  if (auto* const collision = std::get_if<Collision>(&request.wanted)) strip(collision->target);
  if (auto* const catalyst = std::get_if<Catalyst>(&request.wanted)) strip(catalyst->reaction);
  request.universe.rule = LocalRule(request.universe.rule).rule();
  return request;
}

bool wants_smallest(const Request& request) {
  const auto* const predecessor = std::get_if<Predecessor>(&request.wanted);
  const auto* const periodic = std::get_if<Periodic>(&request.wanted);
  return (predecessor && predecessor->smallest) || (periodic && periodic->smallest);
}

}  // namespace

std::string_view Report::outcome() const {
  if (ending != Ending::complete && ending != Ending::enough) return "stopped";
  return results.empty() ? "none" : "found";
}

std::string Report::summary() const {
  const std::string count = results.empty() ? "none" : with_commas(results.size());
  const auto stopped = [&](std::string_view when) {
    return fmt::format("Stopped {}, with {} found. {}", when, count,
                       results.empty() ? "There may still be one."
                       : smallest      ? "There may be a smaller one."
                                       : "There may be more.");
  };
  switch (ending) {
    case Ending::running:
      return fmt::format("{} found, {}", with_commas(results.size()),
                         conflicts != 0 ? counted(conflicts, "dead end") : with_commas(tried) + " tried");
    case Ending::complete:
      if (results.empty()) return "There is none: the search was complete.";
      return fmt::format("Found {}. The search was complete, so {}.", count,
                         smallest ? "no other is smaller" : "there are no more");
    case Ending::enough:
      return fmt::format("Found {}, as asked. There may be more.", count);
    case Ending::time_limit:
      return stopped("at the time limit");
    case Ending::interrupted:
      return stopped("on request");
    case Ending::memory:
      return stopped("at the memory budget");
    case Ending::out_of_reach:
      return stopped("after the widest collisions that Petri tries");
  }
  return {};
}

Pattern Report::pattern_of(const Result& result) const {
  Pattern pattern{universe, parity, to_cells(result.cells)};
  if (result.generation != 0)
    pattern.description.comments.push_back(fmt::format("Done at generation {}.", result.generation));
  if (!result.leaves.empty()) pattern.description.comments.push_back("Leaves " + result.leaves + ".");
  return pattern;
}

Report run(const Request& request, const Options& options, const std::stop_token& stop) {
  constexpr double seconds_between_reports = 0.1;
  require_supported(request, options);
  const Request plain = without_colours_or_marks(request);
  Collector collector(plain.universe, options, wants_smallest(plain), plain.generation);
  const std::stop_callback relay(stop, [&] { collector.end(Ending::interrupted); });
  Job<> job;
  job.start([&](const Task& task) {
    // If on_progress throws, the job is cancelled by its destructor.
    const std::stop_callback abandon(task.stop, [&] { collector.end(Ending::interrupted); });
    try {
      std::visit([&](const auto& wanted) { search_for(wanted, collector); }, plain.wanted);
      collector.end(Ending::complete);
    } catch (const Cancelled&) {
      collector.end(Ending::interrupted);
    } catch (const OverBudget&) {
      if (collector.report().results.empty()) throw;
      collector.end(Ending::memory);
    }
  });
  while (!job.wait(seconds_between_reports)) {
    const Report so_far = collector.report();
    if (options.seconds > 0 && so_far.seconds >= options.seconds) collector.end(Ending::time_limit);
    if (so_far.ending == Ending::running) options.on_progress(so_far);
  }
  job.take();
  return collector.report();
}

Pattern side_by_side(const Report& report) {
  if (report.results.size() == 1) return report.pattern_of(*report.results.front());
  constexpr Coord gap = 50;
  constexpr Coord most_in_row = 20;
  Point pitch;
  for (const auto& result : report.results) {
    const Rect box = box_of(result->cells);
    pitch = {std::max(pitch.x, box.width + gap), std::max(pitch.y, box.height + gap)};
  }
  Cells cells;
  Point place{0, -1};
  const Result* last = nullptr;
  for (const auto& result : report.results) {
    if (!last || result->leaves != last->leaves || ++place.x == most_in_row) place = {0, place.y + 1};
    const Point offset = Point{place.x * pitch.x, place.y * pitch.y} - box_of(result->cells).corner();
    for (const Point cell : result->cells) cells.set(cell + offset, live_state);
    last = result.get();
  }
  return {{report.universe.rule}, report.parity, std::move(cells)};
}

}  // namespace petri::find
