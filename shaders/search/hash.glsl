// SHA-256 of a soup's seed.

// SHA-256's 8 first words and its 64 constants; the padded seed, with zeros for its last digits; the soup's places.
layout(std430, binding = 6) restrict readonly buffer Recipe {
  uint recipe[];
};
const int first_constant = 8;
const int first_seed_word = 72;
uniform int seed_length;

shared uint hash[8];
shared uint schedule[64];

uint rotated(uint word, int by) {
  return word >> by | word << (32 - by);
}

// `digits` is the number that the seed's last digits spell.
void hash_seed(int digits) {
  for (int at = 0; at < 8; ++at) hash[at] = recipe[at];
  for (int block = 0; 64 * block < seed_length + 9; ++block) {
    for (int at = 0; at < 16; ++at) schedule[at] = recipe[first_seed_word + 16 * block + at];
    for (int at = seed_length - 1, rest = digits; rest > 0; --at, rest /= 10) {
      if (at / 64 == block) schedule[at % 64 / 4] += uint(rest % 10) << (24 - at % 4 * 8);
    }
    for (int at = 16; at < 64; ++at) {
      uint early = schedule[at - 15];
      uint late = schedule[at - 2];
      schedule[at] = schedule[at - 16] + (rotated(early, 7) ^ rotated(early, 18) ^ early >> 3) + schedule[at - 7] +
                     (rotated(late, 17) ^ rotated(late, 19) ^ late >> 10);
    }
    uvec4 low = uvec4(hash[0], hash[1], hash[2], hash[3]);
    uvec4 high = uvec4(hash[4], hash[5], hash[6], hash[7]);
    for (int at = 0; at < 64; ++at) {
      uint chosen = high.w + (rotated(high.x, 6) ^ rotated(high.x, 11) ^ rotated(high.x, 25)) +
                    (high.x & high.y | ~high.x & high.z) + recipe[first_constant + at] + schedule[at];
      uint voted = (rotated(low.x, 2) ^ rotated(low.x, 13) ^ rotated(low.x, 22)) + (low.x & low.y | low.z & (low.x | low.y));
      high = uvec4(low.w + chosen, high.xyz);
      low = uvec4(chosen + voted, low.xyz);
    }
    for (int at = 0; at < 4; ++at) {
      hash[at] += low[at];
      hash[4 + at] += high[at];
    }
  }
}
