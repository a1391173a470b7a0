#include "output/media/framing.h"

#include <fmt/format.h>

#include "base/advice.h"

namespace petri {

Rect area_around(const Rect& box, const Board& board) {
  constexpr Coord small_board = 128;
  const Rect whole = board.area();
  const bool well_filled = 2 * box.width > whole.width && 2 * box.height > whole.height;
  if (board.bounded() && (box.empty() || well_filled || std::max(whole.width, whole.height) <= small_board)) {
    return whole;
  }
  if (box.empty()) return Rect::centred(16, 16);
  return box.grown(std::max<Coord>(2, std::max(box.width, box.height) / 32)).intersected(whole);
}

Rect area_of_run(Engine& engine, Generation generations, const Task& task) {
  const Board& board = engine.universe().board;
  Rect box = engine.bounds();
  if (box.empty() || area_around(box, board) == board.area()) return area_around(box, board);

  constexpr Generation most_looks = 256;
  const Content start = engine.snapshot();
  const Generation first = engine.generation();
  // An odd stride sees both phases of the commonest oscillators.
  const Generation stride = generations / most_looks | 1;
  for (Generation done = 0; done < generations; done = engine.generation() - first) {
    engine.advance(std::min(stride, generations - done), task.stop);
    task.reach(static_cast<double>(done) / static_cast<double>(generations));
    box = box.united(engine.bounds());
  }
  engine.load(start, first);
  return area_around(box, board);
}

View finest_view(const Rect& area, int most_texels) {
  int shift = 0;
  while ((std::max(area.width, area.height) - 1) >> shift >= most_texels) ++shift;
  for (;; ++shift) {
    const View view = view_covering(area, shift);
    // An area across an axis never fits one texel.
    if (std::max(view.width, view.height) <= std::max(most_texels, 2)) return view;
  }
}

void require_picture_memory(double bytes, const Engine& engine) {
  constexpr double always_allowed = 24 << 20;
  const auto budget = static_cast<double>(engine.options().max_memory);
  if (bytes <= always_allowed + budget / 2) return;
  throw OverBudget(fmt::format(
      "frames of this size need {:.0f} MiB, too much for the memory budget of {:.0f} MiB; choose a "
      "smaller size or {}",
      bytes / (1 << 20), budget / (1 << 20), advice_for_memory));
}

}  // namespace petri
