#pragma once

#include "analysis/local_rule.h"

namespace petri {

/// A still life, an oscillator, a ship or something that grows, whatever its phase, place and orientation.
struct Object {
  std::string apgcode;
  Points cells;  // At the origin. Of something that repeats, the phase with the fewest.
  Fate fate;

  friend bool operator==(const Object&, const Object&) = default;
};

Object object_of(const Cycle& cycle, const LocalRule& rule);

/// Apgcodes and their names.
std::span<const std::pair<std::string_view, std::string_view>> object_names();
/// What Life people call it, if it is common or famous.
std::optional<std::string_view> name_of(std::string_view apgcode, const Rule& rule);
/// Its name, or else words such as "12-cell still life".
std::string words_for(const Object& object, const Rule& rule);

}  // namespace petri
