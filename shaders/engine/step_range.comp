// Steps one block of the board under a rule of long range (src/life/range_sum.h), in three stages:
//
//   0  An invocation sums one row of the table from left to right.
//   1  An invocation sums one column of it from top to bottom.
//   2  An invocation adds up the terms for the cells of one texel, and stores their next states.
//
// Cells are counted from the first one of the textures. The table starts range + 1 before the block, both ways.

layout(local_size_x = 64) in;

#define CURRENT_ACCESS readonly
#define OTHER_ACCESS writeonly
#include "engine/cells.glsl"

// The weight of each state; spans of sums, as least and most; and terms, as a distance in the table and a factor.
layout(std430, binding = 0) restrict readonly buffer Rule {
  int rule[];
};
layout(std430, binding = 1) restrict buffer Table {
  int table[];
};
layout(std430, binding = 2) restrict buffer PartialSums {
  ivec4 partial_sums[];
};

uniform int range;
uniform int board_left;
uniform ivec2 board_size;
uniform int top_parity;
uniform ivec2 block_corner;  // In texels, as is the size.
uniform ivec2 block_size;
uniform ivec2 births;  // Where those spans start and end in `rule`.
uniform ivec2 survivals;
uniform ivec2 terms;      // Where they start, and how many each shape has.
uniform ivec2 term_span;  // Those for this dispatch.

// The states of the four cells at that bit of the words.
ivec4 states_at(Row row, int bit) {
  uvec4 states = uvec4(0);
  EACH_PLANE(states |= (row.plane[p] >> bit & 1u) << p);
  states ^= states >> 1;
  states ^= states >> 2;
  return ivec4(states ^ states >> 4);
}

void sum_row(int row) {
  int y = block_corner.y + row - range - 1;
  int x = block_corner.x * column_cells - range - 1 - board_left;
  if (TORUS == 1) {
    y = y < 0 ? board_size.y - 1 - (-1 - y) % board_size.y : y % board_size.y;
    x = x < 0 ? board_size.x - 1 - (-1 - x) % board_size.x : x % board_size.x;
  }
  Row texel = blank_row();
  int loaded = -1;
  int sum = 0;
  for (int at = 0; at < block_size.x * column_cells + 2 * range + 1; ++at) {
    if (uint(x) < uint(board_size.x) && uint(y) < uint(board_size.y)) {
      int column = (x + board_left) / column_cells;
      if (column != loaded) texel = load(texel_at(loaded = column, y));
      int position = x + board_left - column * column_cells + halo;
      sum += rule[states_at(texel, position >> 2)[position & 3]];
    }
    table[row * TABLE_SIDE + at] = sum;
    x = TORUS == 1 && x + 1 == board_size.x ? 0 : x + 1;
  }
}

void sum_column(int column) {
  int sum = 0;
  for (int row = 0; row < block_size.y + 2 * range + 1; ++row)
    table[row * TABLE_SIDE + column] = sum += table[row * TABLE_SIDE + column];
}

uvec4 among(ivec4 sums, ivec2 spans) {
  uvec4 found = uvec4(0);
  for (int at = spans.x; at < spans.y; at += 2)
    found |= uvec4(lessThanEqual(uvec4(sums - rule[at]), uvec4(rule[at + 1] - rule[at])));
  return found;
}

// For four cells side by side, the first of which has that entry of the table and, on triangles, that shape.
ivec4 sums_at(int entry, int shape) {
  ivec4 sums = ivec4(0);
  for (int term = term_span.x; term < term_span.y; ++term) {
    int own = terms.x + 2 * (term * SHAPES + shape);
    int next = terms.x + 2 * (term * SHAPES + (shape + 1) % SHAPES);
    ivec4 at = entry + ivec4(0, 1, 2, 3) + ivec2(rule[own], rule[next]).xyxy;
    sums += ivec4(table[at.x], table[at.y], table[at.z], table[at.w]) * ivec2(rule[own + 1], rule[next + 1]).xyxy;
  }
  return sums;
}

void step_texel(ivec2 in_block) {
  ivec2 place = block_corner + in_block;
  ivec3 texel = texel_at(place.x, place.y);
  Row row = load(texel);
  Row next = blank_row();
  for (int x = 0; x < column_cells; x += 4) {
    int cell = in_block.y * TABLE_SIDE + in_block.x * column_cells + x;
    ivec4 sums = sums_at(cell + (range + 1) * (TABLE_SIDE + 1), (top_parity + place.y) % SHAPES);
    if (term_span.x > 0) sums += partial_sums[cell / 4];
    if (term_span.y < terms.y) {
      partial_sums[cell / 4] = sums;
      continue;
    }
    int bit = (x + halo) / 4;
    uvec4 states = uvec4(states_at(row, bit));
    uvec4 dead = uvec4(equal(states, uvec4(0)));
    uvec4 lives = (dead & among(sums, births)) | (uvec4(equal(states, uvec4(1))) & among(sums, survivals));
    uvec4 aged = mix((states + 1u - dead) % uint(STATES), uvec4(1), bvec4(lives));
    EACH_PLANE(next.plane[p] |= ((aged ^ aged >> 1) >> p & 1u) << bit);
  }
  int left = board_left - place.x * column_cells;
  next = masked(next, cell_mask(max(left, 0), min(left + board_size.x, column_cells)));
  if (term_span.y == terms.y) STORE(other, texel, next);
}

void main() {
  int invocation = int(gl_GlobalInvocationID.x);
#if STAGE == 0
  if (invocation < block_size.y + 2 * range + 1) sum_row(invocation);
#elif STAGE == 1
  if (invocation < block_size.x * column_cells + 2 * range + 1) sum_column(invocation);
#else
  if (invocation < block_size.x * block_size.y) step_texel(ivec2(invocation % block_size.x, invocation / block_size.x));
#endif
}
