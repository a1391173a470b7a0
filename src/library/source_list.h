#pragma once

#include <filesystem>
#include <vector>

namespace petri {

/// The list of files and folders that the user added; empty if there is no such list yet. Throws InputError
/// if it is damaged or of a later version.
std::vector<std::filesystem::path> read_sources(const std::filesystem::path& list);
void write_sources(const std::filesystem::path& list, const std::vector<std::filesystem::path>& sources);

}  // namespace petri
