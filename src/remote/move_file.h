#pragma once

// Play by file: all that one side has said, for the other to open.

#include "remote/exchange.h"

namespace petri::remote {

/// It holds no move that is still sealed.
std::string write_move_file(const Exchange& exchange);
bool is_move_file(std::string_view text);

/// Gives the file's statements to the exchange in `folder` that they are for. An invitation starts a new one.
/// If that exchange is `open`, it is the one used. Throws InputError.
std::shared_ptr<Exchange> read_move_file(std::string_view text, const std::filesystem::path& folder,
                                         const std::shared_ptr<Exchange>& open = nullptr);

/// Newest first. Damaged files are passed over.
std::vector<std::shared_ptr<Exchange>> unfinished_exchanges(const std::filesystem::path& folder);

}  // namespace petri::remote
