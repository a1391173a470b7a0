#include "cli/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>

#include "system/machine.h"

namespace petri::cli {

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(double fraction, std::string_view detail) {
  const int width = detail.empty() ? 30 : 10;
  const double seconds = watch_.seconds();
  if (seconds < next_draw_) return;
  next_draw_ = seconds + 0.1;
  if (!errors_go_to_terminal()) return;
  const int filled = std::clamp(static_cast<int>(fraction * width), 0, width);
  fmt::print(stderr, "\r{} [{:#<{}}{:.<{}}] {:3.0f}%  {:.0f} s  {}\033[K", label_, "", filled, "",
             width - filled, 100 * fraction, seconds, detail);
  drawn_ = true;
}

void advance_with_progress(Engine& engine, Generation count, const std::stop_token& stop) {
  constexpr double slice_seconds = 0.1;
  ProgressBar bar("Running");
  for (Generation left = count; left != 0 && !stop.stop_requested();) {
    const Generation from = engine.generation();
    engine.advance(left, stop, slice_seconds);
    left -= engine.generation() - from;
    bar.show(1 - static_cast<double>(left) / static_cast<double>(count));
  }
}

}  // namespace petri::cli
