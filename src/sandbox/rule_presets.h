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

inline constexpr auto rule_presets = std::to_array<RulePreset>({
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
    {"Non-totalistic", "tlife", "B3/S2-i34q", "A calmer Life, in which the T-tetromino is a ship."},
    {"Non-totalistic", "Just Friends", "B2-a/S12",
     "Two parents, but never side by side. Rich in oscillators."},
    {"Non-totalistic", "LeapLife", "B2n3/S23-q",
     "Close to Life, with a small ship that moves like a knight."},
    {"Non-totalistic", "Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
     "Soups freeze into snowflakes that ships bounce off."},
    {"Other grids and B0", "Hexagonal Life", "B2/S34H", "Six neighbours. Soups leave small spinning shapes."},
    {"Other grids and B0", "Hexagonal frost", "B1/S123456H", "One cell grows into a snow crystal."},
    {"Other grids and B0", "Fredkin", "B13/S13V", "Four neighbours. Every pattern copies itself."},
    {"Other grids and B0", "Flashing", "B017/S1", "Empty space comes alive, and is shown steady."},
    {"Other grids and B0", "Rule 30", "W30", "One cell grows a triangle of chaos, row by row."},
    {"Other grids and B0", "Rule 110", "W110", "A one-dimensional rule that can compute."},
    {"Generations", "Brian's Brain", "/2/3", "Cells fire once and rest once; ships fly everywhere."},
    {"Generations", "Star Wars", "345/2/4", "Ships stream among fortresses that build themselves."},
    {"Generations", "Frogs", "12/34/3", "Soups thin out to small, hopping creatures."},
    {"Generations", "Spirals", "2/234/5", "Noise sorts itself into turning waves."},
    {"Generations", "Lava", "12345/45678/8", "Spreads slowly, and keeps boiling inside."},
    {"Generations", "Fireworks", "2/13/21", "Sparse soups burst into sparks with long tails."},
    {"Generations", "Bloomerang", "234/34678/24", "Curling fronts that leave soft, fading bands."},
    {"History", "LifeHistory", "LifeHistory", "Life that shows where cells have been, with marks."},
    {"History", "LifeSuper", "LifeSuper", "The same with many more marks and labels."},
    {"Larger than Life", "Bugs", "R5,C0,M1,S34..58,B34..45,NM",
     "Soups break up into round, crawling creatures."},
    {"Larger than Life", "Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "Bugs at twice the size."},
    {"Larger than Life", "Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Grows into a fine, regular mesh."},
    {"Larger than Life", "Majorly", "R7,C0,M1,S113..225,B113..225,NM",
     "A vote that leaves wide, smooth shores."},
    {"Larger than Life", "Modern Art", "R10,C255,M1,S2..3,B3..3,NM",
     "Three cells burst into coloured rectangles."},
    {"Tables", "WireWorld", "WireWorld", "Draw wires, add an electron, and build a computer."},
    {"Tables", "Langton's ant", "Langtons-Ant", "Draw one ant. After 10,000 steps it builds a highway."},
    {"Tables", "Von Neumann", "JvN29", "The 29 states of the first machine to copy itself."},
});

}  // namespace petri::sandbox
