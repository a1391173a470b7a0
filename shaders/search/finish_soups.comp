// A group looks after one slot. If its soup has ended, it counts the objects or leaves the soup over, clears the board,
// and sows the next soup.

#define SINGLE_ROWS
#include "search/soups.glsl"
#include "search/forms.glsl"
#include "search/hash.glsl"

layout(local_size_x = 32) in;

layout(std430, binding = 5) restrict buffer Totals {
  int started;
  int finished;
  int left_over_count;
  uint counts[MOST_OBJECTS];
  int left_over[];
};

uniform int most_generations;
uniform int first_soup;  // The last six digits of its number.
uniform int soup_count;
// In the recipe, each place is a bit of the hash, a row and a column, in ten bits each.
uniform int first_place;
uniform int place_count;

const int most_found = 512;

shared bool is_awake;
shared bool is_rare;
shared int found_count;
shared uint found[most_found];
shared int next_soup;

void add_found(uint object) {
  int index = atomicAdd(found_count, 1);
  if (index < most_found) found[index] = object;
}

void sow(int slot, uint place) {
  uint bit = place >> 20;
  if ((hash[bit / 32u] >> (31u - bit % 32u) & 1u) == 0u) return;
  ivec2 cell = ivec2(place & 1023u, place >> 10 & 1023u);
  atomicOr(rows[first_row(tile_at(slot, cell / tile_side), next_pass & 1) + cell.y % tile_side], 1u << cell.x % tile_side);
  wake_around(slot, cell, cell);
}

// Every invocation of the group takes the same way to each barrier.
void main() {
  int slot = int(gl_WorkGroupID.x);
  int self = int(gl_LocalInvocationIndex);
  int first_tile = slot * tiles_in_slot + self;
  int end_tile = (slot + 1) * tiles_in_slot;
  int state = slots[slot].state;
  bool is_old = (next_pass - slots[slot].first_pass) * pass_length > most_generations;
  if (self == 0) {
    is_awake = is_rare = false;
    found_count = 0;
    next_soup = soup_count;
  }
  barrier();

  uint reached_tiles = 0u;
  for (int tile = first_tile; state != idle && tile < end_tile; tile += 32) {
    if (stamps[tile] == next_pass) is_awake = true;
    if (stamps[tile] != 0) reached_tiles |= 1u << (tile - first_tile) / 32;
  }
  barrier();

  bool settled = state == running && !is_old && !is_awake;
  bool ended = settled || state == given_up || (state == running && is_old);
  if (settled && self < slots[slot].flight_count) add_found(slots[slot].flights[self].object);
  Scan scan = Scan(first_tile, settled ? reached_tiles : 0u, 0, tile_side, 0u);
  for (ivec2 seed; !is_rare && next_seed(scan, envelope, seed);) {
    Sighting sighting = look_at(slot, seed, false);
    if (sighting.form == unknown) is_rare = true;
    if (sighting.form != unknown && sighting.from_first_cell) add_found(forms[sighting.form].object);
  }
  barrier();

  bool counted = settled && !is_rare && found_count <= most_found;
  for (int index = self; counted && index < found_count; index += 32) atomicAdd(counts[found[index]], 1u);
  for (uint tiles = ended ? reached_tiles : 0u; tiles != 0u; tiles &= tiles - 1u) {
    int tile = first_tile + 32 * findLSB(tiles);
    stamps[tile] = 0;
    for (int row = first_row(tile, 0); row < first_row(tile + 1, 0); ++row) rows[row] = 0u;
  }
  if (self == 0 && (ended || state == idle)) {
    if (ended) atomicAdd(finished, 1);
    if (ended && !counted) left_over[atomicAdd(left_over_count, 1)] = slots[slot].soup;
    next_soup = atomicAdd(started, 1);
    slots[slot].state = next_soup < soup_count ? running : idle;
    slots[slot].soup = next_soup;
    slots[slot].first_pass = next_pass;
    slots[slot].flight_count = 0;
    if (next_soup < soup_count) hash_seed(first_soup + next_soup);
  }
  memoryBarrierBuffer();
  barrier();

  for (int place = self; next_soup < soup_count && place < place_count; place += 32) sow(slot, recipe[first_place + place]);
}
