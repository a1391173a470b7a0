// What the fuzz targets check. A check aborts if its property fails, and lets InputError through.
#pragma once

#include <cstdlib>
#include <string>

namespace petri {

inline void require(bool holds) {
  if (!holds) std::abort();
}

void check_invitation(const std::string& text);
void check_relay_talk(const std::string& script);

void check_relay(const std::string& script);
void check_site(const std::string& url_path);

void check_known_cells(const std::string& text);
void check_catalysts(const std::string& list);
void check_periodic(const std::string& text);

}  // namespace petri
