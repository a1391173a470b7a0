#pragma once

#include "life/circuit_signal.h"

namespace petri {

/// Plain gates that look each cell's 3×3 block of `cells` up in the table.
Signal table_circuit(Signal cells, const NineCellTable& table);

}  // namespace petri
