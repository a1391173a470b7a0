#pragma once

#include <string>

namespace petri {

/// In lower-case hexadecimal.
std::string md5_of(const std::string& text);

}  // namespace petri
