#pragma once

#include <array>
#include <string_view>

namespace petri::sandbox {

struct RulePreset {
  std::string_view family;  // Presets of one family stand together.
  std::string_view name;
  std::string_view rule;
  std::string_view summary;
};

inline constexpr std::array<RulePreset, 21> rule_presets{{
    {"Life-like", "Conway's Life", "B3/S23", "The classic: gliders, guns and whole computers."},
    {"Life-like", "Octagon", "B3/S23+B23/S14", "Octagons and small squares, with a glider of their own."},
    {"Life-like", "HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself."},
    {"Life-like", "Day & Night", "B3678/S34678", "Live and dead cells behave alike; soups form continents."},
    {"Life-like", "Seeds", "B2/S", "Every cell dies at once, yet nearly everything explodes."},
    {"Life-like", "Life without Death", "B3/S012345678",
     "Cells never die, and ink spreads in blots and ladders."},
    {"Life-like", "Maze", "B3/S12345", "Grows outwards and leaves winding corridors."},
    {"Life-like", "Coral", "B3/S45678", "Grows slowly into a dense reef."},
    {"Life-like", "2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them."},
    {"Life-like", "Morley", "B368/S245", "Settles quickly, and is rich in slow spaceships."},
    {"Life-like", "Diamoeba", "B35678/S5678", "Solid diamonds with restless edges."},
    {"Life-like", "Anneal", "B4678/S35678", "A vote that melts noise into smooth blobs."},
    {"Life-like", "Replicator", "B1357/S1357", "Every pattern turns into copies of itself."},
    {"Life-like", "34 Life", "B34/S34", "Small oscillators, and chaos that keeps growing."},
    {"Generations", "Brian's Brain", "/2/3", "Cells fire once and rest once; ships fly everywhere."},
    {"Generations", "Star Wars", "345/2/4", "Ships stream among fortresses that build themselves."},
    {"Generations", "Frogs", "12/34/3", "Soups thin out to small, hopping creatures."},
    {"Generations", "Spirals", "2/234/5", "Noise sorts itself into turning waves."},
    {"Generations", "Lava", "12345/45678/8", "Spreads slowly, and keeps boiling inside."},
    {"Generations", "Fireworks", "2/13/21", "Sparse soups burst into sparks with long tails."},
    {"Generations", "Bloomerang", "234/34678/24", "Curling fronts that leave soft, fading bands."},
}};

}  // namespace petri::sandbox
