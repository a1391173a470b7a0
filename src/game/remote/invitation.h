#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/site_url.h"

namespace petri::remote {

/// How the other side is reached. A match by file has neither an address nor a code.
struct Route {
  std::string address;  // The host's ADDRESS:PORT, or the URL of a relay.
  std::string code;

  bool by_relay() const { return address.find("://") != std::string::npos; }
};

/// What the host sends to the guest: a link to the relay's site, or "ADDRESS:PORT CODE". A link has the code
/// in its fragment, which a browser never sends to the site.
std::string invitation_of(const Route& route);
/// Reads an invitation, also within the `petri join` line that a host prints.
std::optional<Route> route_in(const std::string& invitation);
/// A sentence for the host if a link to this relay would not open on a friend's phone.
std::optional<std::string> warning_about(const SiteUrl& relay);

/// Both sides of a match can work out the code of its rematch. The keys of the two matches are unrelated, so
/// no message of one is heard in the other.
std::string rematch_code(const std::string& code);
bool is_rematch_code(const std::string& code);

}  // namespace petri::remote
