#pragma once

// All of remote play's cryptography, which is libsodium's.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace petri::remote {

/// 256 random bits, in hexadecimal.
std::string random_token();
/// A BLAKE2b hash, in hexadecimal.
std::string digest_of(std::string_view text);

/// 125 random bits, as five groups of letters and digits that are hard to mistake.
std::string new_code();
/// Case, blanks and hyphens do not count. It is slow on purpose, in case someone chose a weak code.
std::string key_of(std::string_view code);

/// One connection's encryption. Each side sends its greeting, meets the other's, and can then lock and unlock
/// messages, which must arrive whole and in order.
class Cipher {
 public:
  static constexpr std::size_t greeting_size = 64;
  static constexpr std::size_t header_size = 24;
  static constexpr std::size_t overhead = 17;

  Cipher(std::string key, bool hosting);
  ~Cipher();

  const std::string& greeting() const { return greeting_; }
  /// Returns the header to send next, or nothing if the other side is not Petri.
  std::optional<std::string> meet(std::string_view other_greeting);
  void take_header(std::string_view header);

  std::string lock(std::string_view message);
  /// Nothing if it was forged, or locked with another code.
  std::optional<std::string> unlock(std::string_view locked);

 private:
  struct Streams;

  std::string key_;
  bool hosting_;
  std::string greeting_;
  std::string incoming_key_;
  std::unique_ptr<Streams> streams_;
};

}  // namespace petri::remote
