#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

namespace petri {

/// A JSON string must be UTF-8 and a path need not be, so other text is kept as a list of its bytes.
inline nlohmann::json stored_text(std::string_view text) {
  try {
    nlohmann::json value = text;
    value.dump();
    return value;
  } catch (const nlohmann::json::type_error&) {
    return std::vector<std::uint8_t>(text.begin(), text.end());
  }
}

/// The way back. Throws the library's exception if the value is neither form.
inline std::string text_stored_as(const nlohmann::json& value) {
  if (value.is_string()) return value;
  const auto bytes = value.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

}  // namespace petri
