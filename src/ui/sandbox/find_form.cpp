#include "ui/sandbox/find_form.h"

#include <fmt/format.h>

#include "base/text.h"
#include "find/box_symmetry.h"
#include "find/typed_input.h"
#include "life/typed_count.h"
#include "ui/sandbox/forms.h"

namespace petri::ui {
namespace {

constexpr float find_caption_width = 92;
constexpr Rect usual_find_box{0, 0, 8, 8};

/// What read(text) gives, or nothing for an empty field. An error gets the field's caption.
template <class Read>
auto field_value(std::string_view caption, const std::string& text, Read read) {
  try {
    return folded(text).empty() ? std::nullopt : std::optional(read(text));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", caption, error.what()));
  }
}

std::optional<std::uint64_t> field_count(std::string_view caption, const std::string& text,
                                         std::uint64_t least, std::uint64_t most = 1'000'000) {
  return field_value(caption, text,
                     [&](const std::string& typed) { return parse_count(typed, least, most); });
}

}  // namespace

bool FindForm::draw() {
  bool changed = dropdown("What to find", kind_,
                          std::array<std::string, 4>{"A predecessor", "A still life, oscillator or ship",
                                                     "A glider collision", "Places for catalysts"});
  const auto row = [&](std::string_view caption, std::string& value, std::string_view hint,
                       std::string_view tip) {
    form_row(caption, find_caption_width);
    changed |= text_field(fmt::format("Find: {}", caption), value, {.hint = hint});
    tooltip(tip);
  };
  switch (kind()) {
    case Kind::predecessor:
      row("Generations", generations_back_, "1", "How many generations back");
      row("Margin", margin_, std::to_string(count_in(generations_back_, 1, 1'000'000).value_or(1) + 1),
          "How many cells it may lie outside the pattern's box");
      break;
    case Kind::periodic: {
      const Rect usual = has_selection() ? session_.selection().box : usual_find_box;
      row("Box", size_,
          fmt::format("{}x{}{}", usual.width, usual.height, has_selection() ? ", as selected" : ""),
          "The box that holds every phase");
      row("Period", period_, "1", "The exact period; 1 for a still life");
      row("Move", move_, "0,0", "How far a ship moves in a period, to the right and down");
      form_row("Symmetry", find_caption_width);
      changed |= dropdown("Find: Symmetry", symmetry_, find::box_symmetry_names());
      break;
    }
    case Kind::collision:
      row("Gliders", gliders_, "2", "From 2 to 8");
      break;
    case Kind::catalyst:
      row("Catalysts", catalysts_, "eater", "Up to three names or apgcodes, such as: eater, block");
      row("Generations", generations_, "100", "The generation in which the catalysts must be whole");
      row("Recovery", recovery_, "no limit", "The most generations that a catalyst may take to recover");
      break;
  }
  row("Results", limit_, std::to_string(usual_limit()), "The search stops when it has this many");
  if (kind() == Kind::periodic && has_selection())
    changed |=
        toggle("Keep the selected cells", keep_selected_, "Live cells stay alive, and marked cells dead");
  if (kind() == Kind::predecessor || kind() == Kind::periodic) changed |= toggle("Fewest cells", smallest_);
  return changed;
}

std::string_view FindForm::explanation() const {
  switch (kind()) {
    case Kind::predecessor:
      return "Finds cells that become exactly the selection, or else the whole pattern.";
    case Kind::periodic:
      return "Finds objects of exactly this period under the board's rule.";
    case Kind::collision:
      return "Finds gliders that leave the selection, or else the whole pattern.";
    case Kind::catalyst:
      return "Finds places where still lifes change the reaction of the selection, or else of the whole "
             "pattern, "
             "and recover.";
  }
  return {};
}

bool FindForm::needs_cells() const {
  return kind() != Kind::periodic || (keep_selected_ && has_selection());
}

/// People browse the places of a catalyst, which are quick to find. A SAT search may take long for each
/// result.
std::uint64_t FindForm::usual_limit() const {
  return kind() == Kind::catalyst ? 1000 : kind() == Kind::collision ? 10 : 1;
}

std::uint64_t FindForm::limit() const {
  return field_count("Results", limit_, 1).value_or(usual_limit());
}

Rect FindForm::box() const {
  const Rect usual = has_selection() ? session_.selection().box : usual_find_box;
  const Rect size = field_value("Box", size_, parse_size).value_or(usual);
  return {usual.x, usual.y, size.width, size.height};
}

find::Request FindForm::request(const Pattern& selected) const {
  const Cells cells = find::cells_for_request(selected);
  if (kind() == Kind::predecessor) {
    return {session_.status().universe,
            find::Predecessor{cells, field_count("Generations", generations_back_, 1).value_or(1),
                              field_count("Margin", margin_, 0), smallest_},
            selected.generation};
  }
  // The other searches are about objects, which are the same on any board that has room for them.
  const Universe universe(session_.rule());
  if (kind() == Kind::collision)
    return {universe,
            find::Collision{cells, static_cast<int>(field_count("Gliders", gliders_, 2, 8).value_or(2))}};
  if (kind() == Kind::catalyst) {
    return {universe,
            find::Catalyst{cells, find::parse_catalysts(folded(catalysts_).empty() ? "eater" : catalysts_),
                           field_count("Generations", generations_, 1).value_or(100),
                           field_count("Recovery", recovery_, 0)}};
  }
  find::Periodic periodic{box(), field_count("Period", period_, 1).value_or(1),
                          field_value("Move", move_, find::parse_move).value_or(Point{}),
                          find::box_symmetry_names().at(symmetry_)};
  if (needs_cells()) periodic.known = {find::known_cells_of(selected)};
  periodic.smallest = smallest_;
  return {universe, periodic, selected.generation};
}

}  // namespace petri::ui
