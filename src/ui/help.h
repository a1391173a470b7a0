#pragma once

#include "ui/kit/host.h"
#include "ui/kit/screen.h"

namespace petri::ui {

/// The rules, the keys, and where to read more.
class Help {
 public:
  explicit Help(Host& host) : host_(host) {}

  void show() { open_ = true; }
  void hide() { open_ = false; }
  /// The keys listed are those of `screen` and of the whole window.
  void draw(Screen& screen);

 private:
  void draw_footer();

  Host& host_;
  bool open_ = false;
  int page_ = 0;
};

}  // namespace petri::ui
