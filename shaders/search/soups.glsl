// What the shaders of the soup search share. src/search/gpu_searcher.cpp runs them.
//
// Each of SLOTS slots holds one soup on a board of 24×24 tiles, each of 24×24 cells. A pass is four generations, and
// steps only the tiles that the pass before woke, whatever their slot, so the card stays full.
//
//   step_soups     Every pass.
//   remove_ships   Every 4 passes. Checks that only ships have come near the edge, and takes them off.
//   finish_soups   Every 64 passes. Counts the objects of a soup that has fallen asleep, and sows the next one.
//
// A soup that does anything else is left over for the CPU.

const int tile_side = 24;
const int tiles_across = 24;
const int board_side = tile_side * tiles_across;
const int tiles_in_slot = tiles_across * tiles_across;
const int pass_length = 4;
const int step_group_size = 64;

uniform int next_pass;

// For each tile: the rows that even passes read, those that odd passes read, and their envelope, which has every cell
// that was alive during the tile's last pass. Four rows make an entry, and bit 0 is a row's leftmost cell.
layout(std430, binding = 0) restrict buffer Cells {
#ifdef SINGLE_ROWS
  uint rows[];
#else
  uvec4 four_rows[];
#endif
};
const int envelope = 2;

int first_row(int tile, int layer) {
  return (tile * 3 + layer) * tile_side;
}

// For each tile, the last pass for which it was woken, or 0 if this soup never reached it.
layout(std430, binding = 1) restrict buffer Stamps {
  int stamps[];
};

// A pass reads one list of tiles, fills the next, and resets the third header. A header has the three counts of an
// indirect dispatch, and then the length of the list.
layout(std430, binding = 2) restrict buffer Lists {
  uint headers[12];
  int listed[];
};
// A new soup may wake tiles that its slot's last soup left on the list.
const int list_room = 2 * SLOTS * tiles_in_slot;

struct Flight {
  vec4 reach;  // As at generation 0 of its soup.
  vec2 velocity;
  float since;
  uint object;
};

const int idle = 0;
const int running = 1;
const int given_up = 2;
const int most_flights = 32;

struct Slot {
  int state;
  int soup;
  int first_pass;
  int flight_count;
  Flight flights[most_flights];
};

layout(std430, binding = 3) restrict buffer Slots {
  Slot slots[];
};

bool on_board(ivec2 tile_place) {
  return uint(tile_place.x) < uint(tiles_across) && uint(tile_place.y) < uint(tiles_across);
}

int tile_at(int slot, ivec2 tile_place) {
  return slot * tiles_in_slot + tile_place.y * tiles_across + tile_place.x;
}

ivec2 place_of(int tile) {
  return ivec2(tile % tiles_across, tile / tiles_across % tiles_across);
}

void wake(int slot, ivec2 tile_place) {
  int tile = tile_at(slot, tile_place);
  if (!on_board(tile_place) || atomicExchange(stamps[tile], next_pass) == next_pass) return;
  int header = next_pass % 3 * 4;
  int index = int(atomicAdd(headers[header + 3], 1u));
  listed[(next_pass & 1) * list_room + index] = tile;
  if (index % step_group_size == 0 && index > 0) atomicAdd(headers[header], 1u);
}

// Wakes every tile that a change in these cells can reach in a pass. They span at most three tiles each way.
void wake_around(int slot, ivec2 first_cell, ivec2 last_cell) {
  ivec2 first = max(first_cell - pass_length, 0) / tile_side;
  ivec2 last = (last_cell + pass_length) / tile_side;
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) wake(slot, ivec2(x, y));
  }
}
