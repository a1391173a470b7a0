#include "serve/site.h"

#include <algorithm>
#include <array>

#include "system/files.h"

namespace petri::serve {
namespace {

const char* content_type_of(const std::filesystem::path& path) {
  constexpr std::array<std::pair<std::string_view, const char*>, 9> types{
      {{".html", "text/html; charset=utf-8"},
       {".js", "text/javascript"},
       {".css", "text/css"},
       {".wasm", "application/wasm"},
       {".json", "application/json"},
       {".webmanifest", "application/manifest+json"},
       {".svg", "image/svg+xml"},
       {".png", "image/png"},
       {".txt", "text/plain; charset=utf-8"}}};
  for (const auto& [extension, type] : types) {
    if (path.extension() == extension) return type;
  }
  return "application/octet-stream";
}

/// Follows links, so that none leads out of the folder.
bool is_public_file(const std::filesystem::path& folder, const std::filesystem::path& path) {
  std::error_code missing;
  const std::filesystem::path within = std::filesystem::relative(path, folder, missing);
  return !within.empty() && std::filesystem::is_regular_file(path, missing) &&
         std::ranges::none_of(within, [](const auto& part) { return part.string().starts_with('.'); });
}

}  // namespace

std::optional<SiteFile> find_in_site(const std::filesystem::path& folder, std::string_view url_path,
                                     bool accepts_gzip) {
  // On Windows a backslash or a colon could name another machine or drive. A zero byte would cut the name
  // short, so that the file would be sent with another file's type or encoding.
  constexpr std::string_view forbidden("\\:\0", 3);
  if (!url_path.starts_with('/') || url_path.find_first_of(forbidden) != std::string_view::npos)
    return std::nullopt;
  const std::optional<std::filesystem::path> name =
      path_named("." + std::string(url_path) + (url_path.ends_with('/') ? "index.html" : ""));
  if (!name || !is_public_file(folder, folder / *name)) return std::nullopt;
  const std::filesystem::path plain = folder / *name;
  const std::filesystem::path gzipped = std::filesystem::path(plain) += ".gz";
  const bool sends_gzip = accepts_gzip && is_public_file(folder, gzipped);
  return SiteFile{sends_gzip ? gzipped : plain, content_type_of(plain), sends_gzip};
}

}  // namespace petri::serve
