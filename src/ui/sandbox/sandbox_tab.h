#pragma once

#include "ui/kit/screen.h"
#include "ui/sandbox/board_area.h"
#include "ui/sandbox/command_palette.h"
#include "ui/sandbox/editing.h"
#include "ui/sandbox/file_menu.h"
#include "ui/sandbox/free_play_panel.h"
#include "ui/sandbox/identify_panel.h"
#include "ui/sandbox/rule_panel.h"
#include "ui/sandbox/run_bar.h"
#include "ui/sandbox/search_panel.h"
#include "ui/sandbox/timeline_bar.h"

namespace petri::ui {

/// One board, with the sandbox's parts laid out around it. Each method's `tabs` are the actions on tabs.
class SandboxTab {
 public:
  SandboxTab(Host& host, Toolbox& toolbox, LibraryPanel& library, WindowRequest request)
      : library_(library), session_(host, toolbox, std::move(request)) {}

  Session& session() { return session_; }
  FileMenu& file_menu() { return file_menu_; }
  /// With a star while it has unsaved changes. Empty for a board with neither a name nor changes.
  std::string title() const;
  std::vector<KeyHelp> keys(const Actions& tabs);

  void update();
  void draw_header(const Box& area, const Actions& tabs);
  void draw(Box area, const Actions& tabs);

 private:
  Actions view_menu();
  Actions panels();
  Actions editing_actions();
  Actions other_actions(const Actions& tabs);
  void draw_side_panel(Box& area);
  void draw_welcome(const Box& board);
  void draw_progress(const Box& board);

  LibraryPanel& library_;
  Session session_;
  Placing placing_{session_};
  BoardArea board_{session_, placing_};
  IdentifyPanel identify_{session_};
  Editing editing_{session_, library_, placing_, identify_.actions()};
  FileMenu file_menu_{session_};
  RunBar run_bar_{session_};
  TimelineBar timeline_{session_};
  RulePanel rules_{session_};
  FreePlayPanel free_play_{session_};
  SearchPanel search_{session_};
  CommandPalette palette_{session_, library_};
};

}  // namespace petri::ui
