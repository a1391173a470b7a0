// Mirek Wójtowicz's MCell format: keywords after '#', and the cells as runs on the #L lines.
#include <fmt/format.h>

#include <utility>

#include "base/advice.h"
#include "base/text.h"
#include "formats/cell_collector.h"
#include "formats/size_limits.h"

namespace petri {
namespace {

class MCellReader {
 public:
  explicit MCellReader(Reading& reading) : reading_(reading), cells_(reading) {}

  Cells read() {
    while (const auto line = reading_.next_line()) {
      std::string_view text = without_blanks_around(*line);
      const std::string key = folded(take_word(text));
      if (key == "#l") read_runs(text);
      if (key == "#d") reading_.add_comment(text);
      if (key == "#game") game_ = without_leading(text);
      if (key == "#golly" || (key == "#rule" && !has_rule_)) read_rule(text, key == "#golly");
      if (key == "#board") size_ = parse_size(text);
      if (key == "#wrap") wraps_ = folded(text) != "0";
      if (key == "#board" || key == "#wrap") {
        reading_.name_board(
            size_.empty() ? Board{} : Board{wraps_ ? Edges::torus : Edges::plane, size_.width, size_.height});
      }
      if (!key.empty() && !key.starts_with('#'))
        throw InputError(fmt::format("{} is not MCell, whose lines start with #", in_quotes(*line)));
    }
    if (count_ != 0 || prefix_ != 0)
      throw InputError("the cells end inside a run; the text seems to be cut off");
    // MCell centres the cells that there are.
    const Cells cells = cells_.finish();
    const Rect box = cells.bounds();
    reading_.charge(cells.bytes());
    return cells.moved(Rect::centred(box.width, box.height).corner() - box.corner());
  }

 private:
  void read_rule(std::string_view text, bool is_gollys) {
    const std::string game = folded(game_);
    if (!is_gollys && !reading_.has_own_rule() && game != "life" && game != "generations" &&
        game != "largerthanlife") {
      throw InputError(
          fmt::format("Petri does not read the rules of MCell's game {}; {}", in_quotes(game_),
                      advice("name one with --rule", "use Petri on the desktop, where you can name a rule")));
    }
    reading_.name_rule(text);
    has_rule_ = true;
  }

  /// States are 'A' to 'X', then "aA" and so on.
  void read_runs(std::string_view text) {
    for (const char& tag : text) {
      if (tag >= '0' && tag <= '9') {
        count_ = count_ * 10 + (tag - '0');
        if (count_ > longest_live_run)
          throw InputError(fmt::format("a run count is past the limit of {}", with_commas(longest_live_run)));
      } else if (tag >= 'a' && tag <= 'j') {
        prefix_ = tag - 'a' + 1;
      } else if (tag >= 'A' && tag <= 'X') {
        add_run(reading_.state_for(std::exchange(prefix_, 0) * 24 + tag - 'A' + 1));
      } else if (tag == '.') {
        add_run(dead_state);
      } else if (tag == '$') {
        at_ = {0, at_.y + take_count()};
      } else if (tag != ' ' && tag != '\t') {
        throw InputError(
            fmt::format("{} is not a run of cells", in_quotes(text.substr(&tag - text.data(), 12))));
      }
    }
  }

  Coord take_count() { return std::max<Coord>(std::exchange(count_, 0), 1); }

  void add_run(State state) {
    const Coord count = take_count();
    if (state != dead_state) cells_.add(at_, count, state);
    at_.x += count;
  }

  Reading& reading_;
  CellCollector cells_;
  std::string game_ = "Life";
  bool has_rule_ = false;
  Rect size_;
  bool wraps_ = false;
  Point at_;
  Coord count_ = 0;
  int prefix_ = 0;
};

}  // namespace

Content read_mcell(Reading& reading) {
  return MCellReader(reading).read();
}

}  // namespace petri
