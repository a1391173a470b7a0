#pragma once

#include "cli/bench_cases.h"

namespace petri::cli {

/// Times the automatic choice against each named engine, on work that suits different ones.
void measure_choice(const BenchRun& run);

}  // namespace petri::cli
