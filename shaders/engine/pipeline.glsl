// DEPTH generations in registers. An invocation feeds the rows of a column in from top to bottom, BATCH at a
// time. Each stage remembers the last two rows that it saw, and hands their next generation to the stage after
// it, so one load and one store serve all the generations. In each generation one more cell at either end of the
// texel goes wrong, which is what its halo is for.

// Kept, keep_row and next_row, which src/engines/gpu/rule_glsl.h describes.
RULE_CIRCUIT

const uint own_bits = 0x3ffffffcu;
const uint left_halo_bits = 0x00000003u;
const uint right_halo_bits = 0xc0000000u;

uniform int generation_parity;
// llvmpipe stores one lane at a time, and would move the last gates into that loop if nothing opaque came between.
uniform uint always_zero;

struct Stage {
  Kept above;
  Kept middle;
};

const uvec4 odd_positions = uvec4(0u, ~0u, 0u, ~0u);

Stage stages[DEPTH];
Row batch[BATCH];
uvec4 odd_columns = odd_positions;
#if PLANE
uvec4 board_columns;
ivec2 board_rows;
#endif

uvec4 all_if_odd(int value) {
  return uvec4(uint(-(value & 1)));
}

uvec4 even_cells_in(int y) {
  return odd_positions ^ all_if_odd(y + 1);
}

Row inside_board(Row row, int y) {
#if PLANE
  return masked(row, y >= board_rows.x && y < board_rows.y ? board_columns : uvec4(0));
#else
  return row;
#endif
}

// Takes row y of one generation and gives row y - 1 of the next.
Row step_row(inout Stage stage, Row row, int y, int generation) {
  Kept below = keep_row(row, even_cells_in(y));
  Row next = next_row(stage.above, stage.middle, below, even_cells_in(y - 1), odd_columns ^ all_if_odd(generation));
  stage = Stage(stage.middle, below);
  return inside_board(next, y - 1);
}

void run_stage(inout Stage stage, int y, int generation) {
  EACH_ROW(batch[n] = step_row(stage, batch[n], y + n, generation));
}

void start_pipeline() {
  Kept blank = keep_row(blank_row(), uvec4(0));
  EACH_STAGE(stages[s] = Stage(blank, blank));
}

// Replaces the batch, which starts at row y, by the rows from y - DEPTH, DEPTH generations on. A row is right
// once 2 * DEPTH have gone in before it.
void run_pipeline(int y) {
  EACH_ROW(batch[n] = inside_board(batch[n], y + n));
  EACH_STAGE(run_stage(stages[s], y - s, generation_parity + s));
  EACH_ROW(EACH_PLANE(batch[n].plane[p] = max(batch[n].plane[p], always_zero)));
}

// A texel with the halo bits in `fetched` taken from the texels beside it.
uvec4 with_halo(uvec4 left, uvec4 centre, uvec4 right, uint fetched) {
  return (centre & ~fetched) | (left >> 28 & (fetched & left_halo_bits)) | (right << 28 & (fetched & right_halo_bits));
}

Row load_with_halo(ivec3 left_at, ivec3 centre_at, ivec3 right_at, uint fetched) {
  Row left = load(left_at);
  Row row = load(centre_at);
  Row right = load(right_at);
  EACH_PLANE(row.plane[p] = with_halo(left.plane[p], row.plane[p], right.plane[p], fetched));
  return row;
}
