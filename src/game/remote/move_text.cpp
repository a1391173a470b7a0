#include "game/remote/move_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/packed_text.h"
#include "game/remote/move_file.h"
#include "system/files.h"

namespace petri::remote {
namespace {

constexpr std::string_view move_marker = "[Petrimove:";  // As move_characters() leaves it.
constexpr std::size_t longest_move_text = 1 << 20;
constexpr std::size_t most_moves_in_text = 64;
constexpr std::size_t largest_unpacked_move = 1 << 20;

/// Chat programs take packed()'s "_" for emphasis and its "--" for a dash, so a move has "/" and "+" instead.
std::string with_replaced(std::string letters, std::string_view from, std::string_view to) {
  for (std::size_t index = 0; index < from.size(); ++index)
    std::ranges::replace(letters, from[index], to[index]);
  return letters;
}

std::string move_characters(std::string_view text) {
  constexpr std::string_view kept = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/[]:";
  std::string characters(text.substr(0, longest_move_text));
  std::erase_if(characters, [&](char each) { return kept.find(each) == std::string_view::npos; });
  return characters;
}

/// The letters of each move in the text. Those of a move with no closing bracket run to the next bracket.
std::vector<std::string> packed_moves_in(std::string_view text) {
  const std::string characters = move_characters(text);
  std::vector<std::string> moves;
  for (std::size_t at = 0; (at = characters.find(move_marker, at)) != std::string::npos;) {
    if (moves.size() == most_moves_in_text)
      throw InputError(fmt::format("that text has over {} moves; copy only the latest", most_moves_in_text));
    at += move_marker.size();
    moves.push_back(
        with_replaced(characters.substr(at, characters.find_first_of("[]", at) - at), "+/", "-_"));
  }
  return moves;
}

}  // namespace

std::string write_move_text(const Exchange& exchange) {
  const std::string file = write_short_move_file(exchange);
  if (file.size() > largest_unpacked_move)
    throw InputError("this move is too long for a text; save it as a file");
  return fmt::format("[Petri move: {}]", with_replaced(packed(file), "-_", "+/"));
}

bool has_move_text(std::string_view text) {
  return move_characters(text).find(move_marker) != std::string::npos;
}

bool is_move_text_file(const std::filesystem::path& path) try {
  // A player's name in a record may look like the start of a move.
  if (is_record_name(path)) return false;
  // Reading a pipe here would take its content from the reader of patterns.
  std::error_code missing;
  return std::filesystem::is_regular_file(path, missing) && has_move_text(read_file(path, longest_move_text));
} catch (const InputError&) {
  return false;
}

std::shared_ptr<Exchange> read_moves(std::string_view text, const std::filesystem::path& folder,
                                     const std::shared_ptr<Exchange>& open) {
  if (is_move_file(text)) return read_move_file(text, folder, open);
  std::shared_ptr<Exchange> exchange;
  std::string refusal;
  for (const std::string& letters : packed_moves_in(text)) {
    std::string file;
    try {
      file = unpacked(letters, largest_unpacked_move);
    } catch (const InputError& error) {
      // This outranks a refusal of the reader's own move, which a reply often quotes.
      refusal = fmt::format("cannot read the move: {}", error.what());
      continue;
    }
    try {
      // Only the first match that the text leads to is carried on.
      if (!exchange)
        exchange = read_move_file(file, folder, open);
      else if (match_of_move_file(file) == exchange->match_name())
        read_move_file(file, folder, exchange);
    } catch (const InputError& error) {
      if (refusal.empty()) refusal = error.what();
    }
  }
  if (exchange) return exchange;
  throw InputError(refusal.empty() ? "there is no move in that text; copy all of it, from [Petri move: to ]"
                                   : refusal);
}

}  // namespace petri::remote
