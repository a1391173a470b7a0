#pragma once

// Play by file. A move file holds all of one side's statements, signed with the key that is that side's name.
// The match's name is the host's key, so a file of a signed match cannot pass for an unsigned one. Only
// matches that release 2.0.0 began have no keys, and their files (version 1) carry a plain hash instead.

#include "game/remote/exchange.h"

namespace petri::remote {

/// The file holds no move that is still sealed.
std::string write_move_file(const Exchange& exchange);
/// The same, without blanks and without the statements that the other side is known to have. It does not grow
/// from round to round.
std::string write_short_move_file(const Exchange& exchange);
bool is_move_file(std::string_view text);
/// The name of the match that a move file says it belongs to; empty if it names none.
std::string match_of_move_file(std::string_view text);

/// Gives the file's statements to their match's exchange, which is either `open` or stored in `folder`. A
/// file from a new host starts a new exchange. Throws InputError, changing nothing, if the file was altered.
std::shared_ptr<Exchange> read_move_file(std::string_view text, const std::filesystem::path& folder,
                                         const std::shared_ptr<Exchange>& open = nullptr);

}  // namespace petri::remote
