#pragma once

#include <gmock/gmock.h>

#include "engines/chooser.h"
#include "sandbox/sandbox.h"
#include "support/samples.h"

namespace petri::sandbox {

/// CPU engines only, with a checkpoint after every slice.
inline TimelineOptions cpu_options(const EngineOptions& engine_options = {.threads = 1}) {
  return {.engines = {engine_options, Graphics::none}, .work_per_checkpoint = 0};
}

class Workbench : public testing::Test {
 protected:
  void open(Content content, const Universe& universe = {}) { box.open({universe, 0, std::move(content)}); }
  Cells cells() { return box.timeline().engine().read(Rect::everything()); }
  Generation generation() { return box.timeline().now().generation; }
  void click(Point cell) { editor.draw({cell, cell}); }
  Status status() {
    box.observe();
    return box.full_status();
  }
  /// Runs as a worker does, until it pauses or reaches `most`.
  void run_until_paused(Generation most, Generation slice) {
    box.start();
    while (box.running() && generation() < most) {
      box.run(slice);
      box.observe();
      box.fate().wait();
    }
  }

  Sandbox box{{cpu_options()}};
  Editor& editor = box.editor();
};

}  // namespace petri::sandbox
