// An invocation steps one tile by a pass. With 4 cells from the tiles round it, a row is just one word. Rows go from top
// to bottom through a stage for each generation.

#include "search/soups.glsl"

layout(local_size_x = 64) in;

// The circuit uses only x.
struct Row {
  uvec4 plane[1];
};
RULE_CIRCUIT

struct Stage {
  Kept above;
  Kept middle;
  uint middle_envelope;
};

Stage stages[pass_length];

uvec4 even_cells_in(int y) {
  return uvec4((y & 1) == 0 ? 0x55555555u : 0xaaaaaaaau);
}

Kept kept_of(uint cells, int y, int generation) {
  Row row;
  row.plane[0] = uvec4(cells);
  return keep_row(row, even_cells_in(y), uint(-(generation & 1)));
}

// Takes row y of a generation in x, with its envelope so far in y, and gives the same for row y - 1 of the next.
uvec2 run_stage(inout Stage stage, uvec2 row, int y, int generation) {
  Kept below = kept_of(row.x, y, generation);
  uint next =
      next_row(stage.above, stage.middle, below, even_cells_in(y - 1), uvec4(0), uint(-(generation & 1))).plane[0].x;
  uvec2 result = uvec2(next, next | stage.middle_envelope);
  stage = Stage(stage.middle, below, row.y);
  return result;
}

// Gives row y - 4, a pass later, and its envelope.
uvec2 run_pass(uint cells, int y) {
  uvec2 row = run_stage(stages[0], uvec2(cells), y, 0);
  row = run_stage(stages[1], row, y - 1, 1);
  row = run_stage(stages[2], row, y - 2, 2);
  return run_stage(stages[3], row, y - 3, 3) >> pass_length & 0xffffffu;
}

uvec4 load_four(int slot, ivec2 tile_place, int layer, int four) {
  return on_board(tile_place) ? four_rows[first_row(tile_at(slot, tile_place), layer) / 4 + four] : uvec4(0);
}

void main() {
  int pass = next_pass - 1;
  int index = int(gl_GlobalInvocationID.x);
  if (index == 0) {
    headers[(pass + 2) % 3 * 4] = 1u;
    headers[(pass + 2) % 3 * 4 + 3] = 0u;
  }
  if (index >= int(headers[pass % 3 * 4 + 3])) return;
  int tile = listed[(pass & 1) * list_room + index];
  int slot = tile / tiles_in_slot;
  if (slots[slot].state != running) return;
  ivec2 place = place_of(tile);

  Kept blank = kept_of(0u, 0, 0);
  stages[0] = stages[1] = stages[2] = stages[3] = Stage(blank, blank, 0u);
  uvec4 old = uvec4(0);
  uint changed_columns = 0u;
  int changed_fours = 0;
  for (int four = -1; four <= 6; ++four) {
    ivec2 from = place + ivec2(0, four < 0 ? -1 : four / 6);
    int its_four = (four + 6) % 6;
    uvec4 own = load_four(slot, from, pass & 1, its_four);
    uvec4 cells = load_four(slot, from - ivec2(1, 0), pass & 1, its_four) >> 20 | own << 4 |
                  load_four(slot, from + ivec2(1, 0), pass & 1, its_four) << 28;
    uvec2 a = run_pass(cells.x, 0);
    uvec2 b = run_pass(cells.y, 1);
    uvec2 c = run_pass(cells.z, 2);
    uvec2 d = run_pass(cells.w, 3);
    if (four > 0) {
      uvec4 next = uvec4(a.x, b.x, c.x, d.x);
      four_rows[first_row(tile, next_pass & 1) / 4 + four - 1] = next;
      four_rows[first_row(tile, envelope) / 4 + four - 1] = uvec4(a.y, b.y, c.y, d.y);
      uvec4 changes = next ^ old;
      uint columns = changes.x | changes.y | changes.z | changes.w;
      changed_columns |= columns;
      changed_fours |= columns != 0u ? 1 << (four - 1) : 0;
    }
    old = own;
  }
  if (changed_fours == 0) return;
  ivec2 corner = place * tile_side;
  wake_around(slot, corner + ivec2(findLSB(changed_columns), 4 * findLSB(changed_fours)),
              corner + ivec2(findMSB(changed_columns), 4 * findMSB(changed_fours) + 3));
}
