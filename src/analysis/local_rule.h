#pragma once

#include "analysis/cycle.h"

namespace petri {

/// A turn or reflection about the cell (0, 0), as where it takes the cells (1, 0) and (0, 1).
struct Orientation {
  Point x_axis{1, 0};
  Point y_axis{0, 1};

  Point operator()(Point p) const {
    return {p.x * x_axis.x + p.y * y_axis.x, p.x * x_axis.y + p.y * y_axis.y};
  }
  Points operator()(Points points) const;
  Cycle operator()(Cycle cycle) const;
};

/// A two-state rule of range 1, tabulated for the study of single objects.
class LocalRule {
 public:
  /// Throws InputError for any other rule. Colours and marks are dropped.
  explicit LocalRule(const Rule& rule);
  static bool takes(const Rule& rule);

  static constexpr unsigned bit_of(Point offset) { return 1U << (3 * offset.y + offset.x + 4); }
  static constexpr std::array<Point, 9> offsets{
      {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

  const Rule& rule() const { return rule_; }
  /// `around` has the bit_of each live cell's offset from `cell`.
  bool lives(Point cell, Coord generation, unsigned around) const {
    return tables_[(cell.x + cell.y) & 1][generation & 1][around];
  }
  /// Whether the cell at that offset is one of those on which `cell` depends, or is that cell.
  bool sees(Point cell, Point offset) const { return (seen_[(cell.x + cell.y) & 1] & bit_of(offset)) != 0; }
  /// Those that do not change how patterns evolve, starting with the identity.
  const std::vector<Orientation>& symmetries() const { return symmetries_; }
  /// Only every second phase of a rule that alternates can be a pattern's generation 0.
  Coord phase_step() const { return rule_.alternates() ? 2 : 1; }

 private:
  bool is_symmetry(const Orientation& orientation) const;

  Rule rule_;
  std::array<std::array<std::bitset<512>, 2>, 2>
      tables_;  // By the parity of the cell, and of the generation.
  std::array<unsigned, 2> seen_{bit_of({}), bit_of({})};
  std::vector<Orientation> symmetries_;
};

}  // namespace petri
