#pragma once

#include <optional>

#include "life/pattern.h"

namespace petri {

/// How LifeViewer's script, between [[ and ]] in a pattern's comments, asks for it to be shown at first.
struct ViewerScript {
  std::optional<double> zoom;  // Pixels for a cell.
  std::optional<double> x;     // Cells from the pattern's middle to the view's.
  std::optional<double> y;
  std::optional<Generation> step;
  std::optional<double> steps_per_second;

  friend bool operator==(const ViewerScript&, const ViewerScript&) = default;
};

/// Other commands, and values that make no sense, are passed over.
ViewerScript viewer_script_of(const Description& description);

}  // namespace petri
