#include "game/learn/puzzle.h"

#include <fmt/format.h>

#include "base/text.h"
#include "life/transform.h"

namespace petri {
namespace {

Cells cells_of_colour(const Cells& cells, State colour) {
  return cells.mapped([colour](State state) { return state == colour ? state : dead_state; });
}

/// Each phase of the glider is one of these two shapes, turned or flipped.
constexpr std::array glider_pictures{".*/..*/***", "*.*/.**/.*"};

bool is_glider(const Cells& pieces, const Board& board) {
  if (pieces.empty()) return false;
  const auto at_origin = [](const Cells& cells) { return cells.moved(Point{} - cells.bounds().corner()); };
  // Moving one piece to the middle joins a glider that lies across the edge of the torus.
  const Cells shape = at_origin(landed(pieces.moved(Point{} - pieces.points().front()), board));
  for (const char* picture : glider_pictures) {
    for (const Orientation& way : orientations_of(Tiling::squares)) {
      if (at_origin(turned(cells_marked(picture, '*', first_player), way)) == shape) return true;
    }
  }
  return false;
}

bool touch(const Cells& pieces, const Cells& pattern) {
  return std::ranges::any_of(pieces.points(), [&](Point piece) {
    return !pattern.cropped(Rect::between(piece, piece).grown(1)).empty();
  });
}

/// Whether a live orange cell turns blue.
bool has_takeover(std::span<const Cells> run) {
  bool found = false;
  for (std::size_t next = 1; next < run.size(); ++next) {
    run[next].for_each([&](Point cell, State state) {
      found |= state == first_player && run[next - 1].get(cell) == second_player;
    });
  }
  return found;
}

}  // namespace

Cells cells_marked(std::string_view picture, char letter, State state) {
  Cells cells;
  Point at;
  Rect box;
  for (const char each : picture) {
    if (each == letter) cells.set(at, state);
    box = box.united(Rect::between(at, at));
    at = each == '/' ? Point{0, at.y + 1} : at + Point{1, 0};
  }
  return cells.moved(Point{} - box.middle());
}

PlayerView Puzzle::view() const {
  const auto pieces = static_cast<int>(solution.size());
  const int round = own_half_only ? 1 : 2;
  return {{{life_rule(Colouring::majority), Board::torus(32, 20)}, pieces, generations, round},
          Seat::first,
          round,
          0,
          cells,
          {pieces, 0}};
}

std::string Puzzle::shortfall(std::span<const Cells> run) const {
  const Cells& end = run.back();
  const auto [own, rival] = end.census().players();
  if (rival != 0 || own < least_own) return fmt::format("that leaves {} blue and {} orange", own, rival);
  switch (idea) {
    case Idea::takeover:
      return has_takeover(run) ? "" : "orange died, but none of its cells turned blue";
    case Idea::induction_coil:
      if (touch(difference(cells, run.front()), cells)) return "a piece touches the pattern";
      return end == run.front() ? "" : "the board did not stand still";
    case Idea::eater:
      return end == cells_of_colour(run.front(), first_player) ? "" : "orange is gone, but blue was harmed";
    case Idea::glider_shot:
      if (end != cells_of_colour(cells, first_player)) return "orange is gone, but the hit was not clean";
      return is_glider(difference(cells, run.front()), view().settings.universe.board)
                 ? ""
                 : "that worked, but it was not a glider";
    default:
      return {};
  }
}

std::string Puzzle::goal() const {
  const auto [own, rival] = cells.census().players();
  const std::string pieces = idea == Idea::glider_shot ? "one glider" : counted(solution.size(), "piece");
  if (idea == Idea::induction_coil)
    return fmt::format("With {} that do not touch the pattern, make the whole board stand still.", pieces);
  const std::string keep = fmt::format("have at least {}", counted(least_own, "blue cell"));
  std::string aim = rival == 0       ? keep
                    : least_own == 0 ? "leave no orange cell"
                                     : "leave no orange cell, and " + keep;
  if (idea == Idea::takeover) aim = fmt::format("take orange over, and {} and no orange", keep);
  if (idea == Idea::eater) aim = "leave no orange cell, and all of blue unharmed,";
  if (idea == Idea::glider_shot) aim = own == 0 ? "leave no cell at all" : "leave only the blue still life";
  return fmt::format("With {}, {} after {} generations.", pieces, aim, generations);
}

std::optional<PuzzleTool> Puzzle::tool() const {
  if (idea == Idea::glider_shot)
    return PuzzleTool{"Glider", cells_marked(glider_pictures[0], '*', live_state)};
  const Cells fishhook = cells_marked("**/*.*/..*/..**", '*', live_state);
  if (idea == Idea::eater && solution.size() == fishhook.population())
    return PuzzleTool{"Fishhook", fishhook};
  return std::nullopt;
}

}  // namespace petri
