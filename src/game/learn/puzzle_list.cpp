#include "game/learn/puzzle.h"

namespace petri {
namespace {

struct PuzzleDrawing {
  Idea idea = Idea::basics;
  std::string_view title;
  std::string_view picture;  // A is blue and B is orange. The stars show one solution.
  int generations = 0;
  std::uint64_t least_own = 0;
  std::string_view lesson;
  bool own_half_only = idea == Idea::glider_shot;
};

constexpr auto puzzle_drawings = std::to_array<PuzzleDrawing>({
    {Idea::basics, "Stay alive", "**/**", 8, 4,
     "A cell lives on with two or three neighbours, and an empty one with exactly three is born. Click four "
     "cells in a square, and press Run."},
    {Idea::basics, "Make it grow", ".**/**./.*.", 24, 20,
     "The right five cells become dozens. Take the first Grow pattern on the left, and click the board. "
     "The dots show what it will become."},
    {Idea::basics, "A spark can kill", "*//.BB/.BB", 8, 0,
     "One cell in the right place overcrowds a colony. Point at cells beside the block, and watch the figure "
     "for the cursor."},
    {Idea::basics, "Take them over", "*/*BBB", 10, 3,
     "Cells take the colour of most of their neighbours. Two pieces side by side can outvote the end of this "
     "blinker, and make it yours."},
    {Idea::basics, "Attack from afar", ".*/..*/***///////.........BB/.........BB", 40, 0,
     "In round 1 you must keep to your own half, but a glider travels. Take it from the left, turn it with "
     "R, and aim with the dots.",
     true},
    {Idea::basics, "Defend", "...*/.B/..B/BBB///......AA/.....A..A/......AA", 24, 6,
     "A glider is coming for your hive. Drag the slider to see when it hits, and then put a piece in its "
     "way."},

    {Idea::overpopulation, "Break the block", "*/BB/BB", 4},
    {Idea::overpopulation, "Drain the pond", ".*/.BB/B..B/B..B/.BB", 9},
    {Idea::overpopulation, "Two blocks, one blow", "*......*//.BB..BB/.BB..BB", 12},
    {Idea::overpopulation, "Sink the boat", "*/.*/..BB/..B.B/...B", 10},
    {Idea::overpopulation, "Empty the hive", "*//.BB/B..B/.BB//.*", 10},

    {Idea::spark, "Stop the blinker", "*//BBB", 6},
    {Idea::spark, "Shoot the glider", ".B/..B.*/BBB", 6},
    {Idea::spark, "Down the spaceship", "*/.B..B/B/B...B/BBBB", 14},
    {Idea::spark, "Guard the block", "...*/.B/..B/BBB///......AA/......AA", 24, 4},
    {Idea::spark, "Nip it in the bud", "*.BB/.BB/..B", 16},
    {Idea::spark, "Fifteen no more", "*/..B....B/BB.BBBB.BB/..B....B", 20},
    {Idea::spark, "Between two fires", "...*/.B.........B/..B.......B/BBB.......BBB//.....AA/.....AA", 20, 4},
    {Idea::spark, "Put out the beacon", "*/.BB/.BB/...BB/...BB", 10},
    {Idea::spark, "Catch the toad", ".*/.BBB/BBB", 10},
    {Idea::spark, "The traffic light", ".*/..BBB//B.....B/B.....B/B.....B/......*/..BBB", 14},

    {Idea::seed, "Wake the hive", ".*/.AA/A..A/.AA", 20, 25},
    {Idea::seed, "Wake the block", "**//..AA/..AA*", 24, 40},
    {Idea::seed, "Bread into a feast", "...*//.AA/A..A/.A.A*/..A", 24, 50},

    {Idea::takeover, "Steal the blinker", "*/*BBB", 10, 3},
    {Idea::takeover, "Steal the block", "..BB/..BB/***", 12, 4},
    {Idea::takeover, "Turn the tub", "*.B/*B.B/..B/*", 12, 4},
    {Idea::takeover, "Hijack the glider", "**/.B/..B/BBB", 12, 5},
    {Idea::takeover, "Take the loaf", "..BB/.B..B/**B.B/...B", 16, 7},
    {Idea::takeover, "A hostile harvest", "*/*/.*.BB/..B..B/...BB", 20, 24},

    {Idea::induction_coil, "Block on table", "**/**//AAAA/A..A", 7},
    {Idea::induction_coil, "Steady the dock", ".**/.**//.AAAA/A....A/AA..AA", 7},
    {Idea::induction_coil, "A long roof", "...*/..*.*/...*//.AAAAA/A..A..A/AA...AA", 7},
    {Idea::induction_coil, "Both sides", ".**/.**//.AAAA/A....A/.AAAA//.**/.**", 7},
    {Idea::induction_coil, "Bookends", "**/*..*/.***//.AAA/A..A/AA", 7},

    {Idea::eater, "Finish the fishhook", ".B/..B/BBB///.....**/.....*.A/.......A/.......AA", 24},
    {Idea::eater, "Eat the glider",
     ".B/..B/BBB////......**/......*.*/........*/........**///............AA/............AA", 36},
    {Idea::eater, "A block eats too", "**..BB/**.B..B/....BB", 16},
    {Idea::eater, "Eat the spaceship",
     ".......**/........*/........*.*/.........**......B..B/.AA.............B/A..A............B...B/"
     ".AA.............BBBB",
     36},
    {Idea::eater, "Second helping",
     ".B/..B/BBB///......B/.......B/.....BBB//.........**/.........*.*/...........*/...........**", 48},

    {Idea::glider_shot, "Snipe the block", ".....*/......*/....***///////...............BB/...............BB",
     56},
    {Idea::glider_shot, "Snipe the hive",
     ".*/..*/***///////..............BB/.............B..B/..............BB", 56},
    {Idea::glider_shot, "Snipe the blinker", "....*/.....*/...***////////..............BBB", 56},
    {Idea::glider_shot, "Snipe the loaf",
     ".....*/......*/....***//////................BB/...............B..B/................B.B/"
     ".................B",
     56},
    {Idea::glider_shot, "Mind your block",
     "..........AA/..........AA////...............BB/..............B..B/..............B..B/...............BB/"
     "//.......**/......*.*/........*",
     60},
});

std::vector<Puzzle> puzzles_from_drawings() {
  std::vector<Puzzle> puzzles;
  for (const auto& [idea, title, picture, generations, least_own, lesson, own_half_only] : puzzle_drawings) {
    Cells cells = cells_marked(picture, 'A', first_player);
    cells.overlay(cells_marked(picture, 'B', second_player));
    puzzles.push_back({title, idea, std::move(cells), cells_marked(picture, '*', first_player).points(),
                       generations, least_own, lesson, own_half_only});
  }
  return puzzles;
}

}  // namespace

std::span<const Puzzle> all_puzzles() {
  static const std::vector<Puzzle> puzzles = puzzles_from_drawings();
  return puzzles;
}

}  // namespace petri
