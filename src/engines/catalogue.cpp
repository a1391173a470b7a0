#include "engines/catalogue.h"

#include <fmt/format.h>

#include "engines/cpu/cpu_engine.h"
#include "engines/gpu/gpu_engine.h"
#include "engines/hashlife/hashlife_engine.h"
#include "engines/reference/reference_engine.h"
#include "life/text.h"

namespace petri {
namespace {

bool suits_hashlife(const Pattern& pattern, Generation count) {
  constexpr Generation very_long_run = 1 << 20;
  return !hashlife_refusal(pattern.universe) &&
         (std::holds_alternative<Quadtree>(pattern.content) || count >= very_long_run);
}

}  // namespace

std::unique_ptr<Engine> make_engine(EngineKind kind, const Universe& universe, const EngineOptions& options) {
  switch (kind) {
    case EngineKind::gpu:
      return make_gpu_engine(universe, options);
    case EngineKind::cpu:
      return make_cpu_engine(universe, options);
    case EngineKind::hashlife:
      return make_hashlife_engine(universe, options);
    case EngineKind::reference:
      break;
  }
  return std::make_unique<ReferenceEngine>(universe, options);
}

std::optional<EngineKind> parse_engine(std::string_view name) {
  using enum EngineKind;
  for (const EngineKind kind : {gpu, cpu, reference, hashlife}) {
    if (folded(name) == to_string(kind)) return kind;
  }
  if (folded(name) == "auto") return std::nullopt;
  throw InputError(
      fmt::format("{} is not an engine; use auto, gpu, cpu, reference or hashlife", in_quotes(name)));
}

EngineKind fastest_engine(const Pattern& pattern, Generation count,
                          const std::function<bool()>& has_graphics_card) {
  if (suits_hashlife(pattern, count)) return EngineKind::hashlife;
  // A card wins on a large pattern, once the run is long enough to repay starting it.
  constexpr double large_pattern = 0x1p21;  // Cells.
  constexpr double long_run = 0x1p37;       // Cell updates.
  const auto* cells = std::get_if<Cells>(&pattern.content);
  const double occupied = cells ? static_cast<double>(cells->tiles().size()) * Tile::side * Tile::side
                                : bounds_of(pattern.content).area();
  const double stepped = pattern.universe.board.bounded() ? pattern.universe.board.area().area() : occupied;
  const bool worth_a_card = stepped >= large_pattern && stepped * static_cast<double>(count) >= long_run;
  return worth_a_card && has_graphics_card() ? EngineKind::gpu : EngineKind::cpu;
}

}  // namespace petri
