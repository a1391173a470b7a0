// Turns the totals that view.comp added up into densities.

layout(local_size_x = 16, local_size_y = 16) in;

#include "engine/density.glsl"

uniform ivec2 first_texel;

uint total(ivec2 texel, int layer) {
  return layer < STATES - 1 ? imageLoad(totals, ivec3(texel, layer)).x : 0u;
}

void main() {
  ivec2 texel = first_texel + ivec2(gl_GlobalInvocationID.xy);
  if (in_view(texel)) store_density(texel, CellCounts(total(texel, 0), total(texel, 1), total(texel, 2)));
}
