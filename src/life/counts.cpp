#include "life/counts.h"

#include <fmt/format.h>

#include <regex>

#include "life/rule.h"

namespace petri {

std::optional<Counts> parse_counts(const std::string& spelling, int neighbours, std::string_view rule_text) {
  static const std::regex birth_first(R"(b(\d*)[/_]?s(\d*)|b(?=[\d/])(\d*)(?:/(\d*))?)");
  static const std::regex survival_first(R"(s(\d*)[/_]?b(\d*)|s?(\d*)/(\d*))");
  std::smatch match;
  const bool starts_with_birth = std::regex_match(spelling, match, birth_first);
  if (!starts_with_birth && !std::regex_match(spelling, match, survival_first)) return std::nullopt;
  const auto bits_of = [&](const std::string& digits) {
    std::uint16_t bits = 0;
    for (const char digit : digits) {
      if (digit - '0' > neighbours) {
        refuse_rule(rule_text,
                    fmt::format("has {}, which is not a neighbour count (0 to {})", digit, neighbours));
      }
      bits |= 1 << (digit - '0');
    }
    return bits;
  };
  const std::uint16_t left = bits_of(match.str(1) + match.str(3));
  const std::uint16_t right = bits_of(match.str(2) + match.str(4));
  const Counts counts = starts_with_birth ? Counts{left, right} : Counts{right, left};
  if (counts.birth & 1) refuse_rule(rule_text, "is a B0 rule, which Petri does not run");
  return counts;
}

std::string count_digits(std::uint16_t counts) {
  std::string text;
  for (int count = 0; count <= 8; ++count) {
    if (counts >> count & 1) text += static_cast<char>('0' + count);
  }
  return text;
}

}  // namespace petri
