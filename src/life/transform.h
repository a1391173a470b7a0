#pragma once

#include "life/board.h"
#include "life/cells.h"

namespace petri {

/// A turn or reflection about the cell (0, 0). Each keeps the parity of x + y, so octagons stay octagons.
enum class Turn { clockwise, anticlockwise, flip_x, flip_y };

Point turned(Point point, Turn turn);
Rect turned(const Rect& area, Turn turn);
Cells turned(const Cells& cells, Turn turn);

/// `offset`, or on octagons or triangles its neighbour to the right if that is what keeps each cell's shape.
Point legal_offset(Point offset, const Rule& rule);

/// The legal offset that puts the middle of `box` on `cell`, or next to it.
Point offset_to_centre(const Rect& box, Point cell, const Rule& rule);

/// Cells as they land on a board: wrapped on an ordinary torus, and dropped beyond any other edge.
Cells landed(const Cells& cells, const Board& board);

}  // namespace petri
