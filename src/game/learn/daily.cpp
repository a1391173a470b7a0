// How the daily puzzle is made.
//
// The date seeds a sequence of random numbers, and chooses the idea. The idea's recipe scatters a few common
// objects on the board, and the solver tries every plausible move on that scene. The scene becomes the puzzle
// if some of those moves solve it, but only a few, and no move with fewer pieces does. Otherwise the next
// scene is drawn. So a daily puzzle is solvable by construction, and most guesses fail.
//
// Everything here is integer arithmetic on scramble(). The distributions of <random> differ between standard
// libraries, and would give a browser another puzzle than a desktop.

#include "game/learn/daily.h"

#include <fmt/chrono.h>

#include "game/learn/puzzle_solver.h"
#include "life/cells/soup.h"
#include "life/transform.h"

namespace petri {
namespace {

using Pictures = std::span<const std::string_view>;

/// The block, beehive, loaf, boat, tub, pond and ship; then the blinker, toad and beacon.
constexpr auto common_objects = std::to_array<std::string_view>(
    {"**/**", ".**/*..*/.**", ".**/*..*/.*.*/..*", "**/*.*/.*", ".*/*.*/.*", ".**/*..*/*..*/.**",
     "**/*.*/.**", "***", ".***/***", "**/**/..**/..**"});
constexpr Pictures still_lifes = Pictures(common_objects).first(7);
/// Both shapes of the glider, and both of the lightweight spaceship.
constexpr auto spaceships = std::to_array<std::string_view>(
    {".*/..*/***", "*.*/.**/.*", ".*..*/*/*...*/****", ".**/**.**/.****/..**"});

/// Objects to scatter.
struct Scatter {
  Pictures choices;
  int count = 0;
  State colour = dead_state;
  Rect area;  // Where their middles lie.
};

struct Recipe {
  Idea idea;
  std::string_view title;
  std::size_t pieces;
  int generations;
  std::uint64_t least_own = 0;
  /// How many of the plausible moves may solve it: enough that a person finds one, and too few to guess.
  std::size_t least_solutions;
  std::optional<std::size_t> most_solutions;  // A tool needs no limit: nearly all of its places miss.
  std::array<Scatter, 2> scatters;
};

constexpr Rect middle = Rect::centred(7, 5);

constexpr auto recipes = std::to_array<Recipe>({
    {.idea = Idea::spark,
     .title = "Two with one spark",
     .pieces = 1,
     .generations = 16,
     .least_solutions = 2,
     .most_solutions = 6,
     .scatters = {{{common_objects, 2, second_player, middle}}}},
    {.idea = Idea::eater,
     .title = "Stand guard",
     .pieces = 7,
     .generations = 32,
     .least_solutions = 3,
     .scatters = {{{spaceships, 1, second_player, middle},
                   {still_lifes, 2, first_player, Rect::centred(20, 14)}}}},
    {.idea = Idea::takeover,
     .title = "Win them over",
     .pieces = 2,
     .generations = 12,
     .least_own = 9,
     .least_solutions = 3,
     .most_solutions = 16,
     .scatters = {{{common_objects, 1, second_player, middle}, {still_lifes, 1, first_player, middle}}}},
    {.idea = Idea::glider_shot,
     .title = "A clean hit",
     .pieces = 5,
     .generations = 60,
     .least_solutions = 4,
     .scatters = {{{common_objects, 1, second_player, {6, -5, 4, 11}},
                   {still_lifes, 1, first_player, {-2, -7, 7, 15}}}}},
    {.idea = Idea::seed,
     .title = "Wake them up",
     .pieces = 1,
     .generations = 20,
     .least_own = 36,
     .least_solutions = 2,
     .most_solutions = 6,
     .scatters = {{{still_lifes, 2, first_player, middle}}}},
});

const Recipe& recipe_for(Day day) {
  return recipes.at(floor_mod(day.time_since_epoch().count(), recipes.size()));
}

class SceneMaker {
 public:
  explicit SceneMaker(Day day) : state_(scramble(day.time_since_epoch().count())) {}

