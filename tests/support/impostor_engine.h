#pragma once

#include "engines/reference/reference_engine.h"

namespace petri::test {

/// The reference under another name. It may claim one universe and run another, as a faulty driver might.
class ImpostorEngine final : public Engine {
 public:
  ImpostorEngine(const EngineKind& kind, const Universe& claimed, const Universe& actual,
                 const EngineOptions& options = {})
      : Engine(claimed, {}), kind_(kind), inner_(actual, options) {}

  const EngineKind& kind() const override { return kind_; }
  std::string device() const override { return {}; }
  Census census() override { return inner_.census(); }
  Rect bounds() override { return inner_.bounds(); }
  DensityImage sample(const View& view) override { return inner_.sample(view); }
  std::size_t memory_used() const override { return inner_.memory_used(); }

 private:
  void clear() override { inner_.load(Cells()); }
  void write_cells(const Rect& area, const Cells& cells) override { inner_.write(area, cells); }
  Cells read_cells(const Rect& area) override { return inner_.read(area); }
  Generation step(Generation /*most*/, const std::stop_token& /*stop*/) override {
    inner_.advance(1);
    return 1;
  }

  const EngineKind& kind_;
  ReferenceEngine inner_;
};

}  // namespace petri::test
