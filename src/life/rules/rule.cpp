#include "life/rules/rule.h"

#include <fmt/format.h>

#include <regex>

#include "base/advice.h"
#include "base/text.h"
#include "life/rules/generations.h"
#include "life/rules/history_rule.h"
#include "life/rules/larger_than_life.h"
#include "life/rules/life_like.h"
#include "life/rules/map_rule.h"
#include "life/rules/rule_names.h"
#include "life/rules/table_rule.h"

namespace petri {
namespace {

template <class Family>
std::optional<Rule> parse_as(std::string_view text) {
  return Family::parse(text);
}

constexpr std::array families{
    parse_as<LifeLike>,    parse_as<MapRule>,        parse_as<Generations>,
    parse_as<HistoryRule>, parse_as<LargerThanLife>, parse_as<TableRule>,
};

/// How to recognise the families that Petri does not run.
constexpr std::array<std::pair<const char*, const char*>, 11> missing_families{{
    {R"(.+\|.+)", "an alternating rule"},
    {R"((?=.*\d)[bscg\dxyz/]*l[evio]?)", "a triangular rule"},
    {R"((?=.*\d)[bscg\d/]*ht)", "a hexagonal tripod rule"},
    {R"(m(s,d)?\d+([,;]\d+){15}.*)", "a Margolus rule"},
    {R"(2pca4,.*)", "a partitioned (PCA) rule"},
    {R"(nw-?\d+,nn.*)", "a weighted Life rule in MCell's notation"},
    {R"(r\d+/t\d+/c\d+.*)", "a cyclic rule"},
    {R"(3d[\d,.]*/.*)", "a three-dimensional rule"},
    {R"(b\d*/?s\d*/?f\d*/?k\d*/?l\d*)", "a BSFKL rule"},
    {R"(b\d.*s.*/d\d*)", "a deficient rule"},
    {R"(.*[\d/].*investigator|stateinvestigator)", "an Investigator rule"},
}};

/// How to recognise other spellings that Petri does not read, and what to say of them.
constexpr std::array<std::pair<const char*, const char*>, 5> near_misses{{
    {R"([bs]?[-\domp]*/?[bs]?[-\domp]*(/[cg]?\d+)?h)",
     "is a non-totalistic hexagonal rule; write it as a MAP rule"},
    {R"((g\d+)?r\d+b[\da-f]*s[\da-f]*z?)", "is an HROT rule in hexadecimal; write it like R2,C2,S6-9,B7-8"},
    {R"(map.{20,})", "needs 86, 22 or 6 base64 digits after MAP"},
    {R"(.*[/,].*(majority|immigration|history|super))",
     "has a suffix that only two-state rules of range 1 take"},
    {R"(.*[/,].*|[\dbs_]*)", "is unknown; use a rule such as B3/S23 or 345/2/4"},
}};

Rule parse_spelling(const std::string& spelling, const RuleFinder& find) {
  constexpr std::size_t longest_spelling = 2000;
  if (spelling.empty()) throw InputError("is blank; use a rule such as B3/S23");
  if (spelling.size() > longest_spelling) throw InputError("is too long");
  const auto from_file = [&] { return find ? find(spelling) : std::nullopt; };
  if (const std::optional<Rule> rule = yields_to_rule_file(spelling) ? from_file() : std::nullopt)
    return *rule;
  const std::string unnamed = expand_rule_name(spelling);
  for (const auto parse : families) {
    if (const std::optional<Rule> rule = parse(unnamed)) return *rule;
  }
  if (const std::optional<Rule> rule = from_file()) return *rule;
  const auto looks_like = [&](const char* expression) {
    return std::regex_match(unnamed, std::regex(expression, std::regex::icase));
  };
  for (const auto& [expression, family] : missing_families) {
    if (looks_like(expression)) throw InputError(fmt::format("is {}, which Petri does not run", family));
  }
  for (const auto& [expression, why] : near_misses) {
    if (looks_like(expression)) throw InputError(why);
  }
  throw InputError(fmt::format(
      "is unknown; if it has a .rule file, {}",
      advice("put that beside the pattern or name its folder with --rules", "open that file first")));
}

}  // namespace

Rule::Rule() {
  static const Rule life = LifeLike{};
  definition_ = life.definition_;
}

Circuit Rule::circuit(GateSize size) const {
  const Circuit own = definition_->circuit(size);
  return size == GateSize::two_inputs ? own : with_three_input_gates(own);
}

Rule parse_rule(std::string_view text, const RuleFinder& find) {
  std::string spelling(text);
  std::erase_if(spelling, [](unsigned char letter) { return std::isspace(letter); });
  try {
    return parse_spelling(spelling, find);
  } catch (const InputError& error) {
    throw InputError(fmt::format("rule {} {}", in_quotes(text), error.what()));
  }
}

}  // namespace petri
