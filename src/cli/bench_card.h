#pragma once

#include "cli/bench_cases.h"

namespace petri::cli {

/// Verifies and times every form of the step kernel on boards of several sizes, and reports the shapes that
/// the trial chooses. Throws MachineError if the device computes one wrongly.
void measure_card(const BenchRun& run);

}  // namespace petri::cli
