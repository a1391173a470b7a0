// An error names the way out. A browser has no command line and no folders, so its way out may differ.
#pragma once

namespace petri {

constexpr const char* advice([[maybe_unused]] const char* on_the_desktop,
                             [[maybe_unused]] const char* in_a_browser) {
#ifdef __EMSCRIPTEN__
  return in_a_browser;
#else
  return on_the_desktop;
#endif
}

inline constexpr const char* advice_for_memory = advice("raise --max-memory", "use Petri on the desktop");

}  // namespace petri
