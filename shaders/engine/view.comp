// Turns patches into a view's densities. A texel of the view is 2^SHIFT cells wide, and an invocation counts
// bands of that many rows. Up to SHIFT 4 it sees whole texels and stores them. SHIFT 5 serves all larger texels,
// by adding to their totals.

#define CURRENT_ACCESS readonly
#define OTHER_ACCESS readonly
#include "engine/patches.glsl"
#include "engine/density.glsl"

uniform int total_shift;

const int side = 1 << SHIFT;

// The cells of a column fall into 28 groups of four, each of which is one bit of all four words. This has a byte
// for each group: group g is in byte g / 8 of word g % 4, of `even` or `odd` according to g / 4.
struct GroupCounts {
  uvec4 even;
  uvec4 odd;
};

// What is known of the band so far.
GroupCounts firsts;
GroupCounts others;
Row peaks;  // The highest state at each x, in binary.

// Adds two rows, which is the most that four bits can count.
void count_groups(inout GroupCounts counts, uvec4 upper, uvec4 lower) {
  // Adding the eight words bit by bit first leaves fewer to take apart.
  uvec4 ones = upper ^ lower;
  uvec4 twos = upper & lower;
  uvec2 low = ones.xy ^ ones.zw;
  uvec2 carry = ones.xy & ones.zw;
  uvec2 middle = twos.xy ^ twos.zw ^ carry;
  uvec2 high = twos.xy & twos.zw;
  const uvec4 shifts = uvec4(2, 3, 4, 5);
#define SPREAD(word) (uvec4(word) >> shifts & 0x11111111u)
  uvec4 nibbles = SPREAD(low.x) + SPREAD(low.y) + 2u * (SPREAD(middle.x) + SPREAD(middle.y)) +
                  4u * (SPREAD(high.x) + SPREAD(high.y));
  counts = GroupCounts(counts.even + (nibbles & 0x0f0f0f0fu), counts.odd + (nibbles >> 4 & 0x0f0f0f0fu));
}

// The counts of the four groups in the 16 cells from x, a multiple of 16 that may lie outside the column.
uvec4 groups_from(GroupCounts counts, int x) {
  if (x < 0 || x >= column_cells) return uvec4(0);
  return ((x & 16) == 0 ? counts.even : counts.odd) >> (x >> 5 << 3) & 0xffu;
}

uint sum(uvec4 parts) {
  return parts.x + parts.y + parts.z + parts.w;
}

// Keeps the higher state at each x. The highest digit that differs decides.
void raise_peaks(Row row) {
  Row binary = in_binary(row);
  uvec4 higher = uvec4(0);
  EACH_PLANE(higher ^= (higher ^ binary.plane[p]) & (binary.plane[p] ^ peaks.plane[p]));
  EACH_PLANE(peaks.plane[p] ^= (peaks.plane[p] ^ binary.plane[p]) & higher);
}

uint peak_from(int x) {
  return STATES > 3 ? uint(highest_state(peaks, cell_mask(x, x + side))) : 0u;
}

uvec4 in_state_one(Row row) {
  return row.plane[0] & ~above_one(row);
}

// Takes the counts of a texel's worth of cells, whose corner is at x and y in the patch's tile.
void report(Patch part, int x, int y, uint first_count, uint other_count) {
  CellCounts counts = CellCounts(first_count, other_count, peak_from(x));
#if SHIFT < 5
  store_density((part.in_view + ivec2(x, y)) >> SHIFT, counts);
#else
  ivec2 texel = (part.in_view + ivec2(x, y)) >> total_shift;
  if (counts.first + counts.others == 0u || !in_view(texel)) return;
  imageAtomicAdd(totals, ivec3(texel, 0), counts.first);
  if (STATES > 2) imageAtomicAdd(totals, ivec3(texel, 1), counts.others);
  if (STATES > 3) imageAtomicMax(totals, ivec3(texel, 2), counts.highest);
#endif
}

Row row_of(Patch part, uvec4 mask, int y) {
  bool inside = y >= part.box.y && y < part.box.w;
  Row row = masked(load(texel_of(part, clamp(y, part.box.y, part.box.w - 1))), inside ? mask : uvec4(0));
  if (STATES > 3) raise_peaks(row);
  return row;
}

void count_band(Patch part, uvec4 mask, int top) {
  peaks = blank_row();
#if SHIFT < 2
  Row upper = row_of(part, mask, top);
  Row lower = SHIFT == 0 ? blank_row() : row_of(part, mask, top + 1);
  for (int x = part.box.x & ~3; x < part.box.z; x += 4) {
    int bit = (x + halo) >> 2;
    uvec4 first = (in_state_one(upper) >> bit & 1u) + (in_state_one(lower) >> bit & 1u);
    uvec4 rest = (above_one(upper) >> bit & 1u) + (above_one(lower) >> bit & 1u);
#if SHIFT == 0
    for (int word = 0; word < 4; ++word) report(part, x + word, top, first[word], rest[word]);
#else
    report(part, x, top, first.x + first.y, rest.x + rest.y);
    report(part, x + 2, top, first.z + first.w, rest.z + rest.w);
#endif
  }
#else
  firsts = others = GroupCounts(uvec4(0), uvec4(0));
  for (int offset = 0; offset < side; offset += 2) {
    Row upper = row_of(part, mask, top + offset);
    Row lower = row_of(part, mask, top + offset + 1);
    count_groups(firsts, in_state_one(upper), in_state_one(lower));
    count_groups(others, above_one(upper), above_one(lower));
  }
#if SHIFT < 5
  for (int x = 0; x < column_cells; x += 16) {
    uvec4 first = groups_from(firsts, x);
    uvec4 rest = groups_from(others, x);
#if SHIFT == 2
    for (int group = 0; group < 4; ++group) report(part, x + 4 * group, top, first[group], rest[group]);
#elif SHIFT == 3
    report(part, x, top, first.x + first.y, rest.x + rest.y);
    report(part, x + 8, top, first.z + first.w, rest.z + rest.w);
#else
    report(part, x, top, sum(first), sum(rest));
#endif
  }
#else
  // A column may begin halfway through a block of 32 cells.
  for (int block = 0; block < 4; ++block) {
    int x = 32 * block - (part.in_view.x & 16);
    report(part, x, top, sum(groups_from(firsts, x) + groups_from(firsts, x + 16)),
           sum(groups_from(others, x) + groups_from(others, x + 16)));
  }
#endif
#endif
}

void main() {
  if (patch_number() >= patch_count) return;
  Patch part = patches[patch_number()];
  uvec4 mask = cell_mask(part.box.x, part.box.z);
  int share = tile_rows >> parts_shift;
  int bottom = min((part_of_patch() + 1) * share, part.box.w);
  for (int top = max(part_of_patch() * share, part.box.y & -side); top < bottom; top += side) {
    count_band(part, mask, top);
  }
}
