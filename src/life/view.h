#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "life/cells.h"

namespace petri {

/// A screen-sized grid over the board. Each texel covers a square of 2^shift cells that is aligned to
/// multiples of its size, so panning never regroups cells and the picture does not shimmer.
struct View {
  Point first;  // The top-left texel, counted in texels from the origin.
  int shift = 0;
  int width = 0;
  int height = 0;

  /// The cells that the view covers, clipped to the coordinate limit.
  Rect area() const;
  /// The view's own texels, counted from the origin.
  Rect texels() const { return {first.x, first.y, width, height}; }
  /// The texels that `cells` touch, counted from the origin, whether or not they are in view.
  Rect texels_of(const Rect& cells) const;

  friend bool operator==(const View&, const View&) = default;
};

/// The smallest view that covers `cells`, which are not empty and span no more than a screen of texels.
View view_covering(const Rect& cells, int shift);

/// Each player's share of a texel, from 0 to 255, rounded up so that a lone cell never vanishes.
using Density = std::array<std::uint8_t, 2>;
/// One density per texel of a view, row by row from the top.
using DensityImage = std::vector<Density>;

/// Counts live cells per texel of a view.
class ViewCounter {
 public:
  explicit ViewCounter(const View& view);

  void add(Point tile_index, const Tile& tile);
  /// Adds `census` to the texel that holds `cell`.
  void add(Point cell, const Census& census);
  DensityImage image() const;

 private:
  View view_;
  std::vector<std::array<float, 2>> counts_;
};

DensityImage sample(const Cells& cells, const View& view);

}  // namespace petri
