#pragma once

#include "engines/gpu/texture_engine.h"

namespace petri::gpu {

/// The values that each part of a shape may take in one form, with the likeliest first. llvmpipe likes few
/// long invocations, and a graphics card needs tens of thousands of short ones.
struct ShapeChoices {
  ShapeChoices(const Universe& universe, Form form);

  std::vector<int> group_sizes;
  std::vector<int> rows;
  std::vector<int> depths;
  std::vector<int> batches;
};

/// The likeliest shape of every form that can run the universe, with and without shuffles.
std::vector<KernelShape> kernel_forms(const Universe& universe);

/// The same shape with the length of work, in rows or generations, that is fastest on the engine's present
/// board. That needs no other shader.
KernelShape with_best_length(const KernelShape& shape, TextureEngine& engine,
                             const std::stop_token& stop = {});

/// The fastest shape on the current device for boards like this one. The first call makes a brief trial,
/// and the answer is kept in the user's cache folder. Throws Cancelled if the trial is stopped.
KernelShape best_shape(const Universe& universe, const std::shared_ptr<StepKernel>& kernel,
                       const std::stop_token& stop = {});

}  // namespace petri::gpu
