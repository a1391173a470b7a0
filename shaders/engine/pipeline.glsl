// DEPTH generations in registers. An invocation feeds the rows of a column in from top to bottom, BATCH at a
// time; each stage keeps the last two rows that it saw and hands their next generation to the stage after it.
// So one load and one store serve all the generations. The outermost cell on each side of the texel goes
// wrong in each, which is what its halo is for.
//
// The rule's circuit is applied on its side: cells are summed down three rows first, and those sums are then
// combined across. Nothing but the plain rows is carried from one turn of the loop to the next, which saves
// registers on a card and masked copies on llvmpipe.
//
// Sums, sum_line, shifted and next_word are generated from the circuit. Compilers do not reliably unroll
// loops this long, and arrays must stay in registers, so EACH_STAGE and EACH_ROW repeat a macro instead.

RULE_CIRCUIT

uniform int generation_parity;
// llvmpipe stores one lane at a time, and would move the last gates into that loop if nothing opaque came between.
uniform uint always_zero;

struct Stage {
  Row above;
  Row middle;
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

uvec4 octagons_in(int y) {
  return odd_positions ^ all_if_odd(y + 1);
}

Row inside_board(Row row, int y) {
#if PLANE
  return masked(row, y >= board_rows.x && y < board_rows.y ? board_columns : uvec4(0));
#else
  return row;
#endif
}

// The next generation of `middle`, which is row y. It goes by pairs of words, which keeps few values alive at once.
Row next_row(Row above, Row middle, Row below, int y, int generation) {
  uvec4 octagons = octagons_in(y);
  uvec4 tie_to_second = odd_columns ^ all_if_odd(generation);
#define PLANES(row, word) uvec2(row.alive.word, row.second.word)
#define SUMS(word) sum_line(PLANES(above, word), PLANES(middle, word), PLANES(below, word), octagons.word)
#define NEXT(word, outer, middle, partner) next_word(outer, middle, partner, octagons.word, tie_to_second.word)
  Sums first = SUMS(x);
  Sums second = SUMS(y);
  Sums fourth = SUMS(w);
  uvec2 a = NEXT(x, shifted(fourth, 1, 0), first, second);
  Sums third = SUMS(z);
  uvec2 b = NEXT(y, third, second, first);
  uvec2 c = NEXT(z, second, third, fourth);
  uvec2 d = NEXT(w, shifted(first, 0, 1), fourth, third);
  return Row(uvec4(a.x, b.x, c.x, d.x), uvec4(a.y, b.y, c.y, d.y));
}

Row uncoloured(Row row) {
  return Row(row.alive, uvec4(0));
}

// Takes row y of one generation and gives row y - 1 of the next. Asking for one plane and then the other costs
// nothing, as compilers share the common gates, and needs fewer registers than both at once.
Row step_row(inout Stage stage, Row below, int y, int generation) {
  uvec4 alive = next_row(uncoloured(stage.above), uncoloured(stage.middle), uncoloured(below), y - 1, generation).alive;
  uvec4 second = next_row(stage.above, stage.middle, below, y - 1, generation).second;
  stage = Stage(stage.middle, below);
  return inside_board(Row(alive, second), y - 1);
}

void run_stage(inout Stage stage, int y, int generation) {
#define STEP_ROW(n) batch[n] = step_row(stage, batch[n], y + n, generation);
  EACH_ROW(STEP_ROW)
}

void start_pipeline() {
  const Row blank = Row(uvec4(0), uvec4(0));
#define START_STAGE(n) stages[n] = Stage(blank, blank);
  EACH_STAGE(START_STAGE)
}

// Replaces the batch, which starts at row y, by the rows from y - DEPTH, DEPTH generations on. A row is right
// once 2 * DEPTH have gone in before it.
void run_pipeline(int y) {
#define CLIP_ROW(n) batch[n] = inside_board(batch[n], y + n);
  EACH_ROW(CLIP_ROW)
#define RUN_STAGE(n) run_stage(stages[n], y - n, generation_parity + n);
  EACH_STAGE(RUN_STAGE)
#define SETTLE_ROW(n) batch[n] = Row(max(batch[n].alive, always_zero), max(batch[n].second, always_zero));
  EACH_ROW(SETTLE_ROW)
}

// A texel with the halo bits in `fetched` taken from the texels beside it.
uvec4 with_halo(uvec4 left, uvec4 centre, uvec4 right, uint fetched) {
  return (centre & ~fetched) | (left >> 28 & (fetched & left_halo_bits)) | (right << 28 & (fetched & right_halo_bits));
}

Row load_with_halo(ivec3 left_at, ivec3 centre_at, ivec3 right_at, uint fetched) {
  Row left = LOAD(current, left_at);
  Row centre = LOAD(current, centre_at);
  Row right = LOAD(current, right_at);
  return Row(with_halo(left.alive, centre.alive, right.alive, fetched),
             with_halo(left.second, centre.second, right.second, fetched));
}
