#include <fmt/format.h>

#include "formats/cell_collector.h"
#include "formats/size_limits.h"
#include "formats/writing.h"

namespace petri {

Content read_plaintext(Reading& reading) {
  CellCollector cells(reading);
  std::optional<std::size_t> indentation;  // Of the first row.
  Point size;
  Coord y = 0;
  while (const auto line = reading.next_line()) {
    std::string_view text = without_leading(*line);
    if (text.starts_with('!') || text.starts_with('#')) {
      if (!indentation) y = 0;  // Blank lines among the opening comments are not rows.
      if (text.starts_with('#')) {
        reading.add_remark(text);
      } else if (take_prefix(text, "!name:")) {
        reading.add_name(text);
      } else if (take_prefix(text, "!author:")) {
        reading.add_author(text);
      } else {
        reading.add_comment(text.substr(1));
      }
      continue;
    }
    if (!text.empty()) {
      const std::size_t start = line->size() - text.size();
      if (indentation.value_or(start) != start) {
        throw InputError("the rows are indented unevenly; write dead cells as dots");
      }
      indentation = start;
      text = without_trailing(text);
      cells.add_picture({0, y}, text);
      size = {std::max(size.x, std::ssize(text)), y + 1};
    }
    ++y;
  }
  return cells.finish().moved(reading.corner_for(size.x, size.y));
}

void write_plaintext(TextOutput& out, const Pattern& pattern, const Task& task) {
  const Rect box = bounds_of(pattern.content);
  if (box.area() + static_cast<double>(box.height) > static_cast<double>(largest_pattern_stream)) {
    throw InputError(fmt::format("a {}x{} pattern is too large for plaintext; save it as .rle or .mc",
                                 box.width, box.height));
  }
  // Golly knows the format by its first line.
  if (pattern.description == Description{}) out.put("!Name:\n");
  out.put_description(pattern.description, "!Name: ", "!Author: ", "! ");
  Coord y = box.y;
  for_each_row(pattern, task, [&](std::span<const CellRun> runs) {
    out.repeat(".\n", runs[0].start.y - y);
    y = runs[0].start.y + 1;
    Coord x = box.x;
    for (const CellRun& run : runs) {
      out.repeat(".", run.start.x - x);
      out.repeat("O", run.length);
      x = run.start.x + run.length;
    }
    out.put("\n");
  });
}

}  // namespace petri
