// Steps the active tiles of the infinite board. An invocation does `strip_rows` rows of one tile.

layout(local_size_x = GROUP_SIZE) in;

#define CURRENT_ACCESS readonly
#define OTHER_ACCESS writeonly
#include "engine/cells.glsl"
#include "engine/pipeline.glsl"

// Nine places for each active tile: its neighbourhood in reading order. A place is column << 7 | tile row.
layout(std430, binding = 0) restrict readonly buffer Neighbourhoods {
  int places[];
};

uniform int tiles;
uniform int strip_rows;

ivec3 three_places(int first) {
  return ivec3(places[first], places[first + 1], places[first + 2]);
}

ivec3 texel_in(int place, int y) {
  return texel_at(place >> 7, (place & 127) * tile_rows + (y & (tile_rows - 1)));
}

Row load_row(ivec3 from, int y) {
  return load_with_halo(texel_in(from.x, y), texel_in(from.y, y), texel_in(from.z, y), ~own_bits);
}

void main() {
  int tile = int(gl_GlobalInvocationID.x) % tiles;
  int top = int(gl_GlobalInvocationID.x) / tiles * strip_rows;
  if (top >= tile_rows) return;
  ivec3 above = three_places(9 * tile);
  ivec3 level = three_places(9 * tile + 3);
  ivec3 below = three_places(9 * tile + 6);

  start_pipeline();
  for (int offset = -DEPTH; offset < strip_rows + DEPTH; offset += BATCH) {
    int y = top + offset;
    EACH_ROW(batch[n] = load_row(y + n < 0 ? above : y + n < tile_rows ? level : below, y + n));
    run_pipeline(y);
    int done = y - DEPTH;
    EACH_ROW(if (done + n >= top && done + n < top + strip_rows) STORE(other, texel_in(level.y, done + n), batch[n]));
  }
}
