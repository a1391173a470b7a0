// Cells as a byte each, row after row, which is how arrays hold them.
#pragma once

#include <span>

#include "life/cell_source.h"

namespace petri::api {

/// Throws InputError if a size is negative or an edge is beyond the coordinate limit.
void require_valid(const Rect& area);

void read_states(CellSource& source, const Rect& area, std::span<State> states, const Task& task);
/// Throws InputError if the area is not on the board, or a state is not one of the rule's.
Cells cells_from_states(std::span<const State> states, const Rect& area, const Universe& universe,
                        const Task& task);

}  // namespace petri::api
