#pragma once

#include <optional>
#include <string>
#include <vector>

namespace petri::remote {

/// A QR code, with the light margin (the quiet zone) that a scanner needs around it.
struct QrCode {
  int size = 0;  // In modules, which are the code's small squares.
  std::vector<bool> modules;

  bool is_dark(int x, int y) const { return y < size && modules[y * size + x]; }
};

/// Gives nothing if the text is too long for a code that a phone could read from a screen.
std::optional<QrCode> qr_code_of(const std::string& text);

/// Lines of block characters, each two modules high. They set their own colours, because a scanner may not
/// read the light-on-dark code that a dark terminal would show.
std::string for_terminal(const QrCode& code);

}  // namespace petri::remote
