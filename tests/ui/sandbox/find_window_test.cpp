#include <gmock/gmock.h>

#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

TEST(FindWindow, APredecessorIsStampedAndOpenedInATab) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu xs4_33");
  window.click("Find");
  window.click("Fewest cells");
  window.click("Start finding");
  window.wait_for_value("Find outcome", "found");
  window.click("Stamp");
  window.wait_for_value("Population", "3");
  window.key("space");
  window.wait_for_value("Population", "4");
  window.click("In a tab");
  window.wait_for_value("Tabs", "2");
  window.wait_for_value("Population", "3");
}

TEST(FindWindow, APredecessorOfTheSelectionReplacesItAndTheLastOneStamped) {
  Desktop desktop;
  write_file(desktop.home() / "pair.rle", "#CXRLE Pos=100,-50\nx = 12, y = 3\no8b2o$8bo2bo$9b2o!");
  PetriWindow window(desktop, "--engine cpu pair.rle");
  window.wait_for_value("Population", "7");
  window.key("F4");
  window.drag(window.pixel_of("board", {100, -50}), window.pixel_of("board", {101, -49}));
  window.wait_for_value("Selection", "100,-50 2x2");
  window.click("Find");
  window.fill_in("Find: Results", "2");
  window.click("Fewest cells");
  window.click("Start finding");
  window.wait_for_value("Find outcome", "found");
  window.click("Stamp");
  window.wait_for_value("Population", "9");
  window.click("Result 2");
  window.click("Stamp");
  EXPECT_EQ(window.value("Population"), "9");
  window.key("space");
  window.wait_for_value("Population", "7");
}

TEST(FindWindow, APredecessorUnderAFlashingRuleIsForTheBoardsParity) {
  Desktop desktop;
  write_file(desktop.home() / "odd.rle", "#CXRLE Pos=0,0 Gen=1\nx = 2, y = 2, rule = B017/S1\n2o$o!");
  PetriWindow window(desktop, "--engine cpu odd.rle");
  window.wait_for_value("Population", "3");
  window.click("Find");
  window.click("Start finding");
  window.wait_for_value("Find outcome", "found");
  window.key("space");
  window.wait_for_value("Generation", "2");
  window.click("Stamp");
  window.wait_for("starts in an odd generation");
  window.key("BackSpace");
  window.wait_for_value("Generation", "1");
  window.click("Stamp");
  window.key("space");
  window.wait_for_value("Generation", "2");
  window.wait_for_value("Population", "3");
}

TEST(FindWindow, AStillLifeIsFoundRoundTheSelectedCells) {
  Desktop desktop;
  write_file(desktop.home() / "part.rle", "#CXRLE Pos=100,-50\nx = 3, y = 3\n2o$2bo$bo!");
  PetriWindow window(desktop, "--engine cpu part.rle");
  window.wait_for_value("Population", "4");
  window.key("ctrl+a");
  window.wait_for_value("Selection", "100,-50 3x3");
  window.click("Find");
  window.click("What to find");
  window.click("A still life, oscillator or ship");
  window.click("Keep the selected cells");
  window.click("Fewest cells");
  window.click("Start finding");
  window.wait_for_value("Find outcome", "found");
  window.click("Stamp");
  window.wait_for_value("Population", "5");  // A boat.
}

TEST(FindWindow, TheBoardRunsWhileASearchDoes) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu xs4_33");
  window.click("Find");
  window.click("What to find");
  window.click("A still life, oscillator or ship");
  window.fill_in("Find: Box", "20x20");
  window.fill_in("Find: Period", "x");
  window.click("Start finding");
  window.wait_for("Period: ");
  window.fill_in("Find: Period", "19");
  window.click("Start finding");
  window.wait_for_value("Find outcome", "running");
  window.key("space");
  window.wait_for_value("Generation", "1");
  window.click("Stop finding");
  window.wait_for_value("Find outcome", "stopped");
}

TEST(FindWindow, ClosingAPanelStopsItsSearchAndCoveringItDoesNot) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu xs4_33");
  window.click("Find");
  window.click("What to find");
  window.click("A still life, oscillator or ship");
  window.fill_in("Find: Box", "20x20");
  window.fill_in("Find: Period", "19");
  window.click("Start finding");
  window.wait_for_value("Find outcome", "running");
  for (const char* name : {"Rules", "Rules"}) window.click(name);
  window.wait_for_value("Find outcome", "running");
  for (const char* name : {"Find", "Find"}) window.click(name);
  window.wait_for_value("Find outcome", "stopped");

  for (const char* name : {"Soup search", "Search soups"}) window.click(name);
  window.find("Pause the search");
  for (const char* name : {"Soup search", "Soup search"}) window.click(name);
  window.find("Search soups");
}

}  // namespace
}  // namespace petri::test
