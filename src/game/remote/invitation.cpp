#include "game/remote/invitation.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "base/text.h"

namespace petri::remote {
namespace {

constexpr std::string_view code_marker = "#join=";
constexpr const char* rematch_suffix = "-rematch";

}  // namespace

std::string invitation_of(const Route& route) {
  if (!route.by_relay()) return fmt::format("{} {}", route.address, route.code);
  if (!std::ranges::all_of(route.code,
                           [](unsigned char each) { return std::isalnum(each) != 0 || each == '-'; }))
    throw InputError("a code in a link may have only letters, digits and hyphens");
  return fmt::format("{}{}{}", route.address, code_marker, route.code);
}

std::optional<Route> route_in(const std::string& invitation) {
  Route route;
  std::istringstream words(invitation);
  for (std::string word; words >> word;) {
    if (const std::size_t marker = word.find(code_marker); marker != std::string::npos) {
      // A link may come in brackets or quotes, or at the end of a sentence.
      const std::string code = word.substr(marker + code_marker.size());
      const std::size_t start = std::min(word.find_first_not_of("<([\"'"), marker);
      route = {word.substr(start, marker - start), code.substr(0, code.find_first_of(">)]\"'.,;!?&"))};
      return route.by_relay() && !route.code.empty() ? std::optional(route) : std::nullopt;
    }
    if (!route.address.empty() && word != "--code") route.code += word;
    if (route.address.empty() && word.find(':') < word.size() - 1) route.address = word;
  }
  return route.code.empty() ? std::nullopt : std::optional(route);
}

std::optional<std::string> warning_about(const SiteUrl& relay) {
  const std::string host = folded(relay.address.host);
  if (host == "localhost" || host == "::1" || host == "0.0.0.0" || host.starts_with("127.")) {
    return "This link opens only on this computer. For a phone or a friend elsewhere, use a relay that they "
           "can reach, with an https URL.";
  }
  if (relay.secure) return std::nullopt;
  return "A browser runs Petri only from an https URL, so your friend must paste this link into the desktop "
         "program.";
}

std::string rematch_code(const std::string& code) {
  return code + rematch_suffix;
}

bool is_rematch_code(const std::string& code) {
  return code.ends_with(rematch_suffix);
}

}  // namespace petri::remote
