#pragma once

#include <memory>
#include <optional>
#include <string>

#include "life/transform.h"
#include "ui/kit/canvas.h"
#include "ui/kit/drawing.h"

namespace petri::ui {

/// A pattern on the cursor, from the library or the clipboard, until it is put down.
class HeldPattern {
 public:
  /// Every click on the board then stamps the cells.
  void hold(std::string name, const Cells& cells);
  /// Holds the cells if `item` was just clicked or has begun to be dragged, and returns whether it did. A
  /// dragged pattern is dropped once, when the button is released.
  bool pick_up_from(const Item& item, std::string_view name, const Cells& cells);
  /// Says under which rule, and in which generation, the pattern has the cells that were picked up.
  void set_source(const Rule& rule, Generation generation) {
    parity_ = rule.alternates() ? std::optional(generation % 2) : std::nullopt;
  }
  /// The parity of that generation, if the rule flashes.
  std::optional<Generation> parity() const { return parity_; }
  void release() { cells_ = first_phase_ = nullptr; }
  explicit operator bool() const { return cells_ != nullptr; }

  const std::string& name() const { return name_; }
  /// The cells with the user's rotations and flips applied.
  const Cells& cells() const { return *cells_; }
  std::uint64_t cost() const { return cost_; }
  /// Whether all its cells were in state 1 when it was picked up.
  bool plain() const { return plain_; }
  /// Gives all its cells to one player.
  void set_colour(State state);

  /// The cells as they were picked up, with later turns applied. cells() is this pattern after age()
  /// generations.
  const std::shared_ptr<const Cells>& first_phase() const { return first_phase_; }
  std::int64_t age() const { return age_; }
  void set_phase(Cells cells, std::int64_t age);
  /// Shifts the pattern relative to the cursor.
  void nudge(Point by) { nudge_ = nudge_ + by; }
  /// The cells at the place that their file gave them.
  Cells at_own_position(const Rule& rule) const {
    return cells_->moved(offset_to_centre(bounds_, own_middle_, rule));
  }

  /// The offset that centres cells() on `cell` and keeps octagons on octagons.
  Point offset_at(Point cell, const Rule& rule) const;
  /// A see-through preview at `cell`, in the alert colour if the pattern may not go there.
  Overlay ghost(Point cell, const Rule& rule, bool legal = true) const;

  /// Call on each frame while it is held, and ignore the canvas's stroke meanwhile. Shows a bar over the
  /// canvas for rotating (< >), flipping (X Y) and putting it away (Escape, right click). Returns the cells,
  /// at their place but not wrapped, when the user puts them down. `more_buttons` may add to the bar.
  std::optional<Cells> handle(
      const Canvas& canvas, const CanvasInput& input, const Rule& rule,
      const std::function<void()>& more_buttons = [] {});

 private:
  void change(const std::function<Cells(const Cells&)>& changed);

  std::string name_;
  std::shared_ptr<const Cells> cells_;
  std::shared_ptr<const Cells> first_phase_;
  std::int64_t age_ = 0;
  std::optional<Generation> parity_;
  Rect bounds_;  // Of the first phase.
  Point own_middle_;
  Point nudge_;
  std::uint64_t cost_ = 0;
  std::optional<State> colour_;
  bool plain_ = true;
  bool dragged_ = false;
  bool item_dragged_ = false;  // Whether the pressed item was being dragged in the last frame.
};

}  // namespace petri::ui
