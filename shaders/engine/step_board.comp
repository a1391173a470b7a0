// Steps a torus or a plane. An invocation does one strip: `strip_rows` rows of one column.

layout(local_size_x = GROUP_SIZE) in;

#define CURRENT_ACCESS readonly
#define OTHER_ACCESS writeonly
#include "engine/cells.glsl"
#include "engine/pipeline.glsl"

uniform ivec2 strips;  // The first of this dispatch, and one past its last.
uniform int strip_rows;
uniform int columns;
uniform ivec2 board_corner;
uniform ivec2 board_size;
uniform int lead;  // Own cells of the first column that lie left of the board.

// Beyond the edge of a torus of odd width, a column is odd if the one that it stands for is.
uvec4 wrapped_odd_columns(int first_x) {
  uvec4 odd = uvec4(0);
  for (int bit = 0; bit < 32; ++bit) {
    ivec4 x = first_x - halo + 4 * bit + ivec4(0, 1, 2, 3);
    ivec4 past_edge = x - clamp(x, 0, board_size.x - 1);
    ivec4 laps = (abs(past_edge) + board_size.x - 1) / board_size.x;
    odd |= uvec4((board_corner.x + x + (laps & board_size.x)) & 1) << bit;
  }
  return odd;
}

void main() {
  int strip = strips.x + int(gl_GlobalInvocationID.x);
  if (strip >= strips.y) return;
  int column = strip % columns;
  int top = strip / columns * strip_rows;
  int first_x = column * column_cells - lead;

#if FETCH_HALOS
  // The outer halos of a torus were filled in place by wrap.comp.
  uint fetched = (column > 0 ? left_halo_bits : 0u) | (column < columns - 1 ? right_halo_bits : 0u);
  int left = max(column - 1, 0);
  int right = min(column + 1, columns - 1);
#define ROW_AT(y) load_with_halo(texel_at(left, y), texel_at(column, y), texel_at(right, y), fetched)
#else
#define ROW_AT(y) load(texel_at(column, y))
#endif
#if PLANE
  board_columns = cell_mask(-first_x, board_size.x - first_x);
  board_rows = board_corner.y + ivec2(0, board_size.y);
#elif TIED_BIRTHS
  odd_columns = wrapped_odd_columns(first_x);
#endif

  start_pipeline();
  int source = (top + DEPTH * (board_size.y - 1)) % board_size.y;
  int bottom = min(top + strip_rows, board_size.y);
  for (int offset = -DEPTH; offset < strip_rows + DEPTH; offset += BATCH) {
    EACH_ROW(batch[n] = ROW_AT(source); source = source + 1 == board_size.y ? 0 : source + 1);
    run_pipeline(board_corner.y + top + offset);
    int done = top + offset - DEPTH;
    EACH_ROW(if (done + n >= top && done + n < bottom) STORE(other, texel_at(column, done + n), batch[n]));
  }
}
