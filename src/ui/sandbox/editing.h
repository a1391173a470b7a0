#pragma once

#include "ui/sandbox/placing.h"

namespace petri::ui {

/// The Edit menu, the tool rail and the bar over a selection.
class Editing {
 public:
  /// `identifying` ends the menu, and its first action is also on the bar.
  Editing(Session& session, LibraryPanel& library, Placing& placing, Actions identifying)
      : session_(session), library_(library), placing_(placing), identifying_(std::move(identifying)) {}

  Actions menu();
  Actions tools();
  /// They are about the middle of the selection, or else of the view.
  Actions symmetries();
  void draw_cards(const Box& board);
  void draw_dialogs();

 private:
  Actions history();
  Actions selection();
  void draw_tool_rail(const Box& board);
  void draw_brush_menu();
  void copy(bool cutting);
  void paste();
  void keep_in_library();

  Session& session_;
  LibraryPanel& library_;
  Placing& placing_;
  Actions identifying_;
  bool filling_ = false;
  double density_ = 0.5;
  bool naming_ = false;
  std::string name_;
};

}  // namespace petri::ui
