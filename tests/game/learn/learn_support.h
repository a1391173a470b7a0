#pragma once

#include "game/learn/puzzle.h"
#include "game/match/match_support.h"
#include "support/shell.h"
#include "system/settings.h"

namespace petri::test {

inline std::vector<Cells> run_on_reference(const Puzzle& puzzle, const Move& move) {
  std::vector<Cells> run{puzzle.cells};
  run.front().overlay(cells_of_move(move, Seat::first));
  ReferenceEngine engine(puzzle.view().settings.universe);
  engine.load(run.front());
  for (int generation = 0; generation < puzzle.generations; ++generation) {
    engine.advance(1);
    run.push_back(engine.read(Rect::everything()));
  }
  return run;
}

/// A fixture with settings that start empty, and that can be stored and read again as at the next launch.
class WithSettings : public testing::Test {
 protected:
  void relaunch() {
    settings->save();
    settings.emplace(file);
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "settings.json";
  std::optional<Settings> settings{std::in_place, file};
};

}  // namespace petri::test
