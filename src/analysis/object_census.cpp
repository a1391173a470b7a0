#include "analysis/object_census.h"

#include "analysis/islands.h"
#include "life/transform.h"

namespace petri {
namespace {

std::vector<Cells> islands_of(const Cells& cells, int reach) {
  std::map<Point, int> island_of;
  cells.for_each([&](Point cell, State) { island_of.try_emplace(cell); });
  std::vector<Cells> islands(number_islands(island_of, reach));
  for (const auto& [cell, island] : island_of) islands[island].set(cell, live_state);
  return islands;
}

Cells cells_within(const Cells& cells, const Cells& region) {
  Cells result;
  region.for_each([&](Point cell, State) { result.set(cell, cells.get(cell)); });
  return result;
}

}  // namespace

Fate ObjectCensus::add(const Content& start, Generation most, const std::stop_token& stop) {
  engine_.load(start);
  Fate fate;
  try {
    fate = run_until_stable(engine_, most, {stop});
  } catch (const OverBudget&) {
    return {.generation = engine_.generation()};
  }
  if (stop.stop_requested()) throw Cancelled();
  if (fate.kind == FateKind::unknown || fate.kind == FateKind::dies) return fate;

  // Ships get clear of the debris first, and are watched for long enough to join up their sparks.
  const bool has_ships = fate.kind == FateKind::settles;
  if (has_ships) engine_.advance(256);
  // Objects are looked at from generation 0, which under a rule that alternates is an even one.
  const Rule& rule = engine_.universe().rule;
  if (rule.alternates()) engine_.advance(engine_.generation() % 2);
  const Cells ash = engine_.read(Rect::everything());
  Cells ever_alive;
  for (Generation n = 0; n < std::clamp<Generation>(fate.period, has_ships ? 8 : 1, 1024); ++n) {
    ever_alive.overlay(engine_.read(Rect::everything()));
    engine_.advance(1);
  }
  // Pieces that could interact count apart only if each of them repeats on its own.
  for (const Cells& group : islands_of(ever_alive, 2 * rule.range())) {
    std::vector<Entry*> found;
    for (const Cells& piece : islands_of(group, rule.range()))
      found.push_back(look_up(cells_within(ash, piece)));
    if (std::ranges::count(found, nullptr) != 0) found = {look_up(cells_within(ash, group))};
    for (Entry* entry : found) {
      if (entry) ++entry->count;
    }
  }
  return fate;
}

std::vector<ObjectCensus::Entry> ObjectCensus::entries() const {
  std::vector<Entry> result;
  result.reserve(entries_.size());
  for (const auto& [shape, entry] : entries_) result.push_back(entry);
  std::erase_if(result, [](const Entry& entry) { return entry.count == 0; });
  std::ranges::stable_sort(result, std::greater{}, &Entry::count);
  return result;
}

ObjectCensus::Shape ObjectCensus::shape_of(const Cells& cells) const {
  const Point offset = legal_offset(Point{} - cells.bounds().corner(), engine_.universe().rule);
  Shape shape;
  for (const Point point : cells.points()) shape.emplace_back(point + offset, cells.get(point));
  return shape;
}

ObjectCensus::Entry* ObjectCensus::look_up(const Cells& object) {
  if (object.empty()) return nullptr;
  const auto [known, is_new] = seen_.try_emplace(shape_of(object));
  if (is_new) known->second = identify(object);
  return known->second;
}

ObjectCensus::Entry* ObjectCensus::identify(const Cells& object) {
  engine_.load(object);
  const Fate fate = run_until_stable(engine_, 0);
  if (fate.kind == FateKind::unknown || fate.kind == FateKind::settles) return nullptr;

  Shape least = shape_of(object);
  const Rule& rule = engine_.universe().rule;
  const Generation step = rule.alternates() ? 2 : 1;
  const bool may_turn = rule.symmetry() == Symmetry::square;
  for (Generation n = 0; n < fate.period; n += step, engine_.advance(step)) {
    Cells phase = engine_.read(Rect::everything());
    // The four turns, and then those of the mirror image.
    for (int turn = 0; turn < (may_turn ? 8 : 1); ++turn) {
      if (may_turn) phase = turned(phase, turn == 4 ? Turn::flip_x : Turn::clockwise);
      const Shape shape = shape_of(phase);
      if (shape.size() < least.size() || (shape.size() == least.size() && shape < least)) least = shape;
    }
  }
  const auto [at, is_new] = entries_.try_emplace(least);
  Entry& entry = at->second;
  if (is_new) {
    for (const auto& [cell, state] : least) entry.cells.set(cell, state);
    // Turning a ship changes its heading.
    engine_.load(entry.cells);
    entry.fate = run_until_stable(engine_, 0);
  }
  return &entry;
}

}  // namespace petri
