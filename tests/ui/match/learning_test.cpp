#include <gmock/gmock.h>

#include "game/learn/ladder.h"
#include "game/learn/puzzle.h"
#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

using testing::HasSubstr;

TEST(LearningWindow, ResigningIsRatedAndTheReviewLeadsToARetry) {
  Desktop desktop;
  // Both players have passed in round 1, so any move that leaves a live cell is better.
  const MatchSetup setup = ladder_match(0, Settings(desktop.scratch("no settings.json")));
  Match match(setup.settings);
  for (const Seat seat : both_seats) match.submit(seat, {});
  match.finish_round({});
  const std::filesystem::path record = desktop.scratch("begun.json");
  write_file(record, write_record(record_of(match, setup)));

  PetriWindow window(desktop, "--engine cpu " + shell_word(record));
  window.wait_for_value("stage", "turn");
  window.click("Resign");
  window.click("Player 1 resigns");
  EXPECT_THAT(window.value("rating"), HasSubstr("(-"));

  window.click("See a better move in round 1");
  EXPECT_THAT(window.value("advice"), HasSubstr("instead of 0 to 0"));
  window.click("Play both");
  window.find("Again", true);
  EXPECT_EQ(window.value("What was played"), "0 : 0");
  EXPECT_NE(window.value("The better move"), "0 : 0");
  window.click("Retry round 1");
  window.wait_for_value("stage", "turn");
  EXPECT_LT(std::stoi(window.value("pieces left 1")), setup.settings.pieces);
  for (const char* button : {"New match", "Ladder"}) window.click(button);
  EXPECT_LT(std::stoi(window.value("Your rating")), Rating{}.points);
  EXPECT_EQ(window.quit(), 0);
}

TEST(LearningWindow, AnEaterPuzzleIsSolvedAndExplained) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu");
  for (const char* button : {"Match", "Learn", "Finish the fishhook", "Run"}) window.click(button);
  window.click("Try again");
  const auto puzzle = std::ranges::find(all_puzzles(), "Finish the fishhook", &Puzzle::title);
  for (const Point cell : puzzle->solution) window.click_cell("match board", cell);
  window.click("Run");
  window.wait_for_value("news", "Solved!");
  window.wait_for("An eater is a still life");
  window.click("Next");
  window.find("Take a fishhook", true);
  window.click("New match");
  EXPECT_EQ(window.value("Finish the fishhook"), "on");
  window.click("Today's puzzle");
  window.wait_for("Daily puzzle: ");
}

}  // namespace
}  // namespace petri::test
