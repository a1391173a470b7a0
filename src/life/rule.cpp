#include "life/rule.h"

#include <fmt/format.h>

#include <optional>
#include <regex>

#include "life/error.h"
#include "life/generations.h"
#include "life/life_like.h"
#include "life/text.h"

namespace petri {
namespace {

template <class Family>
std::optional<Rule> parse_as(std::string_view text) {
  return Family::parse(text);
}

constexpr std::array families{
    parse_as<LifeLike>,
    parse_as<Generations>,
};

/// How to recognise the families that Petri does not run, so that a refusal can name them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> unsupported_families{{
    {R"(r\d+,c\d+.*|\d+,\d+,\d+,\d+,\d+)", "a Larger than Life rule"},
    {R"([bs]?[-\domp]*/?[bs]?[-\domp]*(/[cg]?\d+)?h)", "a hexagonal rule"},
    {R"([bs]?\d*/?[bs]?\d*(/[cg]?\d+)?v)", "a von Neumann rule"},
    {R"(map.{20,}|[bs]?(\d-?[cekainyqjrtwz]*)*[/_]?[bs]?(\d-?[cekainyqjrtwz]*)*(/[cg]?\d+)?)",
     "a non-totalistic rule"},
    {R"(w\d+)", "a one-dimensional Wolfram rule"},
}};

}  // namespace

Rule::Rule() {
  static const Rule life = LifeLike{};
  definition_ = life.definition_;
}

Circuit Rule::circuit(GateSize size) const {
  const Circuit own = definition_->circuit(size);
  return size == GateSize::three_inputs ? with_three_input_gates(own) : own;
}

void refuse_rule(std::string_view text, std::string_view why) {
  throw InputError(fmt::format("rule {} {}; use a rule such as B3/S23 or 345/2/4", in_quotes(text), why));
}

Rule parse_rule(std::string_view text) {
  constexpr std::size_t longest_spelling = 200;
  const std::string spelling = folded(text);
  if (spelling.empty()) refuse_rule(text, "is blank");
  if (spelling.size() > longest_spelling) refuse_rule(text, "is too long");
  for (const auto parse : families) {
    if (const std::optional<Rule> rule = parse(text)) return *rule;
  }
  // With no other letters than these it is a mistyped rule, and not one of another family.
  const bool mistyped = spelling.find_first_not_of("0123456789bs/_") == std::string::npos;
  for (const auto& [expression, family] : unsupported_families) {
    if (!mistyped && std::regex_match(spelling, std::regex(expression.begin(), expression.end()))) {
      refuse_rule(text, fmt::format("is {}, which Petri does not run", family));
    }
  }
  refuse_rule(text, "is unknown (Petri does not run table rules)");
}

}  // namespace petri
