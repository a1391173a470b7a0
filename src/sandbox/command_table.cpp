#include "sandbox/command_table.h"

#include <fmt/format.h>

#include "analysis/timing.h"
#include "base/text.h"
#include "formats/pattern_link.h"
#include "life/build_tree.h"
#include "life/rules/history_rule.h"
#include "life/rules/life_like.h"
#include "sandbox/editing/look_ahead.h"

namespace petri::sandbox {
namespace {

Pattern greeting_gun() {
  Pattern pattern =
      read_pattern(
          "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
          "10bo5bo7bo$11bo3bo$12b2o!")
          .pattern;
  const Cells& gun = std::get<Cells>(pattern.content);
  pattern.content = gun.moved(Point{-34, -17} - gun.bounds().corner());
  pattern.description = {
      "Gosper glider gun", "Bill Gosper", {"Found in 1970. It sends out a glider every 30 generations."}};
  return pattern;
}

void offer_rule(Sandbox& box, Rule rule, const Task& task) {
  const Universe universe = box.timeline().engine().universe();
  if (!rule.two_colours()) rule = with_colouring(rule, colouring_of(universe.rule));
  // Text that names no rule reads as Life, which is no reason to leave another rule. Nor do cells that were
  // copied before a table was edited bring the old table back.
  if (to_string(rule) == to_string(universe.rule) || rule == base_rule(universe.rule) ||
      rule == life_rule(colouring_of(universe.rule)))
    return;
  if (box.timeline().engine().census().total() == 0) {
    box.set_universe({rule, universe.board}, task);
    box.notify(Notice::info, fmt::format("The rule is now {}.", to_string(rule)));
  } else {
    box.notify(Notice::warning, fmt::format("That pattern is meant for {}; this board runs {}.",
                                            to_string(rule), to_string(universe.rule)));
  }
}

}  // namespace

std::optional<Rect> replace_board(Sandbox& box, const Command& opening, bool discarding, const Task& task) {
  if (box.unsaved() && !discarding) return std::nullopt;
  opening.run(box, task);
  return bounds_of(box.timeline().origin()->content);
}

FirstBoard open_first_board(Sandbox& box, bool greeting, const Task& task) {
  const bool blank = box.timeline().blank();
  if (blank) box.open(greeting ? greeting_gun() : Pattern{}, {}, task);
  const bool soup = !greeting && std::holds_alternative<Soup>(box.timeline().origin()->content);
  if (soup || (blank && greeting)) {
    box.pace().steps_per_second = soup ? 0 : gentle_speed;
    box.start();
  }
  return {blank && greeting, box.timeline().engine().bounds()};
}

Pattern read_for_pasting(Sandbox& box, const std::string& text, const Task& task) {
  if (folded(text).empty()) throw InputError("the clipboard has no text; copy a pattern or an apgcode first");
  const std::size_t budget = box.timeline().engine().options().max_memory;
  const std::size_t max_bytes = std::min(largest_selection, budget / 2);
  OpenedPattern opened = read_pattern(text,
                                      {.max_memory = budget,
                                       .max_bytes = max_bytes,
                                       .board_rule = to_string(box.timeline().engine().universe().rule)},
                                      task);
  for (std::string& notice : opened.notices) box.notify(Notice::warning, std::move(notice));
  Pattern pattern = std::move(opened.pattern);
  pattern.content = cells_of(pattern.content, Rect::everything(), max_bytes);
  if (std::get<Cells>(pattern.content).empty())
    throw InputError("the pattern on the clipboard has no live cells");
  offer_rule(box, pattern.universe.rule, task);
  if (pattern.universe.rule.has_marks()) {
    ContentSource marked(pattern.content);
    const auto fitted =
        std::bind_front(state_under, box.timeline().engine().universe().rule, pattern.universe.rule);
    pattern.content = mapped(marked, fitted, max_bytes);
  }
  return pattern;
}

void stamp_in_step(Sandbox& box, Cells cells, PasteMode mode, std::optional<Generation> parity,
                   const Task& task) {
  box.editor().stamp(in_step_with(box.timeline().engine(), std::move(cells), parity, task), mode, task);
}

Cells advance_held(Sandbox& box, const std::shared_ptr<const Cells>& cells, std::int64_t generations,
                   std::optional<Generation> parity, const Task& task) {
  const Engine& engine = box.timeline().engine();
  Cells later =
      advanced(*cells, {engine.universe().rule}, parity.value_or(engine.generation()), generations, task);
  if (later.empty()) throw InputError("the pattern would have died out by then");
  return later;
}

Pattern copy_selection_or_board(Sandbox& box) {
  Engine& engine = box.timeline().engine();
  const bool whole = box.editor().selection().empty();
  Pattern pattern{whole ? engine.universe() : engine.universe().rule, engine.generation(),
                  whole ? engine.snapshot() : box.editor().selected()};
  if (population_of(ContentSource(pattern.content).census(), pattern.universe.rule) == 0)
    throw InputError("there are no live cells to work on");
  return pattern;
}

std::string make_link(Sandbox& box, const OpeningView& view, const Task& task) {
  const auto about = box.description();
  return link_fragment({box.timeline().engine(), *about}, view, task);
}

SharedPattern copy_small_board(Sandbox& box) {
  constexpr std::size_t most = LookAhead::largest_board;
  Engine& engine = box.timeline().engine();
  const Board& board = engine.universe().board;
  if (engine.census().total() <= most / 16 && (!board.bounded() || board.area().area() <= 8 * most)) {
    Pattern copy{engine.universe(), engine.generation(), engine.read(Rect::everything())};
    if (bytes_of(copy.content) <= most) return std::make_shared<const Pattern>(std::move(copy));
  }
  throw OverBudget("The board is too large to look ahead.");
}

Exported export_picture(Sandbox& box, PictureExport wanted, const Task& task) {
  Engine& board = box.timeline().engine();
  if (wanted.kind == PictureExport::Kind::png) return write_png(wanted.path, board, wanted.picture, task);
  if (wanted.kind == PictureExport::Kind::gif) {
    Exported made;
    box.timeline().lend([&](Engine& engine) {
      made = write_gif(wanted.path, engine, wanted.picture, wanted.animation, task);
    });
    return made;
  }
  // The period is looked for in a copy, so that a selected ship flies on its own.
  const std::unique_ptr<Engine> copy = make_engine(
      wanted.selection_only ? Universe{board.universe().rule} : board.universe(), board.options());
  copy->load(wanted.selection_only ? box.editor().selected() : board.snapshot(), board.generation(), task);
  if (wanted.selection_only) wanted.picture.area.reset();
  wanted.animation.generations = 20'000;
  return write_loop(wanted.path, *copy, wanted.picture, wanted.animation, task);
}

}  // namespace petri::sandbox
