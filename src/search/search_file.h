#pragma once

// The result file of a search. docs/search.md has the format.

#include <filesystem>

#include "search/search_plan.h"
#include "search/search_result.h"

namespace petri {

struct SavedSearch {
  SearchPlan plan;
  SearchResult result;
};

/// The file's text, and the way back, which throws InputError with the cause.
std::string search_text(const SearchPlan& plan, const SearchResult& result);
SavedSearch parse_search(std::string_view text);

/// Throws MachineError.
void write_search(const std::filesystem::path& path, const SearchPlan& plan, const SearchResult& result);
/// Throws InputError, which names the file.
SavedSearch read_search(const std::filesystem::path& path);

}  // namespace petri
