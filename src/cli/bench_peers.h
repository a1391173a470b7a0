#pragma once

// What `petri bench` measures the engines against.

#include <filesystem>
#include <optional>

#include "life/pattern.h"

namespace petri::cli {

/// Cell updates a second of a compute shader with one byte and one invocation per cell, on a torus filled
/// by `soup`. Needs a current context. Throws MachineError if its result is wrong.
double plain_shader_rate(const Soup& soup);

struct GollyTimes {
  double loading = 0;
  double stepping = 0;
};

/// Times one of bgolly's algorithms, such as "QuickLife", on a file's bytes; nothing if bgolly is not
/// installed.
std::optional<GollyTimes> time_golly(std::string_view algorithm, std::string_view file_bytes,
                                     Generation count);

/// The bytes of a file in Golly's collection; nothing if that is not installed.
std::optional<std::string> golly_pattern(const std::filesystem::path& name);

}  // namespace petri::cli
