#include <gmock/gmock.h>

#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

void run_command(PetriWindow& window, const std::string& name) {
  window.key("ctrl+k");
  window.fill_in("Command", name);
  window.key("Return");
}

void wait_for_fate_ahead(PetriWindow& window, const std::string& words) {
  wait_until(words, [&] { return window.value("Fate ahead").find(words) != std::string::npos; });
}

TEST(WorkshopWindow, TwoLooseGlidersAreTimedToMakeABlock) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu --board infinite");
  run_command(window, "glider");
  window.wait_for_value("Held age", "0");
  window.click_cell("board", {6, 6});
  window.key("greater");
  window.key("greater");
  window.move(window.pixel_of("board", {-7, -6}));
  for (const char* key : {"shift+Right", "period", "period", "period", "period", "period", "comma"})
    window.key(key);
  window.wait_for_value("Held age", "+4");
  wait_for_fate_ahead(window, "1 × block");
  window.click_cell("board", {-7, -6});
  window.key("Escape");
  window.key("ctrl+g");
  window.fill_in("Target generation", "+100");
  window.key("Return");
  window.wait_for_value("Generation", "100");
  EXPECT_EQ(window.value("Population"), "4");
  EXPECT_NE(window.value("Cell updates/s"), "0");
}

TEST(WorkshopWindow, EachTabHasItsOwnRuleUndoAndRecovery) {
  Desktop desktop;
  const std::filesystem::path recovery = desktop.home() / ".local/state/petri/recovery";
  {
    PetriWindow window(desktop, "--engine cpu --board infinite");
    window.click_cell("board", {0, 0});
    window.key("ctrl+t");
    window.wait_for_value("Population", "0");
    run_command(window, "highlife");
    window.wait_for_value("Current rule", "B36/S23");
    for (const Coord x : {0, 2, 4}) window.click_cell("board", {x, 0});
    window.key("ctrl+z");
    window.wait_for_value("Population", "2");
    window.key("ctrl+Tab");
    window.wait_for_value("Current rule", "B3/S23");
    EXPECT_EQ(window.value("Population"), "1");
    wait_until("two recovery files",
               [&] { return exists(recovery / "1.cbor") && exists(recovery / "2.cbor"); });
  }
  PetriWindow window(desktop, "--engine cpu");
  window.wait_for_value("Tabs", "2");
  window.key("ctrl+Tab");
  window.wait_for_value("Current rule", "B36/S23");
  window.key("ctrl+w");
  window.click("Don't save");
  window.wait_for_value("Current rule", "B3/S23");
  EXPECT_EQ(window.quit("Don't save"), 0);
  EXPECT_FALSE(exists(recovery / "1.cbor") || exists(recovery / "2.cbor"));
}

TEST(WorkshopWindow, AScriptSetsTheViewAndAGzippedFilesLoopIsSavedBesideIt) {
  Desktop desktop;
  write_file(desktop.scratch("ship.rle"), "#C [[ ZOOM 7 X 10 STEP 30 GPS 2 ]]\nx = 3, y = 3\nbo$2bo$3o!\n");
  desktop.run("gzip -S .GZ " + shell_word(desktop.scratch("ship.rle")));
  PetriWindow window(desktop, "--engine cpu " + shell_word(desktop.scratch("ship.rle.GZ")));
  window.wait_for_value("Pace", "60 gen/s");
  EXPECT_THAT(window.value("board"), testing::EndsWith(" 7 resting"));
  window.key("Tab");
  window.wait_for_value("Generation", "30");
  window.key("ctrl+shift+e");
  window.click("One period");
  window.click("Export…");
  window.find("Save the GIF");
  window.key("Return");
  window.wait_for("4 frames");
  EXPECT_TRUE(exists(desktop.scratch("ship.gif")));
}

}  // namespace
}  // namespace petri::test
