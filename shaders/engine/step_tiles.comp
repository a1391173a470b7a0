// Steps the tiles of the infinite board that are awake. An invocation does `strip_rows` rows of one tile.
// With FIND_CHANGES it also compares each row with the one that it overwrites.

layout(local_size_x = GROUP_SIZE) in;

#define CURRENT_ACCESS readonly
#define OTHER_ACCESS
#include "engine/cells.glsl"
#include "engine/rule.glsl"
#include "engine/pipeline.glsl"
#include "engine/tiles.glsl"

uniform int first_tile;

// The rows that go in before a strip's first. They are whole batches, so that no batch lies in two tiles.
const int lead_in = (DEPTH + BATCH - 1) / BATCH * BATCH;

// The slots of the left, centre and right tiles.
ivec3 slots_above;
ivec3 slots_level;
ivec3 slots_below;

int loaded_row;
Row lefts[BATCH];
Row centres[BATCH];
Row rights[BATCH];

ivec3 three_slots(int slot, int first) {
  return ivec3(tiles[slot].around[first], tiles[slot].around[first + 1], tiles[slot].around[first + 2]);
}

// Slots run across a layer, then down it, and then on to the next.
ivec3 texel_in(int slot, int y) {
  int row = (slot >> folding.x) * tile_rows;
  return ivec3(slot & ((1 << folding.x) - 1), (row & ((1 << folding.y) - 1)) + y, row >> folding.y);
}

void fetch_batch() {
  ivec3 from = loaded_row < 0 ? slots_above : loaded_row < tile_rows ? slots_level : slots_below;
  int y = loaded_row & (tile_rows - 1);
  EACH_ROW(lefts[n] = load(texel_in(from.x, y + n));
           centres[n] = load(texel_in(from.y, y + n));
           rights[n] = load(texel_in(from.z, y + n)));
  loaded_row += BATCH;
}

void take_batch() {
  EACH_ROW(EACH_PLANE(uvec4 texel = with_bits(centres[n].plane[p], lefts[n].plane[p] >> halo_distance, left_halo_bits);
                      batch[n].plane[p] = with_bits(texel, rights[n].plane[p] << halo_distance, right_halo_bits)));
}

uvec2 changed = uvec2(0);

void store_row(Row row, int y) {
#if FIND_CHANGES
  Row earlier;
  LOAD(other, texel_in(slots_level.y, y), earlier);
  uvec4 cells = uvec4(0);
  EACH_PLANE(cells |= row.plane[p] ^ earlier.plane[p]);
  uint groups = ((cells.x | cells.y | cells.z | cells.w) & ~right_halo_bits) >> 2;
  changed |= uvec2(groups, min(groups, 1u) << (y >> 2));
#endif
  STORE(other, texel_in(slots_level.y, y), row);
}

void main() {
  int count = min(awake_count - first_tile, tiles_per_dispatch);
  int top = int(gl_GlobalInvocationID.x) / count * strip_rows;
  if (top >= tile_rows) return;
  int slot = awake[first_tile + int(gl_GlobalInvocationID.x) % count];
  slots_above = three_slots(slot, 0);
  slots_level = three_slots(slot, 3);
  slots_below = three_slots(slot, 6);
  loaded_row = top - lead_in;

  start_pipeline();
  for (int done = -lead_in - DEPTH; done < strip_rows; done += BATCH) {
    run_pipeline(top + done + DEPTH);
    EACH_ROW(if (uint(done + n) < uint(strip_rows)) store_row(batch[n], top + done + n));
  }
#if FIND_CHANGES
  if (changed.x == 0u) return;
  atomicOr(changes[slot].x, changed.x);
  atomicOr(changes[slot].y, changed.y);
#endif
}
