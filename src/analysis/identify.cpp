#include "analysis/identify.h"

#include <fmt/format.h>

#include "analysis/ash.h"
#include "analysis/growth.h"
#include "engines/chooser.h"
#include "life/history_rule.h"
#include "life/text.h"

namespace petri {
namespace {

/// Past this many cells in all of their phases, patterns are not measured or taken apart.
constexpr double most_cells_studied = 1 << 26;

/// Steps through one period.
void measure(Engine& engine, Identity& identity, const Task& task) {
  const Rect board = engine.universe().board.area();
  Cells cells = engine.read(board);
  const Point corner = cells.bounds().corner();
  identity.populations = {cells.population(), cells.population()};
  auto& [least, most] = identity.populations;
  double changes = 0;
  for (Generation phase = 0; phase < identity.fate.period; ++phase) {
    if (task.stop.stop_requested()) throw Cancelled();
    const Rect box = cells.bounds();
    identity.box =
        identity.box.united(identity.fate.kind == FateKind::moves ? box.moved(corner - box.corner()) : box);
    least = std::min<Population>(least, cells.population());
    most = std::max<Population>(most, cells.population());
    engine.advance(1);
    Cells next = engine.read(board);
    changes += static_cast<double>(difference(cells, next).population());
    cells = std::move(next);
  }
  identity.heat = changes / static_cast<double>(identity.fate.period);
}

void list_objects(const Ash& ash, const LocalRule& rule, Identity& identity) {
  std::map<Points, std::size_t> kind_of_cells;
  std::vector<Identity::Kind>& kinds = identity.objects;
  for (const Cycle& cycle : ash.objects) {
    const auto [known, is_new] = kind_of_cells.try_emplace(at_origin(cycle.phases.front(), rule.rule()));
    if (is_new) {
      const Object object = object_of(cycle, rule);
      known->second = std::ranges::find(kinds, object, &Identity::Kind::object) - kinds.begin();
      if (known->second == kinds.size()) kinds.push_back({object});
    }
    kinds[known->second].places.push_back(cycle.moves() ? box_of(cycle.phases.front()) : cycle.reach());
  }
  std::ranges::sort(kinds, [](const Identity::Kind& a, const Identity::Kind& b) {
    return a.places.size() != b.places.size() ? a.places.size() > b.places.size()
                                              : a.object.cells < b.object.cells;
  });
  for (const Points& cells : ash.rest) identity.unidentified.push_back(box_of(cells));
}

}  // namespace

Identity identify(Engine& engine, Generation most, const Task& task) {
  const Rule rule = engine.universe().rule;
  const Checkpoint start = checkpoint_of(engine);
  Identity identity{run_until_stable(engine, start, most, task)};
  const Fate& fate = identity.fate;
  const std::optional<Growth> growth = fate.kind == FateKind::unknown && !task.stop.stop_requested()
                                           ? find_growth(engine, start, task)
                                           : std::nullopt;
  if (task.stop.stop_requested()) throw Cancelled();
  if (growth) return {growth->fate, growth->code, {growth->fate.population, growth->fate.population}};
  identity.populations = {fate.population, fate.population};
  if (fate.period == 0 ||
      static_cast<double>(fate.population) * static_cast<double>(fate.period) > most_cells_studied)
    return identity;

  const Checkpoint settled = checkpoint_of(engine);
  const bool repeats = fate.kind != FateKind::settles;
  if (repeats) measure(engine, identity, task);
  if (!LocalRule::takes(rule)) return identity;
  const LocalRule local(rule);
  const std::unique_ptr<Engine> scratch =
      make_steady_engine({rule}, {.threads = 1, .max_memory = engine.options().max_memory});
  engine.load(*settled.content, settled.generation);
  list_objects(settled_ash(engine, fate, *scratch, local, task.stop), local, identity);

  // A torus's ash, or any that is large, has no code worth the time.
  constexpr Population most_coded_cells = 20'000;
  if (!repeats || fate.population > most_coded_cells) return identity;
  engine.load(*settled.content, settled.generation);
  engine.advance(engine.generation() % local.phase_step());
  const Points cells = engine.read(Rect::everything()).points();
  if (const auto cycle = find_cycle(*scratch, cells, fate.period, task.stop))
    identity.apgcode = object_of(*cycle, local).apgcode;
  return identity;
}

std::vector<std::pair<std::string, std::string>> facts_of(const Identity& identity, const Rule& rule) {
  const Fate& fate = identity.fate;
  std::vector<std::pair<std::string, std::string>> facts;
  if (const auto name = name_of(identity.apgcode, rule)) facts.emplace_back("Name", *name);
  if (!identity.apgcode.empty()) facts.emplace_back("Apgcode", identity.apgcode);
  facts.emplace_back("Fate", describe(fate));
  if (fate.period > 1 && fate.kind != FateKind::settles)
    facts.emplace_back("Period", with_commas(fate.period));
  if (fate.kind == FateKind::moves) facts.emplace_back("Speed", speed_of(fate.displacement, fate.period));
  const auto [least, most] = identity.populations;
  facts.emplace_back("Population", with_commas(least) + (most == least ? "" : " to " + with_commas(most)));
  if (identity.heat) facts.emplace_back("Heat", fmt::format("{:g}", std::round(*identity.heat * 100) / 100));
  if (!identity.box.empty())
    facts.emplace_back("Box", fmt::format("{}x{}", identity.box.width, identity.box.height));
  return facts;
}

Pattern without_colours(Pattern pattern, std::size_t max_memory) {
  const Rule old = pattern.universe.rule;
  pattern.universe.rule = base_rule(old);
  if (pattern.universe.rule == old) return pattern;
  const auto plain = [&](State state) { return old.look(state).alive() ? live_state : dead_state; };
  pattern.content = cells_of(pattern.content, Rect::everything(), max_memory).mapped(plain);
  return pattern;
}

}  // namespace petri
