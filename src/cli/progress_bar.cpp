#include "cli/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "system/machine.h"

namespace petri::cli {

ProgressBar::~ProgressBar() {
  if (drawn_) std::fputs("\r\033[K", stderr);
}

void ProgressBar::show(double fraction) {
  constexpr int width = 30;
  const double seconds = watch_.seconds();
  if (seconds < next_draw_) return;
  next_draw_ = seconds + 0.1;
  if (!errors_go_to_terminal()) return;
  const int filled = std::clamp(static_cast<int>(fraction * width), 0, width);
  fmt::print(stderr, "\r{} [{:#<{}}{:.<{}}] {:3.0f}%  {:.0f} s\033[K", label_, "", filled, "", width - filled,
             100 * fraction, seconds);
  drawn_ = true;
}

void advance_with_progress(Engine& engine, Generation count, const std::stop_token& stop) {
  if (count > UINT64_MAX - engine.generation()) return engine.advance(count, stop);  // Which refuses it.
  // A multiple of every engine's passes, so that slices add no short ones.
  Generation slice = 48;
  ProgressBar bar("Running");
  const Generation end = engine.generation() + count;
  while (engine.generation() < end && !stop.stop_requested()) {
    if (engine.kind() == EngineKind::hashlife) {
      // It reuses most work over powers of two that divide the generations done.
      const Generation done = count - (end - engine.generation());
      slice = std::bit_floor(std::max<Generation>(std::min(done, count / 32), 64));
    }
    const Stopwatch watch;
    engine.advance(std::min(slice, end - engine.generation()), stop);
    if (watch.seconds() < 0.2 && slice < count / 2) slice *= 2;
    bar.show(1 - static_cast<double>(end - engine.generation()) / static_cast<double>(count));
  }
}

}  // namespace petri::cli