  /// The objects lie too far apart to affect each other until a piece, or a spaceship, disturbs them.
  Cells next(const Recipe& recipe) {
    for (;;) {
      if (std::optional<Cells> scene = try_scene(recipe)) return std::move(*scene);
    }
  }

  std::size_t below(std::size_t count) { return scramble(state_++) % count; }

 private:
  std::optional<Cells> try_scene(const Recipe& recipe) {
    Cells scene;
    for (const auto& [choices, count, colour, area] : recipe.scatters) {
      for (int placed = 0; placed < count; ++placed) {
        const Cells object = cells_marked(choices[below(choices.size())], '*', colour);
        const Orientation& way = ways_[below(ways_.size())];
        const auto x = static_cast<Coord>(below(area.width));
        const auto y = static_cast<Coord>(below(area.height));
        const Cells landed = turned(object, way).moved(area.corner() + Point{x, y});
        if (!scene.cropped(landed.bounds().grown(2)).empty()) return std::nullopt;
        scene.overlay(landed);
      }
    }
    return scene;
  }

  std::uint64_t state_;
  std::vector<Orientation> ways_ = orientations_of(Tiling::squares);
};

/// Whether the glider starts on a diagonal through the target, and destroys it without leaving by one edge of
/// the torus and coming back by another, which nobody should have to think of.
bool is_direct_hit(const Move& glider, const Rect& target, const Puzzle& puzzle, PuzzleSolver& solver) {
  const Point way = target.middle() - glider.front();
  if (std::abs(std::abs(way.x) - std::abs(way.y)) > 4 || !solver.solves(glider)) return false;
  const Rect inside = puzzle.view().settings.universe.board.area().grown(-1);
  return std::ranges::all_of(solver.run(glider),
                             [&](const Cells& board) { return inside.contains(board.bounds()); });
}

/// One of the plausible moves that solve the puzzle. Nothing if those are too few or too many, or if passing
/// or a spare piece makes the puzzle too easy.
std::optional<Move> fair_solution(const Puzzle& puzzle, const Recipe& recipe, SceneMaker& random) {
  PuzzleSolver solver(puzzle);
  if (solver.solves({})) return std::nullopt;
  if (puzzle.solution.size() == 2) {
    for (const Point cell : cells_near(puzzle.cells, 2)) {
      if (solver.solves({cell})) return std::nullopt;
    }
  }
  const Rect target =
      puzzle.cells.mapped([](State state) { return state == second_player ? state : dead_state; }).bounds();
  // The moves are tried in a random order, so that the search can stop early and still choose evenly.
  std::vector<Move> moves = plausible_moves(puzzle);
  const std::size_t enough = recipe.most_solutions ? *recipe.most_solutions + 1 : recipe.least_solutions;
  std::size_t found = 0;
  Move solution;
  for (; !moves.empty() && found < enough; moves.pop_back()) {
    std::swap(moves[random.below(moves.size())], moves.back());
    const bool solves = puzzle.idea == Idea::glider_shot ? is_direct_hit(moves.back(), target, puzzle, solver)
                                                         : solver.solves(moves.back());
    if (!solves) continue;
    solution = moves.back();
    ++found;
  }
  const bool fair = found >= recipe.least_solutions && found <= recipe.most_solutions.value_or(found);
  return fair ? std::optional(solution) : std::nullopt;
}

}  // namespace

Day today() {
  const std::tm local = fmt::localtime(std::time(nullptr));
  return std::chrono::year(local.tm_year + 1900) / (local.tm_mon + 1) / local.tm_mday;
}

Idea daily_idea(Day day) {
  return recipe_for(day).idea;
}

Puzzle daily_puzzle(Day day) {
  const Recipe& recipe = recipe_for(day);
  Puzzle puzzle{.title = recipe.title,
                .idea = recipe.idea,
                .solution = Move(recipe.pieces),
                .generations = recipe.generations,
                .least_own = recipe.least_own,
                .own_half_only = recipe.idea == Idea::glider_shot};
  for (SceneMaker scenes(day);;) {
    puzzle.cells = scenes.next(recipe);
    std::optional<Move> solution = fair_solution(puzzle, recipe, scenes);
    if (!solution) continue;
    puzzle.solution = std::move(*solution);
    return puzzle;
  }
}

}  // namespace petri
