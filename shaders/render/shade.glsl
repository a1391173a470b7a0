// The players' colours, and what each player's share of a texel looks like. render/palette.h has the same
// strength for pictures made on the CPU. The palette's colours, faintest_shade and shape_cue (1 makes the second
// player's cells hollow) are constants in the prelude.

float second_share(vec2 density) {
  return density.y / max(density.x + density.y, 0.001);
}

vec3 player_colour(float second) {
  return mix(first_colour, second_colour, second);
}

float strength(vec2 density) {
  float total = density.x + density.y;
  return total > 0.0 ? mix(faintest_shade, 1.0, sqrt(min(total, 1.0))) : 0.0;
}

// What is left of a cell after the shape cue's hole.
float hollowed(Spot spot, float second, float size) {
  float radius = spot.reach.x * size * 0.55;
  return 1.0 - shape_cue * second * covered(length(spot.at) - radius);
}
