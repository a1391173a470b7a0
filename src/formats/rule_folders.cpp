#include "formats/rule_folders.h"

#include <fmt/format.h>

#include "formats/rule_file.h"
#include "life/text.h"
#include "system/embedded.h"
#include "system/files.h"
#include "system/machine.h"

namespace petri {
namespace {

std::vector<std::filesystem::path>& added_rule_folders() {
  static std::vector<std::filesystem::path> folders;
  return folders;
}

}  // namespace

void add_rule_folder(const std::filesystem::path& folder) {
  if (std::error_code unreadable; !std::filesystem::is_directory(folder, unreadable))
    throw InputError(fmt::format("{:?} is not a folder", folder.string()));
  added_rule_folders().push_back(folder);
}

bool is_rule_file_name(std::string_view name) {
  return name.size() <= 250 && name.find_first_of("/\\,") == std::string::npos;
}

Rule read_found_rule(std::string_view place, std::string_view text, std::string_view name, bool travels) {
  try {
    return read_rule_file(text, name, travels);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot be read from {}: {}", place, error.what()));
  }
}

std::optional<Rule> find_rule_in(const std::filesystem::path& folder, std::string_view name, bool travels) {
  if (!is_rule_file_name(name)) return std::nullopt;
  const std::string wanted = fmt::format("{}.rule", name);
  std::filesystem::path file = folder / wanted;
  std::error_code unreadable;
  if (!std::filesystem::exists(file, unreadable)) {
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
      if (folded(entry.path().filename().string()) == folded(wanted)) file = entry;
    }
  }
  if (!std::filesystem::is_regular_file(file, unreadable)) return std::nullopt;
  std::string text;
  try {
    text = read_file(file, largest_rule_file);
  } catch (const InputError& error) {
    throw InputError(fmt::format("has a .rule file, but Petri {}", error.what()));
  }
  return read_found_rule(fmt::format("{:?}", file.string()), text, name, travels);
}

std::optional<Rule> find_rule(std::string_view name) {
  std::vector<std::filesystem::path> folders = added_rule_folders();
  folders.push_back(user_folder(UserFolder::data) / "rules");
  for (const std::filesystem::path& folder : folders) {
    if (const auto rule = find_rule_in(folder, name)) return rule;
  }
  for (const auto& [path, text] : embedded_files()) {
    if (folded(path) == folded(fmt::format("assets/rules/{}.rule", name)))
      return read_rule_file(text, name, false);
  }
  if (const auto rule = find_rule_in(golly_user_folder() / "Rules", name)) return rule;
  return find_rule_in(golly_folder() / "Rules", name, false);
}

std::optional<Rule> CachedRuleFinder::operator()(std::string_view name) {
  if (name == to_string(open_)) return open_;
  if (std::exchange(name_, name) != name) answer_ = std::async(std::launch::deferred, find_rule, name_);
  return answer_.get();
}

}  // namespace petri
