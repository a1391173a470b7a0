#include "analysis/object.h"

#include <fmt/format.h>

#include "formats/apgcode.h"

namespace petri {
namespace {

/// Calls visit(cells, orientation, phase) with the cells at the origin.
template <class Visit>
void for_each_form(const Cycle& cycle, const LocalRule& rule, Visit visit) {
  for (Coord phase = 0; phase < cycle.period(); phase += rule.phase_step()) {
    for (const Orientation& orientation : rule.symmetries())
      visit(at_origin(orientation(cycle.phases[phase]), rule.rule()), orientation, phase);
  }
}

/// The shorter comes first, and then the one that comes first in a dictionary.
template <class Sequence>
bool precedes(const Sequence& a, const Sequence& b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

std::string apgcode_of(const Cycle& cycle, const LocalRule& rule) {
  // Catagolue's limit. Past it, the code only says what kind of object is meant.
  constexpr std::size_t longest_code = 1280;
  std::optional<std::string> best;
  for_each_form(cycle, rule, [&](const Points& cells, const Orientation&, Coord) {
    std::optional<std::string> code = wechsler_code(cells, longest_code);
    if (code && (!best || precedes(*code, *best))) best = std::move(code);
  });
  const std::string kind = cycle.moves()         ? fmt::format("q{}", cycle.period())
                           : cycle.period() == 1 ? fmt::format("s{}", cycle.phases.front().size())
                                                 : fmt::format("p{}", cycle.period());
  return best ? fmt::format("x{}_{}", kind, *best) : "ov_" + kind;
}

/// The cycle in the orientation and from the phase whose cells come first.
Cycle standard_form(const Cycle& cycle, const LocalRule& rule) {
  Points least;
  Orientation its_orientation;
  Coord its_phase = 0;
  for_each_form(cycle, rule, [&](Points cells, const Orientation& orientation, Coord phase) {
    if (!least.empty() && !precedes(cells, least)) return;
    least = std::move(cells);
    its_orientation = orientation;
    its_phase = phase;
  });
  return at_origin(its_orientation(cycle.from(its_phase)), rule.rule());
}

}  // namespace

Object object_of(const Cycle& cycle, const LocalRule& rule) {
  const Cycle form = standard_form(cycle, rule);
  return {apgcode_of(form, rule), form.phases.front(), form.fate()};
}

}  // namespace petri
