// The texels that track.frag writes and board.frag reads.
//   red, green  the density, as in shade.glsl
//   blue        the flags below; with MANY_STATES, the highest state that the texel has or last had
//   alpha       a live texel's age in generations, or the strength of a dead one's trail

// What happened to the cell in the last generation: one of these, in the lowest three bits.
const int born = 1;
const int died_lonely = 2;
const int died_crowded = 3;
const int died_by_enemy = 4;
const int taken_over = 5;
const int event_bits = 7;

const int was_second = 8;  // It is, or last was, the second player's.
const int contested = 16;  // It changes hands in every generation.

int flags_of(vec4 texel) {
  return int(texel.b * 255.0 + 0.5);
}
