#pragma once

// A rule as two circuits over bit planes, shared by the GPU and CPU kernels. Plane 0 is "alive" and plane 1
// is "belongs to the second player". The row circuit adds each cell to its left and right neighbours, once;
// the cell circuit combines the sums of three rows, so each sum serves three rows of output.
//
// A rule is the same upside down, so kernels step rows in pairs and give each row the other as its `partner`.
// Gates that use only those two rows are then the same for both, and compilers evaluate them once.

namespace petri {

/// The row circuit's inputs are `plane * per_plane + name`, and `octagons` for the cells of that row.
namespace row_input {
inline constexpr int left = 0, centre = 1, right = 2, per_plane = 3;
inline constexpr int octagons = 2 * per_plane, count = octagons + 1;
}  // namespace row_input

/// The row circuit's outputs are `plane * per_plane + name`: the cell, the two-bit sum of its side
/// neighbours, and the two-bit sum that the cells above and below it see.
namespace row_output {
inline constexpr int cell = 0, sides_low = 1, sides_high = 2, sum_low = 3, sum_high = 4, per_plane = 5;
inline constexpr int count = 2 * per_plane;
}  // namespace row_output

/// Birth and survival for each of nine neighbour counts, for octagons and again for the small squares.
inline constexpr int table_size = 2 * 9 * 2;

/// The cell circuit's inputs. Its outputs are the next generation's planes.
namespace cell_input {
enum : int {
  outer = 0,  // Each of the three rows brings all the row circuit's outputs.
  middle = outer + row_output::count,
  partner = middle + row_output::count,
  octagons = partner + row_output::count,  // Cells with x + y even.
  tie_to_second,                           // Cells with x + generation odd.
  table,                                   // Only in a programmable circuit: see table_bit.
};

constexpr int from_row(int row, int plane, int output) {
  return row + plane * row_output::per_plane + output;
}
}  // namespace cell_input

}  // namespace petri
