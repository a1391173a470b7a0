#pragma once

#include <string_view>

#include "formats/pattern_file.h"

namespace petri {

/// A file's bytes without a byte-order mark. Throws InputError if they are not text.
std::string_view as_text(std::string_view bytes);

/// The format that the text is meant as; RLE if nothing speaks for another. Throws InputError if it is
/// blank, or in a format that Petri does not read.
Format recognise(std::string_view text);

}  // namespace petri
