// How cells lie in the textures; src/engines/gpu/cell_textures.h has the picture.

const int column_cells = 112;
const int halo = 8;
const uint own_bits = 0x3ffffffcu;
const uint left_halo_bits = 0x00000003u;
const uint right_halo_bits = 0xc0000000u;

uniform int layer_columns_shift;
uniform int layer_rows_shift;
uniform int layers_down;
// llvmpipe fetches a uniform lane by lane wherever it is named, so loops use this copy. The max keeps it one.
ivec3 folding = max(ivec3(layer_columns_shift, layer_rows_shift, layers_down), 0);

layout(binding = 0, rgba32ui) uniform restrict CURRENT_ACCESS uimage2DArray current_alive;
layout(binding = 1, rgba32ui) uniform restrict OTHER_ACCESS uimage2DArray other_alive;
#if TWO_COLOURS
layout(binding = 2, rgba32ui) uniform restrict CURRENT_ACCESS uimage2DArray current_second;
layout(binding = 3, rgba32ui) uniform restrict OTHER_ACCESS uimage2DArray other_second;
#define LOAD(side, at) Row(imageLoad(side##_alive, at), imageLoad(side##_second, at))
#define STORE(side, at, row) imageStore(side##_alive, at, row.alive), imageStore(side##_second, at, row.second)
#else
#define LOAD(side, at) Row(imageLoad(side##_alive, at), uvec4(0))
#define STORE(side, at, row) imageStore(side##_alive, at, row.alive)
#endif

struct Row {
  uvec4 alive;
  uvec4 second;
};

ivec3 texel_at(int column, int row) {
  ivec2 layer = ivec2(column, row) >> folding.xy;
  return ivec3(ivec2(column, row) & ((ivec2(1) << folding.xy) - 1), layer.x * folding.z + layer.y);
}

Row masked(Row row, uvec4 mask) {
  return Row(row.alive & mask, row.second & mask);
}

// The bits of a texel for the cells [from, to), counted from the column's first own cell.
uvec4 cell_mask(int from, int to) {
  ivec4 first = clamp((ivec4(from + halo + 3) - ivec4(0, 1, 2, 3)) >> 2, 0, 32);
  ivec4 last = clamp((ivec4(to + halo + 3) - ivec4(0, 1, 2, 3)) >> 2, 0, 32);
  // Shifting in two halves keeps a shift by 32 defined.
  uvec4 from_first = uvec4(~0u) << (first >> 1) << ((first + 1) >> 1);
  uvec4 from_last = uvec4(~0u) << (last >> 1) << ((last + 1) >> 1);
  return from_first & ~from_last;
}
