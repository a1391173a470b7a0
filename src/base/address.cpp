#include "base/address.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/text.h"

namespace petri {
namespace {

/// A machine's name may be in any alphabet, and an IPv6 address may end in an interface, as in fe80::1%eth0.
bool belongs_in_host(unsigned char letter) {
  return letter >= 0x80 || std::isalnum(letter) != 0 ||
         std::string_view(".-_:%").find(static_cast<char>(letter)) != std::string_view::npos;
}

}  // namespace

Address parse_address(std::string_view typed) {
  const std::string address = folded(typed);
  const std::size_t colon = address.rfind(':');
  const bool bracketed = address.starts_with('[');
  const bool has_host =
      colon != std::string::npos && (bracketed ? colon > 2 && address[colon - 1] == ']' : colon > 0);
  const auto port = has_host ? parse_number<std::uint16_t>(address.substr(colon + 1)) : std::nullopt;
  const std::string host = bracketed ? address.substr(1, colon - 2) : address.substr(0, colon);
  if (!port || !std::ranges::all_of(host, belongs_in_host)) {
    throw InputError(
        fmt::format("{} is not an address; write ADDRESS:PORT, such as 192.168.1.5:7357", in_quotes(typed)));
  }
  return {host, *port};
}

std::string to_string(const Address& address) {
  const bool has_colons = address.host.find(':') != std::string::npos;
  return has_colons ? fmt::format("[{}]:{}", address.host, address.port)
                    : fmt::format("{}:{}", address.host, address.port);
}

}  // namespace petri
