#pragma once

#include "formats/text_input.h"
#include "formats/writing.h"

namespace petri {

inline bool is_gzip(std::string_view bytes) {
  return bytes.starts_with("\x1f\x8b");
}

/// The text of a gzip stream. It throws InputError if that is damaged, cut off or inflates past the limit.
NextBlock inflated(NextBlock compressed);

/// Compresses to `sink` all that `write` gives to the sink that it is passed.
void write_gzip(const TextOutput::Sink& sink, const std::function<void(const TextOutput::Sink&)>& write);

}  // namespace petri
