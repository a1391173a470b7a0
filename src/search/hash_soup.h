#pragma once

// Catagolue's soups: the 256 bits of a seed's SHA-256, laid out with some symmetry.

#include "analysis/cycle.h"

namespace petri {

struct SoupLayout {
  /// A cell that is alive if that bit of the hash is set, counting from the highest bit of its first byte.
  struct Place {
    Point cell;
    int bit = 0;
  };

  /// Takes a name such as "C1" or "D4_+2", in any letter case. Throws InputError. The layout of C2_2 also
  /// depends on how the seed starts.
  SoupLayout(std::string_view symmetry, std::string_view seed);

  std::string_view name;
  std::vector<Place> places;  // In reading order. Where copies overlap, a cell has several.
};

std::vector<std::string> symmetry_names();
Points hash_soup(std::string_view seed, const SoupLayout& layout);

}  // namespace petri
