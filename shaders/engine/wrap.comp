// Copies the cells at each side of a torus to just beyond the other side, so that the step kernel needs no
// special case for any width. An invocation reads and writes one row only.

layout(local_size_x = 64) in;

#define CURRENT_ACCESS
#define OTHER_ACCESS
#include "engine/cells.glsl"

uniform ivec2 rows;  // The first of this dispatch, and one past its last.
uniform int columns;
uniform int width;
uniform int lead;  // Own cells of the first column that lie left of the board.

uvec4 with_cell(uvec4 to, int to_position, uvec4 from, int from_position) {
  uvec4 mask = uvec4(equal(ivec4(to_position & 3), ivec4(0, 1, 2, 3))) << (to_position >> 2);
  return (to & ~mask) | (mask * (from[from_position & 3] >> (from_position >> 2) & 1u));
}

// Sets one position of `to` from the board's cell x, which lies in `column` or in the one after it.
void copy_cell(inout Row to, int position, int x, int column, Row in_column, Row in_next) {
  int offset = lead + x - column * column_cells;
  Row from = offset < column_cells ? in_column : in_next;
  int from_position = halo + (offset < column_cells ? offset : offset - column_cells);
  EACH_PLANE(to.plane[p] = with_cell(to.plane[p], position, from.plane[p], from_position));
}

void main() {
  int row = rows.x + int(gl_GlobalInvocationID.x);
  if (row >= rows.y) return;
  int last = columns - 1;
  int before_last = max(last - 1, 0);
  Row head = load(texel_at(0, row));
  Row after_head = load(texel_at(min(1, last), row));
  Row before_tail = load(texel_at(before_last, row));
  Row tail = load(texel_at(last, row));

  Row new_head = head;
  int x = width - 1;
  for (int step = 1; step <= halo; ++step) {
    copy_cell(new_head, halo + lead - step, x, before_last, before_tail, tail);
    x = x == 0 ? width - 1 : x - 1;
  }
  Row new_tail = last == 0 ? new_head : tail;
  x = 0;
  for (int step = 0; step < halo; ++step) {
    copy_cell(new_tail, halo + lead + width - last * column_cells + step, x, 0, head, after_head);
    x = x == width - 1 ? 0 : x + 1;
  }
  if (last != 0) STORE(current, texel_at(0, row), new_head);
  STORE(current, texel_at(last, row), new_tail);
}
