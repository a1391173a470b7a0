#pragma once

#include <imgui.h>

#include <array>

namespace petri::ui {

/// Whether ImGui draws glyphs at the framebuffer's scale itself, so that fonts are loaded only once.
inline constexpr bool fonts_follow_scale = IMGUI_VERSION_NUM >= 19200;

/// Their lines are 14, 16, 16, 21 and 34 points high. All hold the icons.
enum class Font { small, body, bold, heading, title };

/// In the order of Font.
using Fonts = std::array<ImFont*, 5>;

/// Replaces the fonts of the current ImGui context.
Fonts load_fonts(float pixels_per_point);
ImFont* font(Font which);

/// Sets the font while it lives.
class UseFont {
 public:
  explicit UseFont(Font which);
  UseFont(const UseFont&) = delete;
  UseFont& operator=(const UseFont&) = delete;
  ~UseFont() { ImGui::PopFont(); }
};

}  // namespace petri::ui
