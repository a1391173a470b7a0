#pragma once

#include "sandbox/history/edit.h"

namespace petri::sandbox {

/// What a stamp does to the cells under its box. Golly calls these modes or, xor, copy and and.
enum class PasteMode { add, toggle, replace, intersect };

/// Whether all of a stamp fits on the board. On an ordinary torus it must be no larger than the board, and on
/// any other board it must lie within the edges.
bool lands_whole(const Rect& box, const Board& board);

/// Under a flashing rule (B0 without S8), the same cells are one pattern in even generations and another in
/// odd ones. So cells that belong to a generation of the other `parity` than the engine's are advanced by a
/// generation. Without a parity, as for a pattern of another rule, the cells stay as they are.
Cells in_step_with(const Engine& engine, Cells cells, std::optional<Generation> parity,
                   const Task& task = {});

/// The edit that stamps cells where they are. Throws InputError unless they land whole.
Edit pasting(Engine& engine, const Cells& cells, PasteMode mode);

}  // namespace petri::sandbox
