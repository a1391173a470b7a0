#pragma once

#include <array>
#include <map>

#include "life/engine.h"

namespace petri {

extern const EngineKind reference_kind;

/// The plain engine that the others are checked against. It keeps a byte per cell and asks the rule's
/// next_state for one cell at a time. It shares no stepping code with them, and must stay this simple.
class ReferenceEngine final : public Engine {
 public:
  explicit ReferenceEngine(const Universe& universe, const EngineOptions& options = {});

  const EngineKind& kind() const override { return reference_kind; }
  std::string device() const override { return "CPU, one cell at a time"; }
  Census census() override { return read(Rect::everything()).census(); }
  Rect bounds() override { return read(Rect::everything()).bounds(); }
  double count_tiles(const Rect& area, double enough) override;
  DensityImage sample(const View& view) override { return petri::sample(read(view.area()), view); }
  std::size_t memory_used() const override { return blocks_.size() * sizeof(Block); }

 private:
  /// Only blocks with live cells are kept, so that one loop serves all three boards.
  static constexpr Coord side = 16;
  using Block = std::array<std::array<State, side>, side>;

  void clear() override { blocks_.clear(); }
  void write_cells(const Rect& area, const Cells& cells) override;
  Cells read_cells(const Rect& area) override;
  Generation step(Generation most, const std::stop_token& stop) override;

  static Point block_corner(Point cell);
  /// Enough of the rows or columns [from, to) to meet every block that they all meet.
  static std::vector<Coord> one_in_each_block(Coord from, Coord to, Coord board_from, Coord board_to);
  State cell_at(Point point) const;
  Block next_block(Point corner) const;
  void require_blocks(std::size_t count) const;

  std::map<Point, Block> blocks_;  // By top-left cell.
};

}  // namespace petri
