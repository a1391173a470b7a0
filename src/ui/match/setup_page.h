#pragma once

#include <variant>

#include "system/settings.h"
#include "ui/kit/layout.h"
#include "ui/match/resume_row.h"
#include "ui/match/setup_form.h"

namespace petri::ui {

/// The screen before a match: what the game is, who plays, the settings, and matches to resume.
class SetupPage {
 public:
  /// Nothing yet, a new match, or the file of an unfinished one.
  using Choice = std::variant<std::monostate, MatchSetup, std::filesystem::path>;

  /// The form starts as it was when Play was last pressed.
  SetupPage(Settings& settings, std::filesystem::path unfinished_folder);

  /// Makes the next draw look for unfinished matches again.
  void refresh() { resume_row_.refresh(); }
  Choice draw(const Box& area);

 private:
  void draw_players(const SetupReading& reading);
  void draw_presets();
  void draw_settings(const SetupReading& reading);
  void field(std::string_view name, std::string& value, const SetupReading& reading,
             std::string_view hint = {}, float width = -1);
  std::vector<std::pair<const char*, std::string*>> remembered_fields();
  void remember();

  Settings& settings_;
  SetupForm form_;
  ResumeRow resume_row_;
};

}  // namespace petri::ui
