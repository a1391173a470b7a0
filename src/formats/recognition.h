#pragma once

#include <string_view>

#include "formats/pattern_file.h"

namespace petri {

/// The format that a file with this opening is meant as; RLE if nothing speaks for another. Throws InputError
/// if it is blank, or in a format that Petri does not read.
Format recognise(std::string_view text);

}  // namespace petri
