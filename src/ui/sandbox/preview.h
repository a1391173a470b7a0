#pragma once

#include "analysis/timing.h"
#include "sandbox/editing/look_ahead.h"
#include "ui/sandbox/placing.h"

namespace petri::ui {

/// While a pattern or selection is being placed, shows where ships will fly and what the board will become.
class Preview {
 public:
  Preview(Session& session, Placing& placing);

  /// Call it once a frame, before the other methods.
  void update();
  std::optional<Overlay> overlay() const;
  void decorate(Canvas& canvas) const;
  void draw_card(const Box& board);

 private:
  /// The lanes (straight flight paths) of the ships among some cells, found in the background.
  class Lanes {
   public:
    explicit Lanes(Host& host) : job_(host.waker()) {}
    void update(const std::shared_ptr<const Cells>& cells, const Rule& rule, Generation generation);
    void draw(Canvas& canvas, Point offset, ImU32 colour) const;

   private:
    std::shared_ptr<const Cells> cells_;
    std::vector<Lane> lanes_;
    Job<std::vector<Lane>> job_;
  };

  void copy_board();

  Session& session_;
  Placing& placing_;
  bool shown_ = false;
  std::shared_ptr<const Cells> held_;
  Point held_offset_;
  std::optional<std::pair<std::uint64_t, Generation>> copied_;  // The revision and generation asked for.
  std::shared_ptr<const Pattern> board_;                        // Null if it is running or too large.
  std::string problem_;                                         // Why the board could not be copied.
  Lanes held_lanes_;
  Lanes board_lanes_;
  sandbox::LookAhead look_ahead_;
};

}  // namespace petri::ui
