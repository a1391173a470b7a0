#pragma once

#include <vector>

#include "library/entry.h"
#include "ui/kit/layout.h"

namespace petri::ui {

/// A pattern's small picture, as boxes that are cheap to draw in any colour.
class Thumbnail {
 public:
  static constexpr float width = 56;
  static constexpr float height = 42;

  explicit Thumbnail(const LibraryPattern& pattern);

  void draw(ImVec2 corner, ImU32 colour) const;

 private:
  struct Dab {
    Box box;
    float strength = 1;
    float rounding = 0;
  };

  std::vector<Dab> dabs_;
};

}  // namespace petri::ui
