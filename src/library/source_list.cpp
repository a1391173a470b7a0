#include "library/source_list.h"

#include <nlohmann/json.hpp>

#include "life/error.h"
#include "system/files.h"
#include "system/stored_values.h"

namespace petri {
namespace {

namespace fs = std::filesystem;

constexpr int sources_version = 1;
constexpr std::size_t largest_source_list = std::size_t{16} << 20;

}  // namespace

std::vector<fs::path> read_sources(const fs::path& list) {
  std::error_code error;
  if (!fs::exists(list, error)) return {};
  try {
    const auto json = nlohmann::json::parse(read_file(list, largest_source_list));
    if (json.at("version") != sources_version) throw InputError("it is from a later version of Petri");
    if (!json.at("sources").is_array()) throw InputError("it is damaged");
    std::vector<fs::path> sources;
    for (const auto& source : json["sources"]) {
      if (const auto path = path_named(text_stored_as(source))) sources.push_back(*path);
    }
    return sources;
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is damaged");
  }
}

void write_sources(const fs::path& list, const std::vector<fs::path>& sources) {
  nlohmann::json json{{"version", sources_version}, {"sources", nlohmann::json::array()}};
  for (const fs::path& source : sources) json["sources"].push_back(stored_text(source.string()));
  write_user_file(list, json.dump(2) + "\n");
}

}  // namespace petri
