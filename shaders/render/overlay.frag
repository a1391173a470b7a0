// Draws marked cells over the board. MARK is a petri::Mark.

#include "render/shape.glsl"
#include "render/shade.glsl"

#define GHOST 0
#define FORECAST 1
#define PIECE 2
#define RING 3
#define CANCELLED 4

uniform vec4 own_colour;  // Used in place of the states' colours when its alpha is 1.
uniform float opacity;
uniform float progress;  // From 0 to 1, while the cells grow into place.

out vec4 colour;

void main() {
  Shape shape = find_shape();
  vec4 texel = fetch(shape.texel);
  vec2 density = texel.rg;
  vec3 ink = mix(ink_of(texel), own_colour.rgb, own_colour.a);
  float alpha = MARK == GHOST || MARK == FORECAST ? 0.6 : 1.0;

#if SHAPES == BARE_TEXELS
  alpha *= strength(density) * progress;
#else
  float size = (MARK == FORECAST ? 0.5 : 1.0) * progress * (2.0 - progress);
  float edge = distance_from(shape, size);
  float line = max(texel_size * 0.09, 1.2);
  alpha *= float(density != vec2(0));
#if MARK == CANCELLED
  // The two pieces meet, crush each other, and leave a cross.
  float crush = smoothstep(0.25, 0.7, progress);
  float pieces = covered(distance_from(shape, min(progress * 4.0, 1.0) * (1.0 - crush))) * (1.0 - crush * crush);
  float cross = covered(distance_from_cross(shape) - line * 0.8) *
                covered(distance_from(shape, 0.85 * smoothstep(0.5, 1.0, progress))) * step(0.5, progress);
  ink = mix(mix(player_colour(step(0.0, shape.offset.x)), rim_colour, crush), ink, cross);
  alpha *= max(pieces, cross);
#elif MARK == RING
  alpha *= covered(edge) * (1.0 - covered(edge + line * 1.4));
#else
  if (MARK == PIECE && texel_size >= 8.0) ink = mix(rim_colour, ink, covered(edge + line));
  if (MARK == FORECAST && texel_size >= 16.0) {
    // A dark edge lets a dot show on a live cell of its own colour.
    float inside = covered(edge + line * 0.6);
    ink *= mix(0.15, 1.0, inside);
    alpha *= mix(1.4, 1.0, inside);
  }
  alpha *= coverage(shape, others_share(density), size);
#endif
#endif
  colour = vec4(ink, alpha * opacity);
}
