#include "formats/writing.h"

#include "formats/lines.h"

namespace petri {
namespace {

void append_runs(std::vector<CellRun>& runs, Point word, std::uint64_t alive, std::uint64_t second) {
  while (alive != 0) {
    const int x = std::countr_zero(alive);
    const bool is_second = second >> x & 1;
    const int length = std::countr_one((is_second ? second : alive & ~second) >> x);
    const CellRun run{word + Point{x, 0}, length, is_second ? second_player : first_player};
    if (x == 0 && !runs.empty() && runs.back().state == run.state &&
        runs.back().start.x + runs.back().length == word.x) {
      runs.back().length += length;
    } else {
      runs.push_back(run);
    }
    alive &= ~bit_range(0, x + length);
  }
}

void visit_rows(const Cells& cells, bool colours, const Task& task,
                const std::function<void(std::span<const CellRun>)>& visit) {
  std::vector<CellRun> runs;
  double done = 0;
  for (auto first = cells.tiles().begin(); first != cells.tiles().end();) {
    task.reach(done / static_cast<double>(cells.tiles().size()));
    const auto end = cells.tiles().upper_bound({coord_limit, first->first.y});
    for (int y = 0; y < Tile::side; ++y) {
      runs.clear();
      for (auto at = first; at != end; ++at) {
        const auto& [index, tile] = *at;
        append_runs(runs, Tile::area_of(index).corner() + Point{0, y}, tile.occupied(y),
                    colours ? tile.word(1, y) : 0);
      }
      if (!runs.empty()) visit(runs);
    }
    done += static_cast<double>(std::distance(first, end));
    first = end;
  }
}

}  // namespace

void TextOutput::repeat(std::string_view text, Coord count) {
  for (; count > 0; --count) put(text);
}

void TextOutput::put_remark(std::string_view prefix, std::string_view text) {
  std::string readable(text);
  std::erase(readable, '\0');
  if (readable.empty()) readable = "\n";
  for (Lines lines(readable); const auto line = lines.next();) {
    put(line->empty() ? without_blanks_around(prefix) : prefix);
    put(*line);
    put("\n");
  }
}

void TextOutput::put_description(const Description& description, std::string_view name,
                                 std::string_view author, std::string_view comment) {
  if (!description.name.empty()) put_remark(name, description.name);
  if (!description.author.empty()) put_remark(author, description.author);
  for (const std::string& text : description.comments) put_remark(comment, text);
}

void TextOutput::flush() {
  sink_(block_);
  block_.clear();
}

void for_each_row(const Pattern& pattern, const Task& task,
                  const std::function<void(std::span<const CellRun>)>& visit) {
  const bool colours = pattern.universe.rule.two_colours();
  if (const auto* cells = std::get_if<Cells>(&pattern.content))
    return visit_rows(*cells, colours, task, visit);
  const auto* soup = std::get_if<Soup>(&pattern.content);
  if (!soup) {
    return visit_rows(cells_of(pattern.content, Rect::everything(), default_cell_budget), colours, task,
                      visit);
  }
  const Rect& area = soup->area;
  for (Coord top = area.y & -Coord{Tile::side}; top < area.bottom(); top += Tile::side) {
    task.reach(static_cast<double>(std::max<Coord>(top - area.y, 0)) / static_cast<double>(area.height));
    visit_rows(cells_of(pattern.content, {area.x, top, area.width, Tile::side}, default_cell_budget), colours,
               {}, visit);
  }
}

}  // namespace petri
