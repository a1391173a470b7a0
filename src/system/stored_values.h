#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string_view>
#include <utility>
#include <vector>

namespace petri {

/// Throws the library's exception unless the value is a whole number that fits. The library would just cast
/// it.
template <std::integral Number>
Number number_stored_as(const nlohmann::json& value) {
  const bool fits = value.is_number_unsigned()
                        ? std::in_range<Number>(value.get<std::uint64_t>())
                        : value.is_number_integer() && std::in_range<Number>(value.get<std::int64_t>());
  if (!fits) throw nlohmann::json::out_of_range::create(406, "a whole number does not fit", nullptr);
  return value.get<Number>();
}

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
  std::string bytes;
  for (const nlohmann::json& byte : value.get_ref<const nlohmann::json::array_t&>())
    bytes += static_cast<char>(number_stored_as<std::uint8_t>(byte));
  return bytes;
}

}  // namespace petri
