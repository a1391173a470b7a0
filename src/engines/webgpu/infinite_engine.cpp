// The infinite board. It is stepped in rounds, each too short for any cell to cross a whole tile. Before a
// round the host gives every occupied tile its eight neighbours, and frees the slots of all other tiles.

#include <set>
#include <utility>

#include "engines/webgpu/pool_engine.h"

namespace petri::webgpu {
namespace {

/// The offset of each place in Neighbours. The opposite place is `8 - place`.
constexpr Point offset_of(int place) {
  return {place % 3 - 1, place / 3 - 1};
}

class InfiniteEngine final : public PoolEngine {
 public:
  InfiniteEngine(const Universe& universe, const EngineOptions& options, std::string device)
      : PoolEngine(universe, options, std::move(device)) {}

 private:
  std::vector<PlacedTile> tiles_in(const Rect& area) const override {
    const Rect indices = Tile::indices_of(area);
    std::vector<PlacedTile> tiles;
    for (auto at = slots_.lower_bound(indices.corner()); at != slots_.end() && at->first.y < indices.bottom();
         ++at) {
      if (indices.contains(at->first)) tiles.push_back({at->first, at->second});
    }
    return tiles;
  }

  void clear() override {
    pool_.clear();
    slots_.clear();
    neighbours_.clear();
    free_slots_.clear();
    left_in_round_ = 0;
  }

  void write_cells(const Rect& area, const Cells& cells) override {
    std::set<Point> missing;
    for (const auto& [index, tile] : cells.tiles()) {
      if (!slots_.contains(index)) missing.insert(index);
    }
    add_tiles(missing);
    pool_.write(tiles_in(area), area, cells);
    left_in_round_ = 0;
  }

  Generation step(Generation most, const std::stop_token& /*stop*/) override {
    if (left_in_round_ == 0) start_round();
    if (slots_.empty()) return most;
    const Generation done = pool_.step(generation(), std::min(most, left_in_round_));
    left_in_round_ -= done;
    return done;
  }

  void start_round() {
    std::vector<bool> needed(neighbours_.size());
    std::set<Point> missing;
    for (const auto& [index, slot] : occupied_tiles_in(Rect::everything())) {
      if (!Rect::everything().contains(Tile::area_of(index).grown(Tile::side)))
        throw beyond_coordinate_limit();
      for (int place = 0; place < 9; ++place) {
        const Slot neighbour = neighbours_[slot][place];
        needed[neighbour] = true;
        if (neighbour == 0) missing.insert(index + offset_of(place));
      }
    }
    std::erase_if(slots_, [&](const auto& entry) {
      if (!needed[entry.second]) free_slot(entry.second);
      return !needed[entry.second];
    });
    add_tiles(missing);
    if (!slots_.empty() && neighbours_changed_) {
      pool_.set_neighbours(neighbours_);
      neighbours_changed_ = false;  // Not before, because a card that is full throws.
    }
    left_in_round_ = Tile::side / universe().rule.range();
  }

  /// The tile is blank. With no neighbours it stays so, although it is still stepped.
  void free_slot(Slot slot) {
    const Neighbours around = std::exchange(neighbours_[slot], {});
    for (int place = 0; place < 9; ++place) neighbours_[around[place]][8 - place] = 0;
    free_slots_.push_back(slot);
    neighbours_changed_ = true;
  }

  /// Throws OverBudget and adds none, unless all fit.
  void add_tiles(const std::set<Point>& indices) {
    if (indices.size() > free_slots_.size()) grow(slots_.size() + indices.size() + 1);
    for (const Point index : indices) {
      const Slot slot = slots_[index] = free_slots_.back();
      free_slots_.pop_back();
      for (int place = 0; place < 9; ++place) {
        const auto neighbour = slots_.find(index + offset_of(place));
        if (neighbour == slots_.end()) continue;
        neighbours_[slot][place] = neighbour->second;
        neighbours_[neighbour->second][8 - place] = slot;
      }
      neighbours_changed_ = true;
    }
  }

  /// Free slots are stepped too, so the pool grows by only an eighth more than is needed.
  void grow(std::size_t needed) {
    require_memory(static_cast<double>(needed) * static_cast<double>(pool_.bytes_per_slot()), "the pattern");
    const auto slots =
        static_cast<Slot>(std::min(needed + needed / 8, options().max_memory / pool_.bytes_per_slot()));
    const Slot first_new = std::max<Slot>(pool_.slots(), 1);
    pool_.grow(slots);
    neighbours_.resize(slots);
    for (Slot slot = slots; slot-- > first_new;) free_slots_.push_back(slot);
  }

  std::map<Point, Slot> slots_;         // By tile index.
  std::vector<Neighbours> neighbours_;  // By slot.
  std::vector<Slot> free_slots_;
  bool neighbours_changed_ = false;  // Since the card was given them.
  Generation left_in_round_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_infinite_engine(const Universe& universe, const EngineOptions& options,
                                             std::string device) {
  return std::make_unique<InfiniteEngine>(universe, options, std::move(device));
}

}  // namespace petri::webgpu
