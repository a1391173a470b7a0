#include "engines/chooser.h"

#include <fmt/format.h>

#include <thread>

#include "engines/auto_engine.h"
#include "life/build_tree.h"
#include "life/history_rule.h"
#include "life/joined_engine.h"

namespace petri {
namespace {

/// Engines step the space round live cells too, but not the empty parts of a sparse pattern's box.
double cells_in_use(const Rect& box, const Census& census) {
  constexpr double most_per_live_cell = 256;
  return std::min(box.area(), most_per_live_cell * static_cast<double>(census.total()));
}

}  // namespace

Graphics current_graphics() {
  return gl::is_software() ? Graphics::software : Graphics::card;
}

Workload workload_of(const Universe& universe, const Content& content) {
  if (universe.board.bounded()) return {universe, universe.board.area().area()};
  if (const auto* tree = std::get_if<Quadtree>(&content))
    return {universe, cells_in_use(tree->bounds(), tree->census()), static_cast<double>(tree->bytes())};
  if (const auto* cells = std::get_if<Cells>(&content))
    return {universe, static_cast<double>(cells->tiles().size()) * Tile::side * Tile::side};
  return {universe, bounds_of(content).area()};
}

Workload workload_of(const Universe& universe, Engine& engine) {
  if (universe.board.bounded()) return {universe, universe.board.area().area()};
  return {universe, cells_in_use(engine.bounds(), engine.census())};
}

std::unique_ptr<Engine> make_engine(const Universe& universe, const EngineOptions& options) {
  return EngineChooser({.options = options, .graphics = Graphics::none}).load({}, {universe});
}

std::unique_ptr<Engine> make_steady_engine(const Universe& universe, const EngineOptions& options) {
  EngineChooser chooser({.options = options, .graphics = Graphics::none});
  constexpr double small_soup = 128 * 128;
  std::vector<Candidate> ranking = chooser.rank({universe, small_soup}, {});
  std::erase_if(ranking, [](const Candidate& each) { return each.kind->memoises; });
  return chooser.first_that_works(ranking, universe, [](Engine&) {});
}

void EngineChooser::open_context() {
  setup_.graphics = Graphics::none;  // In case the next line throws.
  context_ = std::make_shared<gl::HeadlessContext>(setup_.device);
  setup_.graphics = current_graphics();
}

std::vector<Candidate> EngineChooser::rank(Workload work, const EngineChoice& choice) {
  static const int cores = static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U));
  work.threads = options().threads == 0 ? cores : std::min(options().threads, cores);
  work.graphics_card = setup_.graphics.value_or(Graphics::card) == Graphics::card;

  std::vector<Candidate> ranking;
  for (const EngineKind* kind : setup_.kinds) {
    if (kind->refusal(work.universe) || (kind->uses_opengl && setup_.graphics == Graphics::none)) continue;
    Cost cost = kind->cost(work);
    // The edges are read and written in every generation, and a card must be waited for each time.
    if (!work.universe.board.plain() && kind->uses_opengl) cost.seconds_per_generation += 1e-3;
    ranking.push_back({kind, cost, cost.bytes <= static_cast<double>(options().max_memory)});
  }
  std::ranges::stable_sort(ranking, {}, [&](const Candidate& each) {
    return each.fits ? std::tuple(choice.compared && !each.kind->uses_opengl ? 1 : 0,
                                  each.cost.seconds(choice.generations))
                     : std::tuple(2, each.cost.bytes);
  });

  // Opening OpenGL takes a moment, so a card is assumed until one would win.
  if (setup_.graphics || ranking.empty() || !ranking[0].kind->uses_opengl) return ranking;
  try {
    open_context();
  } catch (const MachineError&) {
    setup_.graphics = Graphics::none;
  }
  return rank(work, choice);
}

std::unique_ptr<Engine> EngineChooser::make(const EngineKind& kind, const Universe& universe) {
  if (const auto refusal = kind.refusal(universe)) throw InputError(*refusal);
  if (!universe.board.plain() && &kind != &default_judge())
    return make_joined_engine(universe, options(), [&](const Universe& plain) { return make(kind, plain); });
  if (!kind.uses_opengl) return kind.make(universe, options());
  if (!setup_.graphics) open_context();
  if (setup_.graphics == Graphics::none)
    throw MachineError(fmt::format("the {} engine needs OpenGL 4.5; choose another engine", kind.name));
  setup_.on_compiling(true);
  std::unique_ptr<Engine> engine = kind.make(universe, options());
  setup_.on_compiling(false);
  return engine;
}

std::unique_ptr<Engine> EngineChooser::first_that_works(const std::vector<Candidate>& ranking,
                                                        const Universe& universe, const Fill& fill) {
  if (ranking.empty())
    throw MachineError(fmt::format("no engine is left that can run {}", to_string(universe)));
  std::exception_ptr failure;
  std::string cause;
  for (const Candidate& candidate : ranking) {
    // The best is tried even if it expects not to fit, since it may, and its error has the exact figures.
    if (failure && !candidate.fits) break;
    try {
      std::unique_ptr<Engine> engine = make(*candidate.kind, universe);
      fill(*engine);
      if (failure) report(*ranking[0].kind, *candidate.kind, cause);
      return engine;
    } catch (const MachineError& error) {
      if (failure) continue;
      failure = std::current_exception();
      cause = error.what();
    }
  }
  std::rethrow_exception(failure);
}

void EngineChooser::report(const EngineKind& failed, const EngineKind& running,
                           std::string_view cause) const {
  if (failed.uses_opengl)
    setup_.on_failure(fmt::format("Running on the {} engine, because {}.", running.name, cause));
}

std::unique_ptr<Engine> EngineChooser::start(const EngineChoice& choice, const Workload& work,
                                             const Fill& fill) {
  validate(work.universe);
  if (choice.named) return first_that_works({{choice.named}}, work.universe, fill);
  std::unique_ptr<Engine> first = first_that_works(rank(work, choice), work.universe, fill);
  return make_auto_engine(*this, std::move(first), choice.compared);
}

std::unique_ptr<Engine> EngineChooser::load(const EngineChoice& choice, const Pattern& pattern,
                                            const Task& task) {
  return start(choice, workload_of(pattern.universe, pattern.content),
               [&](Engine& engine) { engine.load(pattern.content, pattern.generation, task); });
}

std::unique_ptr<Engine> EngineChooser::copy(const EngineChoice& choice, Engine& from,
                                            const Universe& universe, const Task& task) {
  if (const Rule& old = from.universe().rule; old.as<HistoryRule>() && old != universe.rule) {
    const auto new_state = [&](State state) { return state_under(universe.rule, old, state); };
    return load(choice, {universe, from.generation(), mapped(from, new_state, options().max_memory)}, task);
  }
  // Its tree tells how regular the pattern is, which a count of cells cannot.
  if (from.kind().memoises) return load(choice, {universe, from.generation(), from.snapshot()}, task);
  return start(choice, workload_of(universe, from), [&](Engine& engine) { transfer(from, engine, task); });
}

}  // namespace petri
