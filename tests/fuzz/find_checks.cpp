// What Find reads: known cells, lists of catalysts, and the size, move and symmetry of a periodic search.

#include <fmt/format.h>

#include <sstream>

#include "base/text.h"
#include "find/find.h"
#include "find/typed_input.h"
#include "fuzz/checks.h"
#include "support/samples.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri {
namespace {

void require_same(const std::vector<find::KnownCells>& known, const std::string& text) try {
  require(std::ranges::equal(known, find::parse_known_cells(text), [](const auto& one, const auto& other) {
    return one.alive == other.alive && one.dead.points() == other.dead.points();
  }));
} catch (const InputError&) {
  std::abort();
}

std::string grid_of(const std::vector<find::KnownCells>& known, const Rect& box) {
  std::string grid;
  for (const auto& [alive, dead] : known) {
    if (!grid.empty()) grid += "--\n";
    for (Coord y = 0; y < box.bottom(); ++y) {
      for (Coord x = 0; x < box.right(); ++x)
        grid += alive.get({x, y}) != dead_state ? 'o' : dead.get({x, y}) != dead_state ? '.' : '?';
      grid += '\n';
    }
  }
  return grid;
}

std::string as_notepad_saves(const std::string& text) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : text) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  return saved;
}

std::string next_line_of(std::istream& lines) {
  std::string line;
  std::getline(lines, line);
  return line;
}

}  // namespace

void check_known_cells(const std::string& text) {
  const std::vector<find::KnownCells> known = find::parse_known_cells(text);
  Rect box{0, 0, 1, 1};
  for (const auto& [alive, dead] : known) {
    Cells only_alive = alive;
    only_alive.erase(dead);
    require(only_alive == alive);
    box = box.united(alive.bounds()).united(dead.bounds());
  }
  if (Rect{0, 0, 40, 40}.contains(box) && known.size() < 10) require_same(known, grid_of(known, box));
  if (std::ranges::all_of(text,
                          [](char letter) { return letter == '\n' || (letter >= ' ' && letter <= '~'); }))
    require_same(known, as_notepad_saves(text));
}

/// A list must read as its items do, one by one. "@" stands for a folder that has the file "a.rle".
void check_catalysts(const std::string& list) {
  static const test::ScratchFolder folder;
  if (!exists(folder / "a.rle")) write_file(folder / "a.rle", "x = 2, y = 2\n2o$2o!");
  // A path of the fuzzer's own could name any file of this machine.
  if (list.find('/') != std::string::npos) return;
  std::string with_folder;
  for (const char letter : list)
    with_folder += letter == '@' ? (folder / "").string() : std::string(1, letter);
  const std::vector<Cells> catalysts = find::parse_catalysts(with_folder);
  require(std::ssize(catalysts) == std::ranges::count(list, ',') + 1);
  std::istringstream items(with_folder);
  for (const Cells& catalyst : catalysts) {
    std::string item;
    std::getline(items, item, ',');
    require(find::parse_catalysts(item) == std::vector{catalyst});
  }
}

/// The lines are a size, a period, a move, a symmetry and a rule, and then any known cells.
void check_periodic(const std::string& text) {
  std::istringstream lines(text);
  find::Periodic wanted;
  const Rect size = parse_size(next_line_of(lines));
  require(parse_size(fmt::format("{}x{}", size.width, size.height)) == size);
  wanted.box = {0, 0, size.width, size.height};
  wanted.period = parse_number<Generation>(next_line_of(lines)).value_or(1);
  wanted.move = find::parse_move(next_line_of(lines));
  require(find::parse_move(fmt::format("{},{}", wanted.move.x, wanted.move.y)) == wanted.move);
  wanted.symmetry = next_line_of(lines);
  const Universe universe = parse_universe(next_line_of(lines));
  if (const std::string rest(std::istreambuf_iterator<char>(lines), {}); !rest.empty())
    wanted.known = find::parse_known_cells(rest);

  // A small request is answered at once, and a huge one is refused at once. The rest would only take time.
  const double cells = wanted.box.grown(1).area() * static_cast<double>(wanted.period);
  if (cells > 200 && cells < 1e9) return;
  const find::Report report = find::run({universe, wanted}, {.seconds = 0.1, .threads = 1});
  for (const auto& result : report.results) {
    const Cells found = to_cells(result->cells);
    require(!found.empty() && wanted.box.contains(found.bounds()));
    require(to_points(test::evolved(report.universe, found, wanted.period)) ==
            moved(result->cells, wanted.move));
  }
}

}  // namespace petri
