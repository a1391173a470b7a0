#include "sandbox/sandbox.h"

#include <fmt/format.h>

#include "formats/pattern_file.h"
#include "life/text.h"

namespace petri::sandbox {
namespace {

std::size_t era_index(const Timeline& timeline) {
  return timeline.history().era_of(timeline.now()).moment.changes;
}

}  // namespace

Sandbox::Sandbox(TimelineOptions options, std::function<void()> wake)
    : timeline_(std::move(options)), fate_(timeline_, std::move(wake)) {}

void Sandbox::open(Pattern pattern, const std::filesystem::path& path, const Task& task) {
  timeline_.open(std::move(pattern), path.empty() ? "new board" : "opening", task);
  begin_era(path);
}

void Sandbox::begin_era(const std::filesystem::path& path) {
  constexpr std::size_t remembered_eras = 64;
  eras_.erase(eras_.lower_bound(era_index(timeline_)), eras_.end());
  if (eras_.size() >= remembered_eras) eras_.erase(eras_.begin());
  eras_[era_index(timeline_)].path = path;
  editor_.select({});
  pause();
}

void Sandbox::open_with(const std::function<OpenedPattern(const Task&)>& read,
                        const std::filesystem::path& path, const Task& task) {
  const auto half = [&task](double from) {
    return Task{task.stop, [&task, from](double done) { task.reach(from + done / 2); }};
  };
  OpenedPattern opened = read(half(0));
  open(std::move(opened.pattern), path, half(0.5));
  for (std::string& notice : opened.notices) notify(Notice::Kind::warning, std::move(notice));
}

void Sandbox::open_file(const std::filesystem::path& path, const Task& task) {
  const ReadOptions options{.max_memory = timeline_.engine().options().max_memory};
  open_with([&](const Task& reading) { return read_pattern_file(path, options, reading); }, path, task);
}

void Sandbox::open_text(std::string_view text, const Task& task) {
  const ReadOptions options{.max_memory = timeline_.engine().options().max_memory};
  open_with([&](const Task& reading) { return read_pattern(text, options, reading); }, {}, task);
}

void Sandbox::reset() {
  timeline_.open({timeline_.engine().universe()}, "Reset Board");
  begin_era({});
}

void Sandbox::recover(const SavedWork& work, const Task& task) {
  pause();
  const SharedPattern before = timeline_.origin();
  try {
    timeline_.follow(work, task);
  } catch (const Cancelled&) {
    // Once the work's first board is open, the rest lies ahead on the timeline.
    if (timeline_.origin() == before) throw;
  }
  begin_era({});
  recovered_ = timeline_.last_change();
}

Pattern Sandbox::pattern() {
  Engine& engine = timeline_.engine();
  return {engine.universe(), engine.generation(), engine.snapshot(), timeline_.origin()->description};
}

std::vector<std::string> Sandbox::save(const std::filesystem::path& path, bool despite_losses,
                                       const Task& task) {
  const Format format = format_for(path);
  const Pattern board = pattern();
  std::vector<std::string> lost = losses(board, format);
  if (!lost.empty() && !despite_losses) return lost;
  write_pattern_file(path, board, task);
  eras_[era_index(timeline_)].path = path;
  discard_changes();
  return lost;
}

bool Sandbox::unsaved() const {
  const SharedChange& last = timeline_.last_change();
  const SharedChange& latest = timeline_.latest_change();
  if (latest != last && latest != saved_ahead_) return true;
  return last != saved_ && (!last->starts_era() || last == recovered_);
}

void Sandbox::set_universe(const Universe& universe, const Task& task) {
  timeline_.set_universe(universe, running_, task);
  editor_.select(editor_.selection());
}

void Sandbox::start() {
  if (!running_) run_start_ = timeline_.now().generation;
  running_ = true;
}

/// Unless the user chose an engine, strides that only HashLife can take move the board to it.
void Sandbox::prefer_hashlife_for(Generation count, const Task& task) {
  constexpr Generation very_long_stride = 1 << 20;
  const Engine& engine = timeline_.engine();
  if (count < very_long_stride || timeline_.wanted_engine() || comparison_ ||
      engine.universe().board.bounded() || engine.universe().rule.octagonal() ||
      engine.kind() == EngineKind::hashlife) {
    return;
  }
  try {
    timeline_.move_to(EngineKind::hashlife, task);
    notify(Notice::Kind::info, "Switched to the hashlife engine, which suits very long runs.");
  } catch (const InputError&) {
    return;  // It cannot run this rule, so the present engine carries on.
  }
}

void Sandbox::advance(Generation count, const std::stop_token& stop) {
  fate_.prepare();
  if (comparison_) {
    comparison_->advance(count, cells_per_generation(), focus_, stop);
  } else {
    timeline_.advance(count, stop);
  }
}

void Sandbox::run(Generation count, const std::stop_token& stop) {
  const Generation from = timeline_.now().generation;
  if (pauses_.every != 0) count = std::min(count, pauses_.every - from % pauses_.every);
  if (const auto fate = fate_.foreseen(); fate && pauses_.at_fate && fate->generation > from) {
    count = std::min(count, fate->generation - from);
  }
  try {
    // A large pattern is likely to be a soup, on which HashLife would never gather speed.
    constexpr std::uint64_t small_population = 100'000;
    prefer_hashlife_for(pace_.accelerating && census_.total() < small_population ? UINT64_MAX : pace_.step(),
                        {});
    advance(count, stop);
  } catch (const std::runtime_error& error) {
    pause();
    return notify(Notice::Kind::error,
                  fmt::format("Paused at generation {}: {}. The pattern is intact and can be saved.",
                              with_commas(timeline_.now().generation), error.what()));
  }
  const Generation now = timeline_.now().generation;
  if (now == from) return;
  if (pauses_.every != 0 && now % pauses_.every == 0) {
    pause();
    notify(Notice::Kind::info, fmt::format("Paused at generation {}.", with_commas(now)));
  }
  if (const auto fate = fate_.foreseen(); fate && pauses_.at_fate && fate->generation == now) pause();
}

void Sandbox::step_forward(Generation count, const Task& task) {
  const Generation from = timeline_.now().generation;
  go_to(from + std::min(count, UINT64_MAX - from), task);
}

void Sandbox::step_back(Generation count, const Task& task) {
  const Generation from = timeline_.now().generation;
  go_to(from - std::min(count, from - timeline_.origin()->generation), task);
}

void Sandbox::go_to(Generation generation, const Task& task) {
  pause();
  const Generation from = timeline_.now().generation;
  if (generation > timeline_.reached()) prefer_hashlife_for(generation - timeline_.reached(), task);
  if (generation <= from || (generation <= timeline_.reached() && !comparison_ && generation > from + 1)) {
    return timeline_.go_to(generation, task);
  }
  // New ground is surveyed on the way, for the chart and the fate.
  Slicer slicer;
  for (Generation now = from; now < generation; now = timeline_.now().generation) {
    task.reach(static_cast<double>(now - from) / static_cast<double>(generation - from));
    const Stopwatch watch;
    advance(std::min(generation - now, slicer.count()), task.stop);
    slicer.learn(timeline_.now().generation - now, watch.seconds(),
                 journey_slice_seconds(timeline_.engine()));
    if (counting_.due()) count_cells();
  }
}

void Sandbox::return_to_start(const Task& task) {
  pause();
  timeline_.return_to_start(task);
}

void Sandbox::undo(const Task& task) {
  pause();
  editor_.undo(task);
}

void Sandbox::redo(const Task& task) {
  pause();
  editor_.redo(task);
}

void Sandbox::compare_with(std::optional<EngineKind> judge, const Task& task) {
  comparison_ = judge ? std::make_unique<Comparison>(timeline_, *judge, task) : nullptr;
  differed_ = false;
}

void Sandbox::set_fault(bool faulty, const Task& task) {
  if (comparison_) comparison_->set_fault(faulty, focus_, task);
}

void Sandbox::survey(bool hurried) {
  check_comparison();
  announce_fate();
  const bool exact = !running_ && !hurried;
  if (exact || counting_.due()) count_cells();
  if (timeline_.engine().universe().board.bounded() && !following_) return;
  if (measured_ != stamp() && (exact || measuring_.due())) {
    measuring_.spend([this] { bounds_ = timeline_.engine().bounds(); });
    measured_ = stamp();
  }
}

void Sandbox::count_cells() {
  if (counted_ == stamp()) return;
  counting_.spend([this] { census_ = timeline_.engine().census(); });
  counted_ = stamp();
  PopulationLog& populations = eras_[era_index(timeline_)].populations;
  populations.forget_after(timeline_.reached());
  populations.note(timeline_.now().generation, census_);
  fate_.observe(census_);
}

void Sandbox::check_comparison() {
  if (!comparison_) return;
  try {
    comparison_->catch_up();
    comparison_->check(!running_);
  } catch (const std::runtime_error& error) {
    comparison_.reset();
    return notify(Notice::Kind::error, fmt::format("The comparison has ended: {}.", error.what()));
  }
  const bool differs = comparison_->report().differing_cells != 0;
  if (differs && !differed_) pause();
  differed_ = differs;
}

void Sandbox::announce_fate() {
  const std::optional<Fate> fate = fate_.take_news();
  if (!fate) return;
  notify(Notice::Kind::success, fate_.words());
  if (running_ && pauses_.at_fate && fate->generation > run_start_) go_to(fate->generation);
}

/// Of the infinite board, only the part in use counts.
double Sandbox::cells_per_generation() const {
  const Engine& engine = timeline_.engine();
  const Universe& universe = engine.universe();
  if (universe.board.bounded()) return universe.board.area().area();
  // The box of a sparser pattern is mostly empty space, which no engine visits.
  constexpr double most_cells_per_live_cell = 64;
  return std::min(bounds_.area(), static_cast<double>(census_.total()) * most_cells_per_live_cell);
}

Status Sandbox::status() const {
  const Engine& engine = timeline_.engine();
  const SharedPattern origin = timeline_.origin();
  const auto found = eras_.find(era_index(timeline_));
  Era era = found == eras_.end() ? Era{} : found->second;
  return {.universe = engine.universe(),
          .engine = engine.kind(),
          .wanted_engine = timeline_.wanted_engine(),
          .device = engine.device(),
          .memory_used = engine.memory_used(),
          .description = {origin, &origin->description},
          .path = std::move(era.path),
          .unsaved = unsaved(),
          .running = running_,
          .pace = pace_,
          .pauses = pauses_,
          .cells_per_generation = cells_per_generation(),
          .generation = engine.generation(),
          .first_generation = origin->generation,
          .reached = timeline_.reached(),
          .marks = timeline_.marks(),
          .undo_label = timeline_.undo_label(),
          .redo_label = timeline_.redo_label(),
          .census = census_,
          .bounds = bounds_,
          .populations = era.populations.samples(),
          .fate = fate_.words(),
          .drawing_state = editor_.drawing_state(),
          .selection = editor_.selection(),
          .piece_limit = editor_.pieces().limit(),
          .pieces_left = editor_.pieces().left(),
          .comparison = comparison_ ? std::optional(comparison_->report()) : std::nullopt};
}

}  // namespace petri::sandbox
