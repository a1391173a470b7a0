// What a player's side reads: invitations, and the messages that come through a relay.

#include <sodium.h>

#include <sstream>

#include "fuzz/checks.h"
#include "game/match/match_support.h"
#include "game/remote/relay_talk.h"
#include "game/remote/secrets.h"
#include "serve/relay.h"
#include "support/shell.h"

/// Replaces libsodium's password hash, which is slow on purpose and would take nearly all of the fuzzer's
/// time.
extern "C" int crypto_pwhash(unsigned char* key, unsigned long long key_size, const char* password,
                             unsigned long long password_size, const unsigned char* /*salt*/,
                             unsigned long long /*passes*/, std::size_t /*memory*/, int /*algorithm*/) {
  return crypto_generichash(key, key_size, reinterpret_cast<const unsigned char*>(password), password_size,
                            nullptr, 0);
}

namespace petri {
namespace {

using remote::Exchange;

/// The address as a host would write it in an invitation.
std::string tidied(const remote::Route& route) {
  return route.by_relay() ? to_string(parse_site_url(route.address))
                          : to_string(parse_address(route.address));
}

/// A host and a guest who talk through a relay.
class RelayedMatch {
 public:
  static constexpr int host = 0;
  static constexpr int guest = 1;

  RelayedMatch() {
    for (const int side : {host, guest}) restart(side);
  }

  void restart(int side) {
    const MatchSetup setup{test::small_match(), {{{"Ada"}, {"Bo", "remote"}}}};
    exchanges_[side] = side == host ? Exchange::host(folder_ / "host", route_, setup)
                                    : Exchange::guest(folder_ / "guest", route_, "human");
    talks_[side].emplace(exchanges_[side]);
  }

  std::string speak(int side) {
    std::string message = talks_[side]->speak();
    require(message.size() <= serve::Relay::longest_message);
    return message;
  }
  bool hear(int side, const std::string& message) { return talks_[side]->hear(message); }

  /// The text as the other player would encrypt it for `side`.
  std::string encrypted_for(int side, const std::string& text) const {
    const char* const purpose = side == host ? "relay 1 guest" : "relay 1 host";
    return remote::encrypted(text, remote::derived_key(remote::key_of(route_.code), purpose));
  }

  /// Seals that side's first move, if the side knows the match by now.
  void play(int side) {
    std::optional<Record> record = exchanges_[side]->record();
    if (!record) return;
    record->rounds[0].moves[side] = move_of(side);
    exchanges_[side]->follow(*record, {});
  }

  /// Over a relay that works again, both moves must arrive unchanged, whatever came before.
  void finish_round() {
    constexpr int enough_messages = 8;
    for (int count = 0; count < 2 * enough_messages; ++count) {
      const int side = count % 2;
      play(side);
      hear(1 - side, speak(side));
    }
    for (const int side : {host, guest})
      require(!exchanges_[side]->forfeit() && exchanges_[side]->move(1) == move_of(1 - side));
  }

 private:
  /// The host's move takes two messages.
  static Move move_of(int side) { return side == host ? Move(600, {-13, 5}) : Move{{7, 7}}; }

  test::ScratchFolder folder_;
  remote::Route route_{"https://petri.example/", "fuzz"};
  std::array<std::shared_ptr<Exchange>, 2> exchanges_;
  std::array<std::optional<remote::RelayTalk>, 2> talks_;
};

/// The relay has no key. Each step is three letters: what happens, to which side, and an argument.
void check_faulty_relay(std::string_view script) try {
  constexpr std::size_t most_steps = 40;
  RelayedMatch match;
  std::vector<std::string> spoken{match.speak(RelayedMatch::host)};
  for (script = script.substr(0, 3 * most_steps); script.size() >= 3; script.remove_prefix(3)) {
    const int side = script[1] & 1;
    const auto argument = static_cast<unsigned char>(script[2]);
    std::string earlier = spoken[spoken.size() - 1 - argument % spoken.size()];
    switch (script[0]) {
      case 's':
        spoken.push_back(match.speak(side));
        break;
      case 'h':
        match.hear(side, earlier);
        break;
      case 'p':
        match.play(side);
        break;
      case 'r':
        match.restart(side);
        break;
      case 'x':
        earlier[earlier.size() * argument / 256] ^= 1;
        require(!match.hear(side, earlier));
        break;
      default:
        require(!match.hear(side, earlier.substr(0, earlier.size() * argument / 256)));
    }
  }
  match.finish_round();
} catch (const InputError&) {
  std::abort();
}

/// The other player has the key, and may say anything. A form feed ends each message.
void check_faulty_player(int side, const std::string& script) {
  RelayedMatch match;
  std::istringstream messages(script);
  for (std::string message; std::getline(messages, message, '\f');) {
    require(!match.hear(side, message));
    require(!match.hear(side, match.encrypted_for(1 - side, message)));
    match.hear(side, match.encrypted_for(side, message));
    match.play(side);
    match.speak(side);
  }
}

}  // namespace

/// The text is an invitation, or else a relay's URL or a host's address by itself.
void check_invitation(const std::string& text) {
  const remote::Route route{tidied(remote::route_in(text).value_or(remote::Route{text})), "ab-12"};
  try {
    require(tidied(route) == route.address);
    const remote::Route read = remote::route_in(remote::invitation_of(route)).value();
    require(read.address == route.address && read.code == route.code);
  } catch (const InputError&) {
    std::abort();
  }
  // A site's URL goes into HTML and into a request's headers as it is.
  if (route.by_relay()) require(route.address.find_first_of("\"'<>& \r\n") == std::string::npos);
}

void check_relay_talk(const std::string& script) {
  if (script.starts_with('H')) return check_faulty_player(RelayedMatch::host, script.substr(1));
  if (script.starts_with('G')) return check_faulty_player(RelayedMatch::guest, script.substr(1));
  check_faulty_relay(script);
}

}  // namespace petri
