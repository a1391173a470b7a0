// Where .rule files are looked for.
#pragma once

#include <filesystem>
#include <future>

#include "life/rule.h"

namespace petri {

/// Makes find_rule look there first. Throws InputError if it is no folder. Call it before other threads
/// start.
void add_rule_folder(const std::filesystem::path& folder);

/// A RuleFinder. It tries the added folders, the user's, Petri's own tables, and those of an installed Golly.
std::optional<Rule> find_rule(std::string_view name);

/// find_rule for a form that reads its text in every frame: it remembers its last answer. It knows `open`,
/// whose file may have come with a pattern, without looking.
class CachedRuleFinder {
 public:
  explicit CachedRuleFinder(const Rule& open = {}) : open_(open) {}
  std::optional<Rule> operator()(std::string_view name);

 private:
  Rule open_;
  std::string name_;
  std::shared_future<std::optional<Rule>> answer_;  // Or the error.
};

/// Like find_rule, for one folder. The file's name may be in any letter case.
std::optional<Rule> find_rule_in(const std::filesystem::path& folder, std::string_view name,
                                 bool travels = true);

/// Reads a .rule file for a RuleFinder: an error names `place`, and continues "rule X".
Rule read_found_rule(std::string_view place, std::string_view text, std::string_view name,
                     bool travels = true);

/// Whether the text could name a .rule file.
bool is_rule_file_name(std::string_view name);

}  // namespace petri
