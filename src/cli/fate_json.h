#pragma once

#include "analysis/fate.h"
#include "cli/json_output.h"

namespace petri::cli {

inline Json json_of(const Fate& fate) {
  Json json{{"kind", to_string(fate.kind)}, {"generation", fate.generation}, {"period", fate.period}};
  if (fate.kind == FateKind::moves) {
    json["displacement"] = json_of(fate.displacement);
    json["speed"] = speed_of(fate.displacement, fate.period);
  }
  return json;
}

}  // namespace petri::cli
