#include "sandbox/fate_watch.h"

namespace petri::sandbox {

FateWatch::FateWatch(Timeline& timeline, std::function<void()> on_found)
    : timeline_(timeline),
      watcher_(
          [this, make = timeline.engine_maker()](const Universe& universe) {
            return make(on_hashlife_ ? EngineKind::hashlife : EngineKind::cpu, universe);
          },
          std::move(on_found)) {}

void FateWatch::prepare() {
  constexpr double largest_watched = 80 << 20;
  Engine& engine = timeline_.engine();
  on_hashlife_ = engine.kind() == EngineKind::hashlife;
  const Generation now = engine.generation();
  if (watching() && now >= late_start_.value_or(0)) return;
  const SharedChange& change = timeline_.last_change();
  // A stroke on a running board is many changes, and each restart copies the board.
  if (change->while_running && !restarts_.due()) return;
  if (!on_hashlife_ && bytes_within(engine, Rect::everything()) > largest_watched) return;

  restarts_.spend([&] {
    late_start_.reset();
    if (const auto* pattern = std::get_if<SharedPattern>(&change->what)) {
      watcher_.restart(Checkpoint{{*pattern, &(*pattern)->content}, (*pattern)->generation});
    } else {
      watcher_.restart(checkpoint_of(engine));
      if (now != change->at) late_start_ = now;
    }
  });
  watched_ = change;
  told_ = false;
}

void FateWatch::observe(const Census& census) {
  if (watching()) watcher_.observe(timeline_.engine(), census);
}

std::optional<Fate> FateWatch::foreseen() const {
  return watching() ? watcher_.fate() : std::nullopt;
}

std::string FateWatch::words() const {
  const std::optional<Fate> fate = foreseen();
  if (!fate || fate->generation > timeline_.now().generation) return "";
  // An empty board needs no obituary.
  if (fate->kind == FateKind::dies && fate->generation == timeline_.origin()->generation) return "";
  return describe(*fate) + (fate->generation == late_start_ ? " It may have begun earlier." : "");
}

std::optional<Fate> FateWatch::take_news() {
  if (told_ || words().empty()) return std::nullopt;
  told_ = true;
  return foreseen();
}

}  // namespace petri::sandbox
