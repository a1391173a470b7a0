#include <md5.h>

#include <array>

#include "system/md5.h"

namespace petri {

std::string md5_of(const std::string& text) {
  std::array<char, MD5_DIGEST_STRING_LENGTH> digits{};
  return MD5Data(reinterpret_cast<const std::uint8_t*>(text.data()), text.size(), digits.data());
}

}  // namespace petri
