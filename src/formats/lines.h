#pragma once

#include <optional>
#include <string_view>

namespace petri {

inline constexpr std::string_view blank_characters = " \t\f\v\r\n";

/// Splits text at LF, CRLF and CR.
class Lines {
 public:
  explicit Lines(std::string_view text) : text_(text), next_lf_(text.find('\n')), next_cr_(text.find('\r')) {}

  std::optional<std::string_view> next();

 private:
  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t next_lf_;
  std::size_t next_cr_;
};

std::string_view without_leading(std::string_view text, std::string_view characters = blank_characters);
std::string_view without_trailing(std::string_view text, std::string_view characters = blank_characters);
std::string_view without_blanks_around(std::string_view text);

/// Removes the first blank-separated word from `text` and returns it.
std::string_view take_word(std::string_view& text);

/// If `text` starts with `prefix`, which is in lower case, in any letter case: removes it.
bool take_prefix(std::string_view& text, std::string_view prefix);

}  // namespace petri
