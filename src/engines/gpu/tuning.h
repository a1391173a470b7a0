#pragma once

#include <stop_token>

#include "engines/gpu/step_kernel.h"

namespace petri::gpu {

/// The fastest shape on the current device for boards like this one. The first call makes a brief trial,
/// and the answer is kept in the user's cache folder. Throws Cancelled if the trial is stopped.
KernelShape best_shape(const Universe& universe, const std::shared_ptr<StepKernel>& kernel,
                       const std::stop_token& stop = {});

}  // namespace petri::gpu
