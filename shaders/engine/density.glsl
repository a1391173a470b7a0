layout(binding = 4, rgba8) uniform restrict writeonly image2D density;
layout(binding = 5, r32ui) uniform restrict uimage2DArray totals;  // Live cells, and the second player's.

uniform float level_per_cell;

bool in_view(ivec2 texel) {
  return all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, imageSize(density)));
}

// Rounded up, so that a lone cell never vanishes.
void store_density(ivec2 texel, uint alive, uint second) {
  vec2 levels = ceil(vec2(alive - second, second) * level_per_cell);
  if (in_view(texel)) imageStore(density, texel, vec4(levels / 255.0, second != 0u ? 2.0 / 255.0 : 0.0, 0.0));
}
