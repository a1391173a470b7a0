#include "life/rule.h"

#include <fmt/format.h>

#include <array>
#include <regex>
#include <utility>
#include <vector>

#include "life/error.h"
#include "life/text.h"

namespace petri {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr std::array<Spelling, 8> named_rules{{{"life", "b3/s23"},
                                               {"conway", "b3/s23"},
                                               {"conway'slife", "b3/s23"},
                                               {"highlife", "b36/s23"},
                                               {"seeds", "b2/s"},
                                               {"dayandnight", "b3678/s34678"},
                                               {"day&night", "b3678/s34678"},
                                               {"octagon", "b3/s23+b23/s14"}}};

constexpr std::array<Spelling, 6> unsupported_families{{
    {R"(r\d+,c\d+.*|\d+,\d+,\d+,\d+,\d+)", "a Larger than Life rule"},
    {R"([bs]?[-\dcekainyqjrtwz]*/[bs]?[-\dcekainyqjrtwz]*/[cg]?\d+[hv]?|g\d+/?b\d*/?s\d*)",
     "a Generations rule"},
    {R"([bs]?[-\domp]*/?[bs]?[-\domp]*h)", "a hexagonal rule"},
    {R"([bs]?\d*/?[bs]?\d*v)", "a von Neumann rule"},
    {R"(map.{20,}|[bs]?(\d-?[cekainyqjrtwz]*)*[/_]?[bs]?(\d-?[cekainyqjrtwz]*)*)", "a non-totalistic rule"},
    {R"(w\d+)", "a one-dimensional Wolfram rule"},
}};

[[noreturn]] void refuse_rule(std::string_view text, std::string_view why) {
  throw InputError(fmt::format("rule {} {}; use a Life-like rule such as B3/S23", in_quotes(text), why));
}

[[noreturn]] void refuse_by_family(std::string_view text, const std::string& spelling) {
  static const auto expressions = [] {
    std::vector<std::regex> compiled;
    compiled.reserve(unsupported_families.size());
    for (const auto& [pattern, family] : unsupported_families)
      compiled.emplace_back(pattern.begin(), pattern.end());
    return compiled;
  }();
  // Without other letters only a third part, as in 23/3/8, tells a family; the rest is a mistyped rule.
  const bool only_counts = spelling.find_first_not_of("0123456789bs/_") == std::string::npos;
  for (std::size_t at = 0; at < expressions.size(); ++at) {
    const std::string_view family = unsupported_families[at].second;
    if ((!only_counts || family == "a Generations rule") && std::regex_match(spelling, expressions[at])) {
      refuse_rule(text, fmt::format("is {}, which Petri does not run", family));
    }
  }
  refuse_rule(text, "is unknown (Petri does not run table rules)");
}

std::uint16_t count_bits(std::string_view text, const std::string& digits, int neighbours) {
  std::uint16_t bits = 0;
  for (const char digit : digits) {
    if (digit - '0' > neighbours) {
      refuse_rule(text, fmt::format("has {}, which is not a neighbour count (0 to {})", digit, neighbours));
    }
    bits |= 1 << (digit - '0');
  }
  return bits;
}

Counts parse_counts(std::string_view text, const std::string& spelling, int neighbours) {
  static const std::regex birth_first(R"(b(\d*)[/_]?s(\d*)|b(?=[\d/])(\d*)(?:/(\d*))?)");
  static const std::regex survival_first(R"(s(\d*)[/_]?b(\d*)|s?(\d*)/(\d*))");
  std::smatch match;
  const bool starts_with_birth = std::regex_match(spelling, match, birth_first);
  if (!starts_with_birth && !std::regex_match(spelling, match, survival_first)) {
    refuse_by_family(text, spelling);
  }
  const std::uint16_t left = count_bits(text, match.str(1) + match.str(3), neighbours);
  const std::uint16_t right = count_bits(text, match.str(2) + match.str(4), neighbours);
  const Counts counts = starts_with_birth ? Counts{left, right} : Counts{right, left};
  if (counts.birth & 1) refuse_rule(text, "is a B0 rule, which Petri does not run");
  return counts;
}

Colouring take_colouring(std::string& spelling) {
  for (const auto& [suffix, colouring] : {std::pair{std::string_view("majority"), Colouring::majority},
                                          {"immigration", Colouring::immigration}}) {
    if (!spelling.ends_with(suffix)) continue;
    spelling.resize(spelling.size() - suffix.size());
    if (spelling.empty()) spelling = "life";
    return colouring;
  }
  return Colouring::none;
}

std::string counts_text(Counts counts) {
  const auto digits = [](std::uint16_t bits) {
    std::string text;
    for (int count = 0; count <= 8; ++count) {
      if (bits >> count & 1) text += static_cast<char>('0' + count);
    }
    return text;
  };
  return fmt::format("B{}/S{}", digits(counts.birth), digits(counts.survival));
}

}  // namespace

Rule parse_rule(std::string_view text) {
  constexpr std::size_t longest_spelling = 200;
  std::string spelling = folded(text);
  if (spelling.empty()) refuse_rule(text, "is blank");
  if (spelling.size() > longest_spelling) refuse_rule(text, "is too long");

  Rule rule;
  rule.colouring = take_colouring(spelling);
  for (const auto& [name, meaning] : named_rules) {
    if (spelling == name) spelling = meaning;
  }
  // MAP rules are base 64, in which a plus sign is a digit.
  const std::size_t plus = spelling.starts_with("map") ? std::string::npos : spelling.find('+');
  rule.counts = parse_counts(text, spelling.substr(0, plus), 8);
  if (plus != std::string::npos) rule.squares = parse_counts(text, spelling.substr(plus + 1), 4);
  return rule;
}

std::string to_string(const Rule& rule) {
  if (rule == life_rule(Colouring::majority)) return "LifeMajority";
  if (rule == life_rule(Colouring::immigration)) return "Immigration";
  std::string text = counts_text(rule.counts);
  if (rule.squares) text += "+" + counts_text(*rule.squares);
  if (rule.two_colours()) text += rule.colouring == Colouring::majority ? "Majority" : "Immigration";
  return text;
}

}  // namespace petri
