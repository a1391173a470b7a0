#include "ui/kit/fonts.h"

#include "system/embedded.h"
#include "ui/kit/kit_state.h"

namespace petri::ui {
namespace {

void add_glyphs(const char* file, float pixels, const ImWchar* ranges, ImFontConfig config) {
  const std::string_view bytes = embedded_file(file);
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = pixels < 24 && !config.PixelSnapH ? 2 : 1;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             pixels, &config, ranges);
}

ImFont* add_font(const char* file, float pixels, bool even_digits) {
  static constexpr ImWchar digits[] = {'0', '9', 0};
  // Latin, Greek, Cyrillic, punctuation, arrows and a little mathematics.
  static constexpr ImWchar letters[] = {0x20,   0x17f,  0x384,  0x3ce,  0x400,  0x45f,  0x2010,
                                        0x2027, 0x2039, 0x203a, 0x2190, 0x2193, 0x2212, 0x221e,
                                        0x2248, 0x2265, 0xfffd, 0xfffd, 0};
  static constexpr ImWchar icons[] = {0xf000, 0xf2e0, 0};
  ImFontConfig config;
  // Digits of one width keep running counters still.
  if (even_digits) config.GlyphMinAdvanceX = config.GlyphMaxAdvanceX = pixels * 0.53F;
#if IMGUI_VERSION_NUM >= 19200
  // These versions take every glyph that a file has, whatever the ranges, unless it is excluded.
  static constexpr ImWchar all_but_digits[] = {1, '0' - 1, '9' + 1, IM_UNICODE_CODEPOINT_MAX, 0};
  config.GlyphExcludeRanges = all_but_digits;
#endif
  add_glyphs(file, pixels, digits, config);
  config = {};
  config.MergeMode = true;
  add_glyphs(file, pixels, letters, config);
  config.PixelSnapH = true;
  add_glyphs("fonts/icons", pixels * 0.875F, icons, config);
  return ImGui::GetIO().Fonts->Fonts.back();
}

}  // namespace

Fonts load_fonts(float pixels_per_point) {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
  const float scale = fonts_follow_scale ? 1 : pixels_per_point;
#if IMGUI_VERSION_NUM < 19200
  io.FontGlobalScale = 1 / scale;
#endif
  return {add_font("fonts/text", 14 * scale, false), add_font("fonts/text", 16 * scale, false),
          add_font("fonts/bold", 16 * scale, true), add_font("fonts/bold", 21 * scale, false),
          add_font("fonts/bold", 34 * scale, false)};
}

ImFont* font(Font which) {
  return kit().fonts.at(static_cast<std::size_t>(which));
}

UseFont::UseFont(Font which) {
  ImGui::PushFont(font(which));
}

}  // namespace petri::ui
