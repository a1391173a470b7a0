#pragma once

// A move as text for a chat or a mail: "[Petri move: LETTERS]". The letters are a short move file, packed.
// The reader looks only at the characters that a move can have, so it does not matter how a program wraps,
// quotes or indents them, nor what stands before and after the brackets.

#include "game/remote/exchange.h"

namespace petri::remote {

std::string write_move_text(const Exchange& exchange);

/// Whether the start of a move is anywhere in the text's first MiB.
bool has_move_text(std::string_view text);
/// The same for a file, such as a saved mail. False if it is large, unreadable or named as a record.
bool is_move_text_file(const std::filesystem::path& path);

/// Like read_move_file(), for a move file or for a text with moves in it. A mail may also quote earlier moves
/// of either side, which change nothing.
std::shared_ptr<Exchange> read_moves(std::string_view text, const std::filesystem::path& folder,
                                     const std::shared_ptr<Exchange>& open = nullptr);

}  // namespace petri::remote
