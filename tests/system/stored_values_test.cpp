#include "system/stored_values.h"

#include <gtest/gtest.h>

namespace petri {
namespace {

using nlohmann::json;

TEST(StoredValues, OnlyAWholeNumberThatFitsIsRead) {
  EXPECT_EQ(number_stored_as<std::uint64_t>(json::parse("18446744073709551615")), UINT64_MAX);
  EXPECT_EQ(number_stored_as<std::int64_t>(json::parse("-9223372036854775808")), INT64_MIN);
  for (const char* text : {"18446744073709551616", "-1", "0.5", "1e300", "true", "null", "\"1\""})
    EXPECT_THROW(number_stored_as<std::uint64_t>(json::parse(text)), json::exception) << text;
  EXPECT_THROW(number_stored_as<std::int32_t>(json::parse("2147483648")), json::exception);
}

TEST(StoredValues, TextIsAStringOrAListOfBytes) {
  for (const char* text : {"", "é", "\xE9"}) EXPECT_EQ(text_stored_as(stored_text(text)), text);
  for (const char* text : {"[256]", "[1e300]", "47", "null"})
    EXPECT_THROW(text_stored_as(json::parse(text)), json::exception) << text;
}

}  // namespace
}  // namespace petri
