#pragma once

#include <unordered_map>

#include "analysis/local_rule.h"
#include "search/bit_grid.h"

namespace petri {

/// The cells as a byte for each row from `corner`, if they fit 8×8.
std::optional<std::uint64_t> packed_8x8(const Points& cells, Point corner);

/// Each orientation of a cycle from each of its phases, at the origin.
std::vector<Cycle> forms_of(const Cycle& cycle, const LocalRule& rule);

/// A ship in one orientation and phase.
struct Ship {
  explicit Ship(Cycle its_cycle) : cycle(std::move(its_cycle)), reach(cycle.reach()) {}

  Cycle cycle;
  Rect reach;
};

/// A ship in flight, whose place is worked out and not stepped.
struct Flight {
  const Ship* ship = nullptr;
  Point offset;  // Of its phase 0, at `since`.
  Generation since = 0;

  Points cells_at(Generation generation) const;
  /// A box round all that it will ever cover from then on.
  Rect path_from(Generation generation) const;
  /// Whether two that are apart at that generation may come near enough to interact.
  bool may_meet(const Flight& other, Generation from) const;
};

/// The small ships that have been seen, by their cells.
class ShipTable {
 public:
  ShipTable(const LocalRule& rule, Engine& scratch) : rule_(rule), scratch_(scratch) {}

  /// With `study`, cells that are not known are run on their own to see whether they are a ship.
  std::optional<Flight> flight_of(const Cutting& cells, Generation generation, bool study);

 private:
  /// It holds null for cells that were studied and are no ship.
  using Table = std::unordered_map<std::uint64_t, std::unique_ptr<Ship>>;

  Table& table_for(Point corner) {
    return tables_[rule_.rule().checkered() && !has_even_parity(corner) ? 1 : 0];
  }

  const LocalRule& rule_;
  Engine& scratch_;
  std::array<Table, 2> tables_;
};

}  // namespace petri
