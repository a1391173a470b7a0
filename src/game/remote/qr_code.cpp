#include "game/remote/qr_code.h"

#include <qrcodegen.h>

#include <array>

namespace petri::remote {

std::optional<QrCode> qr_code_of(const std::string& text) {
  constexpr int quiet_zone = 4;
  constexpr int largest_version = 13;  // 69 modules across, which hold 425 bytes and fit 80 columns.
  std::array<std::uint8_t, qrcodegen_BUFFER_LEN_FOR_VERSION(largest_version)> scratch{};
  auto encoded = scratch;
  if (!qrcodegen_encodeText(text.c_str(), scratch.data(), encoded.data(), qrcodegen_Ecc_LOW,
                            qrcodegen_VERSION_MIN, largest_version, qrcodegen_Mask_AUTO, true))
    return std::nullopt;
  QrCode code{qrcodegen_getSize(encoded.data()) + 2 * quiet_zone};
  for (int y = 0; y < code.size; ++y) {
    // The library calls every module outside the code light.
    for (int x = 0; x < code.size; ++x)
      code.modules.push_back(qrcodegen_getModule(encoded.data(), x - quiet_zone, y - quiet_zone));
  }
  return code;
}

std::string for_terminal(const QrCode& code) {
  constexpr std::array blocks{" ", "▀", "▄", "█"};
  constexpr const char* black_on_white = "\033[38;5;16;48;5;231m";
  std::string text;
  for (int y = 0; y < code.size; y += 2) {
    text += black_on_white;
    for (int x = 0; x < code.size; ++x)
      text += blocks[(code.is_dark(x, y) ? 1 : 0) + (code.is_dark(x, y + 1) ? 2 : 0)];
    text += "\033[0m\n";
  }
  return text;
}

}  // namespace petri::remote
