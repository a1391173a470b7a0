#include "search/search_file.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "formats/pattern_file.h"
#include "formats/rule_folders.h"
#include "system/files.h"
#include "system/stored_values.h"

namespace petri {
namespace {

using nlohmann::json;

constexpr std::string_view search_format = "petri-search";
constexpr int search_version = 1;
constexpr std::size_t largest_search_file = std::size_t{1} << 30;

json stored(const Fate& fate) {
  return {{"kind", to_string(fate.kind)},
          {"generation", fate.generation},
          {"period", fate.period},
          {"displacement", {fate.displacement.x, fate.displacement.y}},
          {"population", static_cast<std::uint64_t>(fate.population)}};
}

std::uint64_t count_in(const json& number) {
  return number_stored_as<std::uint64_t>(number);
}

std::vector<std::uint64_t> counts_in(const json& numbers) {
  std::vector<std::uint64_t> counts;
  std::ranges::transform(numbers, std::back_inserter(counts), count_in);
  return counts;
}

Fate fate_in(const json& fate) {
  for (auto kind = FateKind::dies; kind <= FateKind::grows;
       kind = static_cast<FateKind>(static_cast<int>(kind) + 1)) {
    if (fate.at("kind").get<std::string>() != to_string(kind)) continue;
    const json& shift = fate.at("displacement");
    const Fate read{
        kind,
        count_in(fate.at("generation")),
        count_in(fate.at("period")),
        {number_stored_as<std::int32_t>(shift.at(0)), number_stored_as<std::int32_t>(shift.at(1))},
        count_in(fate.at("population"))};
    if ((read.period == 0) == (kind == FateKind::dies)) return read;
  }
  throw InputError("it is damaged");
}

SavedSearch search_in(const json& file) {
  if (!file.contains("format") || file["format"] != std::string(search_format))
    throw InputError("it is not the result file of a search");
  if (file.at("version") != search_version) throw InputError("it is from a later version of Petri");
  SavedSearch saved;
  auto& [plan, result] = saved;
  plan.rule = parse_rule(file.at("rule").get<std::string>(), find_rule);
  plan.most = count_in(file.at("gens"));
  if (file.contains("root")) {
    plan.root = text_stored_as(file["root"]);
    plan.symmetry = file.at("symmetry");
  } else {
    plan.soup = {parse_size(file.at("soup").get<std::string>()), file.at("density"),
                 count_in(file.at("seed"))};
    plan.symmetric = file.at("symmetric");
  }
  result.soups = count_in(file.at("soups"));
  result.exploded_in_trial = count_in(file.at("exploded_in_trial"));
  result.unsettled = counts_in(file.at("unsettled"));
  for (const json& each : file.at("methuselahs"))
    result.add_methuselah({count_in(each.at("soup")), fate_in(each.at("fate"))});
  for (const json& each : file.at("objects")) {
    const ReadOptions limit{.max_bytes = 64 << 20};
    const Content content = read_pattern(each.at("rle").get<std::string>(), limit).pattern.content;
    const Object object{each.at("apgcode"), cells_of(content, Rect::everything(), limit.max_bytes).points(),
                        fate_in(each.at("fate"))};
    if (object.cells.empty()) throw InputError("it is damaged");
    result.finds[object.apgcode] = {object, count_in(each.at("count")), counts_in(each.at("samples"))};
  }
  return saved;
}

}  // namespace

std::string search_text(const SearchPlan& plan, const SearchResult& result) {
  json file{{"format", search_format},       {"version", search_version},
            {"rule", to_string(plan.rule)},  {"gens", plan.most},
            {"soups", result.soups},         {"exploded_in_trial", result.exploded_in_trial},
            {"unsettled", result.unsettled}, {"methuselahs", json::array()},
            {"objects", json::array()}};
  if (plan.root) {
    file.update({{"root", stored_text(*plan.root)}, {"symmetry", plan.symmetry}});
  } else {
    file.update({{"soup", fmt::format("{}x{}", plan.soup.area.width, plan.soup.area.height)},
                 {"density", plan.soup.density},
                 {"seed", plan.soup.seed},
                 {"symmetric", plan.symmetric}});
  }
  for (const auto& [soup, fate] : result.methuselahs)
    file["methuselahs"].push_back({{"soup", soup}, {"fate", stored(fate)}});
  for (const SearchResult::Find* find : result.commonest_first()) {
    file["objects"].push_back({{"apgcode", find->object.apgcode},
                               {"count", find->count},
                               {"samples", find->samples},
                               {"fate", stored(find->object.fate)},
                               {"rle", to_rle({{plan.rule}, 0, to_cells(find->object.cells)})}});
  }
  return file.dump() + "\n";
}

SavedSearch parse_search(std::string_view text) {
  try {
    return search_in(json::parse(text));
  } catch (const json::exception&) {
    throw InputError("it is damaged, or is not the result file of a search");
  }
}

void write_search(const std::filesystem::path& path, const SearchPlan& plan, const SearchResult& result) {
  write_file(path, search_text(plan, result));
}

SavedSearch read_search(const std::filesystem::path& path) {
  const std::string text = read_file(path, largest_search_file);
  try {
    return parse_search(text);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("cannot resume from {:?}: {}; name another file", path.string(), error.what()));
  }
}

}  // namespace petri
