#pragma once

#include "ui/kit/screen.h"
#include "ui/sandbox/about_dialog.h"
#include "ui/sandbox/bars.h"
#include "ui/sandbox/benchmark_dialog.h"
#include "ui/sandbox/board_area.h"
#include "ui/sandbox/command_palette.h"
#include "ui/sandbox/export_dialog.h"
#include "ui/sandbox/file_prompts.h"
#include "ui/sandbox/find_panel.h"
#include "ui/sandbox/free_play_panel.h"
#include "ui/sandbox/identify_panel.h"
#include "ui/sandbox/new_board_dialog.h"
#include "ui/sandbox/progress_line.h"
#include "ui/sandbox/prompts.h"
#include "ui/sandbox/rule_panel.h"
#include "ui/sandbox/script_runner.h"
#include "ui/sandbox/search_panel.h"
#include "ui/sandbox/sharing.h"
#include "ui/sandbox/table_editor.h"
#include "ui/sandbox/timeline_bar.h"

namespace petri::ui {

/// One board, with the sandbox's parts laid out around it.
class SandboxTab {
 public:
  SandboxTab(Host& host, Toolbox& toolbox, LibraryPanel& library, WindowRequest request)
      : library_(library), session_(host, toolbox, std::move(request)) {}

  Session& session() { return session_; }
  FilePrompts& files() { return files_; }
  ScriptRunner& scripts() { return scripts_; }
  /// With a star while it has unsaved changes. Empty for a board with neither a name nor changes.
  std::string title() const;
  std::vector<KeyHelp> keys() const;
  /// Opens a pattern, a .rule file or a search's result. Returns false for a file of the match screen.
  bool open_file(const std::filesystem::path& path);
  /// Whether the board or the rule table has unsaved changes.
  bool unsaved() const { return tables_.unsaved() || (session_.ready() && session_.status().unsaved); }
  void ask_to_close() {
    tables_.when_saved([this] { files_.ask_to_close(); });
  }

  void update();
  /// Call it before drawing. `tab_actions` are those that open, close and switch tabs.
  void refresh_actions(const Actions& tab_actions) {
    if (session_.ready()) session_.actions = action_table(tab_actions);
  }
  void draw_header(const Box& area);
  void draw(Box area);

 private:
  Actions action_table(const Actions& tab_actions);
  /// Installs a rule table from the clipboard, and gives any other text to `use_pattern`.
  void use_clipboard(const std::function<void(std::string)>& use_pattern);
  void follow_side_panel();
  void draw_side_panel(Box& area);
  void draw_welcome(const Box& board);
  void draw_progress(const Box& board);

  LibraryPanel& library_;
  Session session_;
  SidePanel last_side_panel_ = SidePanel::none;
  ProgressLine progress_line_;
  Placing placing_{session_};
  BoardArea board_{session_, placing_};
  IdentifyPanel identify_{session_};
  Prompts prompts_{session_, library_};
  FilePrompts files_{session_};
  NewBoardDialog new_board_{session_};
  ExportDialog export_{session_};
  AboutDialog about_{session_};
  Sharing sharing_{session_};
  BenchmarkDialog benchmark_{session_};
  TimelineBar timeline_{session_};
  TableEditor tables_{session_};
  RulePanel rules_{session_, tables_};
  FreePlayPanel free_play_{session_};
  SearchPanel search_{session_};
  ScriptRunner scripts_{session_};
  FindPanel find_{session_};
  CommandPalette palette_{session_, library_};
};

}  // namespace petri::ui
