#include <gmock/gmock.h>

#include <csignal>
#include <sstream>

#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

namespace fs = std::filesystem;

const std::string ageing_table =
    "@RULE Ageing\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n1,0,0,0,0,2\n@ICONS\ncircles\n";

void paste_text(Desktop& desktop, PetriWindow& window, const std::string& text, const std::string& keys) {
  write_file(desktop.scratch("clip"), text);
  desktop.run("xclip -selection clipboard " + shell_word(desktop.scratch("clip")) + " >/dev/null 2>&1");
  wait_until("the clipboard", [&] { return desktop.run("xclip -o -selection clipboard || true") == text; });
  window.key(keys);
}

double zoom_of(PetriWindow& window) {
  std::istringstream camera(window.value("board"));
  double number = 0;
  for (int field = 0; field < 5; ++field) camera >> number;
  return number;
}

TEST(ToolsWindow, ATableIsPastedEditedAndReloaded) {
  Desktop desktop;
  const fs::path file = desktop.home() / ".local/share/petri/rules/Ageing.rule";
  PetriWindow window(desktop, "--engine cpu --board infinite");
  window.click_cell("board", {0, 0});
  paste_text(desktop, window, ageing_table, "ctrl+v");
  window.wait_for_value("Current rule", "Ageing");
  EXPECT_EQ(read_file(file, 1000), ageing_table);

  paste_text(desktop, window, ageing_table + "@NAMES\n1 Young\n", "ctrl+shift+o");
  window.find("Replace the rule file?");
  window.click("Cancel");
  EXPECT_EQ(read_file(file, 1000), ageing_table);

  write_file(file, "\n" + ageing_table.substr(0, ageing_table.find("2\n@ICONS")) + "9\n");
  window.wait_for("keeps its rule: line 6");
  window.click("Rules");
  window.click("Edit the rule table");
  window.find("Show line 6");
  window.click("Table text");
  for (const char* keys : {"ctrl+End", "BackSpace", "BackSpace", "0", "ctrl+s", "Escape"}) window.key(keys);
  window.wait_for("No faults. The board's rule");
  EXPECT_EQ(window.value("Population"), "1");
  window.click("Step Forward");
  window.wait_for_value("Population", "0");

  window.click("Table text");
  window.type("#");
  window.key("ctrl+q");
  window.find("Save the rule table?");
  window.click("Save");
  window.find("Save your changes?");
  EXPECT_THAT(read_file(file, 1000), testing::HasSubstr("#"));
}

TEST(ToolsWindow, AnUnsavedTableIsRecoveredUntilItIsGivenUp) {
  Desktop desktop;
  {
    PetriWindow window(desktop, "--engine cpu --board infinite");
    window.wait_for_value("Population", "0");
    window.key("ctrl+k");
    window.type("New rule table");
    window.key("Return");
    window.click("Table text");
    window.key("ctrl+End");
    window.type("# Mine");
    kill(window.process_id(), SIGTERM);
    EXPECT_EQ(window.wait_for_exit(), 130);
  }
  PetriWindow window(desktop, "--engine cpu");
  window.find("Rule table *");
  EXPECT_THAT(window.value("Table text"), testing::EndsWith("# Mine"));
  for (const char* name : {"Close the table", "Don't save"}) window.click(name);
  EXPECT_EQ(window.quit("Don't save"), 0);
  EXPECT_FALSE(exists(desktop.home() / ".local/state/petri/recovery/1.cbor"));
}

TEST(ToolsWindow, ASavedCensusIsOpenedFilteredCopiedAndExported) {
  Desktop desktop;
  const fs::path result = desktop.scratch("result.json");
  desktop.run(shell_word(petri_program()) + " search --engine cpu --hashsoup =a --soups 20 -o " +
              shell_word(result));
  PetriWindow window(desktop, "--engine cpu " + shell_word(result));
  window.wait_for_value("Soups", "20");
  window.fill_in("Census filter", "glider");
  window.click("Copy the listed apgcodes");
  wait_until("the apgcode",
             [&] { return desktop.run("xclip -o -selection clipboard || true") == "xq4_153\n"; });
  window.click("Export the list as CSV…");
  window.find("Save the census");
  window.key("ctrl+a");
  window.type(desktop.scratch("census.csv").string());
  window.key("Return");
  window.wait_for("1 object");
  EXPECT_THAT(read_file(desktop.scratch("census.csv"), 1000),
              testing::ContainsRegex("\nxq4_153,glider,.*,'=a"));
}

TEST(ToolsWindow, AFailureToSaveTheCensusIsForgottenAfterASuccess) {
  Desktop desktop;
  const fs::path folder = desktop.home() / ".local/share/petri/searches";
  PetriWindow window(desktop, "--engine cpu --board infinite");
  window.click("Soup search");
  window.click("Search soups");
  window.find("Census file");
  // A file in the folder's place makes each save fail.
  fs::rename(folder, desktop.scratch("searches"));
  write_file(folder, "");
  // Pausing saves at once, where the next regular save may be a long way off on a slow disk.
  window.click("Pause the search");
  window.wait_for("The census is not saved");
  window.find("Search soups");
  fs::remove(folder);
  fs::rename(desktop.scratch("searches"), folder);
  window.click("Search soups");
  window.find("Census file");
  EXPECT_FALSE(window.shows("The census is not saved"));
}

TEST(ToolsWindow, LabelsHistoryAndFitting) {
  Desktop desktop;
  write_file(desktop.scratch("two.rle"),
             "#C [[ LABEL 1 1 20 \"At #G\" ]]\nx = 9, y = 5\n2o4bo$2o5bo$5b3o!\n");
  PetriWindow window(desktop, "--engine cpu " + shell_word(desktop.scratch("two.rle")));
  window.wait_for("Label At 0");
  window.key("alt+h");
  window.wait_for_value("Current rule", "LifeHistory");
  window.key("alt+j");
  window.wait_for_value("Current rule", "B3/S23");
  window.key("ctrl+a");
  window.key("shift+f");
  wait_until("the selection to fill the view", [&] { return zoom_of(window) == 32; });
  window.key("shift+t");
  window.key("ctrl+g");
  window.fill_in("Target generation", "1000");
  window.key("Return");
  wait_until("the glider to be in view", [&] { return zoom_of(window) < 3; });
  const double paused_zoom = zoom_of(window);
  for (int doubling = 0; doubling < 10; ++doubling) window.key("Prior");
  window.key("Return");
  wait_until("the view to grow", [&] { return zoom_of(window) < paused_zoom / 4; });
}

}  // namespace
}  // namespace petri::test
