#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "life/error.h"
#include "life/geometry.h"

namespace petri::cli {

using Json = nlohmann::ordered_json;

inline Json json_of(Point point) {
  return {{"x", point.x}, {"y", point.y}};
}

inline InputError standard_output_taken() {
  return InputError("-o - and --json both write to standard output; save to a file");
}

/// One line on standard output. Bytes that are not UTF-8, from a file or a bot, become U+FFFD.
inline void print_json(const Json& json) {
  fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace petri::cli
