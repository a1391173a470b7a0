#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "life/view.h"

namespace petri {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  static constexpr Colour hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
            static_cast<std::uint8_t>(rgb)};
  }

  friend constexpr bool operator==(Colour, Colour) = default;
};

inline Colour mixed(Colour from, Colour to, float amount) {
  const auto channel = [amount](float a, float b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * amount));
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

/// The board's colours. The players are blue and orange, which stay apart under every common form of colour
/// blindness.
struct Palette {
  Colour board;
  Colour beyond;  // Outside a bounded board.
  Colour grid;
  Colour edge;
  std::array<Colour, 2> players;
  Colour young;  // Colouring by age runs from here, through the player's colour, to `old`.
  Colour old;
  Colour rim;    // Around pieces that are not yet part of the board.
  Colour alert;  // Differing cells and illegal placements.
};

inline constexpr Palette dark_palette{.board = Colour::hex(0x0c1016),
                                      .beyond = Colour::hex(0x12171f),
                                      .grid = Colour::hex(0x1a212c),
                                      .edge = Colour::hex(0x3d4a5e),
                                      .players = {Colour::hex(0x5cc3f7), Colour::hex(0xffa83d)},
                                      .young = Colour::hex(0xf2fbff),
                                      .old = Colour::hex(0x6a55d0),
                                      .rim = Colour::hex(0xf2fbff),
                                      .alert = Colour::hex(0xff4f81)};

inline constexpr Palette light_palette{.board = Colour::hex(0xffffff),
                                       .beyond = Colour::hex(0xe9edf2),
                                       .grid = Colour::hex(0xe6eaf0),
                                       .edge = Colour::hex(0xa5b0c0),
                                       .players = {Colour::hex(0x0b6fc2), Colour::hex(0xe07400)},
                                       .young = Colour::hex(0x2fd0b5),
                                       .old = Colour::hex(0x2a1a66),
                                       .rim = Colour::hex(0x18202c),
                                       .alert = Colour::hex(0xd81b60)};

/// How strongly the emptiest occupied texel is drawn, so that a lone glider shows at any zoom.
inline constexpr float faintest_shade = 0.42F;

/// From 0 for an empty texel to 1 for a full one, as strength() in shaders/render/shade.glsl has it.
inline float shade_strength(Density density) {
  const float share = std::min(static_cast<float>(density.first + density.others) / 255, 1.0F);
  return share == 0 ? 0 : faintest_shade + (1 - faintest_shade) * std::sqrt(share);
}

}  // namespace petri
