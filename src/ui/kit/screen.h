#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ui/kit/layout.h"

namespace petri::ui {

struct KeyHelp {
  std::string keys;
  std::string action;
  bool editing = false;  // These have a page of their own.
};

/// One of the window's pages. All calls come on the window's thread, with its OpenGL context current.
class Screen {
 public:
  virtual ~Screen() = default;

  /// Called before every frame and after every Host::wake(), also while hidden or minimised. No ImGui here.
  virtual void update() {}
  /// The screen's own controls in the top bar: the cursor is at the left of `area`, in a row.
  virtual void draw_header(const Box& /*area*/) {}
  /// Everything below the top bar, as Panels and Canvases.
  virtual void draw(const Box& area) = 0;
  /// Called when the user switches to or from this screen.
  virtual void set_shown(bool /*shown*/) {}

  /// A dropped file. It is offered to the screen in view first; the one that returns true is then shown.
  virtual bool open_file(const std::filesystem::path& /*path*/) { return false; }
  /// Return false to keep the window open: the screen is then shown, can ask its question, and calls
  /// Host::close() when it will say yes.
  virtual bool may_close() { return true; }
  /// For Help.
  virtual bool shows_octagons() { return false; }
  virtual std::vector<KeyHelp> keys() { return {}; }
};

}  // namespace petri::ui
