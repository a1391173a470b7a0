#pragma once

#include "engines/reference/reference_engine.h"

namespace petri::test {

/// Claims one universe and runs another, as an engine on a faulty driver might.
class ImpostorEngine final : public Engine {
 public:
  ImpostorEngine(const EngineKind& kind, const Universe& claimed, const Universe& actual)
      : Engine(claimed, {}), kind_(kind), inner_(actual) {}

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
  Generation step(Generation most, const std::stop_token& /*stop*/) override {
    inner_.advance(most);
    return most;
  }

  const EngineKind& kind_;
  ReferenceEngine inner_;
};

}  // namespace petri::test
