// Turns the totals that view.comp added up into densities.

layout(local_size_x = 16, local_size_y = 16) in;

#include "engine/density.glsl"

uniform ivec2 first_texel;

void main() {
  ivec2 texel = first_texel + ivec2(gl_GlobalInvocationID.xy);
  if (!in_view(texel)) return;
  uint second = TWO_COLOURS == 1 ? imageLoad(totals, ivec3(texel, 1)).x : 0u;
  store_density(texel, imageLoad(totals, ivec3(texel, 0)).x, second);
}
