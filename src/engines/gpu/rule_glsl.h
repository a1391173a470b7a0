#pragma once

#include <string>

#include "life/circuit.h"

namespace petri::gpu {

/// Which way a kernel adds up a cell's neighbours first.
enum class Summing {
  /// As the circuit is written. What it works out for a row is kept for the rows above and below.
  across_first,
  /// With the circuit on its side, so that only plain rows are kept and fewer registers are needed. This is
  /// right only for a rule with the symmetry of the square.
  down_first,
};

/// A circuit as one line of GLSL, for shaders/engine/rule.glsl:
///
///     struct Kept;                                   // What is remembered of a row.
///     Kept keep_row(Row row, uvec4 even_cells, uint odd_generation);
///     Row next_row(Kept above, Kept middle, Kept below, uvec4 even_cells, uvec4 ties_to_second,
///                  uint odd_generation);
///
/// A row's cells are dealt out to the first `words` words of each uvec4.
std::string rule_glsl(const Circuit& circuit, Summing summing, int words = 4);

}  // namespace petri::gpu
