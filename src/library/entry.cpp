#include "library/entry.h"

#include <array>
#include <cctype>
#include <tuple>

#include "base/text.h"
#include "formats/lines.h"
#include "formats/pattern_file.h"
#include "life/rules/history_rule.h"
#include "life/rules/life_like.h"
#include "system/embedded.h"

namespace petri {
namespace {

constexpr std::string_view pattern_assets = "assets/patterns/";
constexpr std::string_view claim_prefix = "claim: ";
/// The categories that are most useful to a newcomer come first.
constexpr std::array<std::string_view, 6> category_order{"Spaceships",  "Methuselahs", "Guns",
                                                         "Oscillators", "Still lifes", "Puffers"};

/// "Still lifes" for assets/patterns/still-lifes/block.rle.
std::string category_of(std::string_view asset) {
  std::string name = std::filesystem::path(asset).parent_path().filename().string();
  std::ranges::replace(name, '-', ' ');
  name[0] = static_cast<char>(std::toupper(name[0]));
  return name;
}

LibraryEntry entry_of(const EmbeddedFile& file) {
  const Pattern pattern = read_pattern(file.bytes).pattern;
  LibraryEntry entry{std::string(file.name), pattern.description.name, category_of(file.name)};
  entry.built_in = ready_to_stamp(pattern, SIZE_MAX);

  // "Bill Gosper, 1970", or either half alone.
  const std::string_view author = pattern.description.author;
  const std::size_t last_word = author.rfind(' ') + 1;
  entry.year = parse_number<int>(author.substr(last_word)).value_or(0);
  entry.discoverer = entry.year == 0 ? author : without_trailing(author.substr(0, last_word), ", ");

  for (const std::string& comment : pattern.description.comments) {
    if (comment.starts_with(claim_prefix)) {
      entry.claim = parse_claim(comment.substr(claim_prefix.size()));
    } else {
      entry.note += entry.note.empty() ? comment : " " + comment;
    }
  }
  return entry;
}

}  // namespace

std::shared_ptr<const LibraryPattern> ready_to_stamp(const Pattern& pattern, std::size_t max_bytes) {
  auto ready = std::make_shared<LibraryPattern>();
  ready->cells = cells_of(pattern.content, Rect::everything(), max_bytes);
  ready->rule = pattern.universe.rule;
  ready->generation = pattern.generation;
  ready->description = pattern.description;
  ready->bounds = ready->cells.bounds();
  ready->cost = ready->cells.population();
  return ready;
}

bool LibraryEntry::made_for(const Rule& rule) const {
  return built_in && (built_in->rule == rule || built_in->rule == base_rule(rule));
}

bool LibraryEntry::suits(const Rule& rule) const {
  if (!built_in || made_for(rule)) return true;
  return built_in->rule.as<LifeLike>() && built_in->rule.octagonal() == rule.octagonal();
}

std::vector<LibraryEntry> built_in_patterns() {
  std::vector<LibraryEntry> entries;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.name.starts_with(pattern_assets)) entries.push_back(entry_of(file));
  }
  std::ranges::sort(entries, {}, [](const LibraryEntry& entry) {
    const bool timed =
        entry.claim && (entry.claim->kind == Claim::Kind::gun || entry.claim->kind == Claim::Kind::reflects ||
                        entry.claim->kind == Claim::Kind::conduit);
    return std::tuple(std::ranges::find(category_order, entry.category), entry.category,
                      timed ? entry.claim->generations : 0, entry.built_in->cost, entry.name);
  });
  return entries;
}

}  // namespace petri
