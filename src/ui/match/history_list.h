#pragma once

#include "ui/match/setup_choice.h"

namespace petri::ui {

/// The latest finished matches.
class HistoryList {
 public:
  static std::filesystem::path folder();

  /// Makes the next draw read the folder again.
  void refresh() { rows_.reset(); }
  /// Fills the current Panel.
  SetupChoice draw();

 private:
  struct Row {
    std::filesystem::path file;
    std::array<std::string, 4> columns;
  };

  void read();

  std::optional<std::vector<Row>> rows_;
};

}  // namespace petri::ui
