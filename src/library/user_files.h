#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "library/entry.h"

namespace petri {

/// The category of the patterns saved from a selection, and that of the files added one by one. Each
/// added folder is a category under its own name.
inline constexpr std::string_view saved_category = "Saved";
inline constexpr std::string_view added_files_category = "My files";

struct Listing {
  std::vector<LibraryEntry> entries;
  std::vector<std::string> notices;
};

/// Entries for the saved patterns and the sources, from file names alone.
Listing list_user_files(const std::filesystem::path& saved, const std::vector<std::filesystem::path>& sources,
                        const std::stop_token& stop);

}  // namespace petri
