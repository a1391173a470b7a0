#include "remote/secrets.h"

#include <fmt/ranges.h>
#include <sodium.h>

#include "life/error.h"
#include "life/text.h"

namespace petri::remote {
namespace {

constexpr std::string_view protocol_name = "petri-remote 1\n";
constexpr std::size_t key_size = crypto_secretstream_xchacha20poly1305_KEYBYTES;
static_assert(Cipher::header_size == crypto_secretstream_xchacha20poly1305_HEADERBYTES);
static_assert(Cipher::overhead == crypto_secretstream_xchacha20poly1305_ABYTES);

const unsigned char* bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

unsigned char* room_in(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

/// A string of that size, for libsodium to fill.
std::string blank(std::size_t size) {
  if (sodium_init() < 0) throw MachineError("the system has no source of random numbers");
  return std::string(size, '\0');
}

std::string random_bytes(std::size_t size) {
  std::string text = blank(size);
  randombytes_buf(text.data(), size);
  return text;
}

std::string hashed(std::string_view text, std::string_view key = {}) {
  std::string hash = blank(key_size);
  crypto_generichash(room_in(hash), hash.size(), bytes(text), text.size(), bytes(key), key.size());
  return hash;
}

std::string in_hex(std::string_view text) {
  return fmt::format("{:02x}", fmt::join(bytes(text), bytes(text) + text.size(), ""));
}

}  // namespace

std::string random_token() {
  return in_hex(random_bytes(key_size));
}

std::string digest_of(std::string_view text) {
  return in_hex(hashed(text));
}

std::string new_code() {
  constexpr std::string_view symbols = "0123456789abcdefghjkmnpqrstvwxyz";
  std::string code;
  for (const unsigned char byte : random_bytes(25)) {
    if (code.size() % 6 == 5) code += '-';
    code += symbols[byte % symbols.size()];
  }
  return code;
}

std::string key_of(std::string_view code) {
  std::string plain = folded(code);
  std::erase(plain, '-');
  if (plain.empty()) throw InputError("the invitation code is blank");
  std::string key = blank(key_size);
  if (crypto_pwhash(room_in(key), key.size(), plain.data(), plain.size(), bytes(hashed(protocol_name)), 2,
                    64 << 20, crypto_pwhash_ALG_ARGON2ID13) != 0)
    throw MachineError("there is too little memory to make the key; close other programs");
  return key;
}

struct Cipher::Streams {
  crypto_secretstream_xchacha20poly1305_state outgoing;
  crypto_secretstream_xchacha20poly1305_state incoming;
};

Cipher::Cipher(std::string key, bool hosting)
    : key_(std::move(key)),
      hosting_(hosting),
      greeting_(std::string(protocol_name) + random_bytes(greeting_size - protocol_name.size())),
      streams_(std::make_unique<Streams>()) {}

Cipher::~Cipher() = default;

/// Both greetings and the direction go into each key, so that nothing recorded can be played back.
std::optional<std::string> Cipher::meet(std::string_view other_greeting) {
  if (!other_greeting.starts_with(protocol_name)) return std::nullopt;
  const auto key_from = [&](bool host) {
    return hashed(fmt::format("{}{}{}", host, hosting_ ? greeting_ : other_greeting,
                              hosting_ ? other_greeting : greeting_),
                  key_);
  };
  incoming_key_ = key_from(!hosting_);
  std::string header = blank(header_size);
  crypto_secretstream_xchacha20poly1305_init_push(&streams_->outgoing, room_in(header),
                                                  bytes(key_from(hosting_)));
  return header;
}

void Cipher::take_header(std::string_view header) {
  crypto_secretstream_xchacha20poly1305_init_pull(&streams_->incoming, bytes(header), bytes(incoming_key_));
}

std::string Cipher::lock(std::string_view message) {
  std::string locked = blank(message.size() + overhead);
  crypto_secretstream_xchacha20poly1305_push(&streams_->outgoing, room_in(locked), nullptr, bytes(message),
                                             message.size(), nullptr, 0, 0);
  return locked;
}

std::optional<std::string> Cipher::unlock(std::string_view locked) {
  if (locked.size() < overhead) return std::nullopt;
  std::string message = blank(locked.size() - overhead);
  const int failed = crypto_secretstream_xchacha20poly1305_pull(
      &streams_->incoming, room_in(message), nullptr, nullptr, bytes(locked), locked.size(), nullptr, 0);
  return failed != 0 ? std::nullopt : std::optional(std::move(message));
}

}  // namespace petri::remote
