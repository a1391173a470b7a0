#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

TEST(SandboxWindow, DrawStepCompareResetUndoAndRecover) {
  Desktop desktop;
  {
    PetriWindow window(desktop);
    window.find("Run 268 million cells");
    window.click("Pause Life");
    window.click("Reset Board");
    window.wait_for_value("Population", "0");
    window.drag(window.pixel_of("board", {-1, 0}), window.pixel_of("board", {2, 0}));
    window.click_cell("board", {2, 0});
    window.wait_for_value("Population", "3");

    window.click("Compare with CPU");
    window.wait_for_value("Engine", "gpu");
    window.click("Step Forward");
    window.wait_for_value("Verdict", "Generation 1: every cell matches");
    window.click("Inject a fault");
    window.wait_for_value("Verdict", "Generation 1: 1 cell differs");

    window.click("Reset Board");
    window.wait_for_value("Population", "0");
    window.key("ctrl+z");
    window.wait_for_value("Generation", "1");
    wait_until("the recovery file",
               [&] { return exists(desktop.home() / ".local/state/petri/recovery/1.cbor"); });
  }
  PetriWindow window(desktop);
  window.wait_for("Recovered");
  window.wait_for_value("Population", "3");
  EXPECT_EQ(window.quit("Don't save"), 0);
  EXPECT_FALSE(exists(desktop.home() / ".local/state/petri/recovery/1.cbor"));
}

TEST(SandboxWindow, AnEditMadeJustBeforeASignalIsRecovered) {
  Desktop desktop;
  {
    PetriWindow window(desktop, "--engine cpu --board torus:32x32");
    window.wait_for_value("Population", "0");
    window.click_cell("board", {0, 0});
    window.click_cell("board", {2, 0});
    window.wait_for_value("Population", "2");
    kill(window.process_id(), SIGTERM);
    EXPECT_EQ(window.wait_for_exit(), 130);
  }
  PetriWindow window(desktop, "--engine cpu");
  window.wait_for("Recovered");
  window.wait_for_value("Population", "2");
}

TEST(SandboxWindow, AsksAboutADrawingBeforeAnotherBoardReplacesIt) {
  Desktop desktop;
  write_file(desktop.home() / "other.rle", "3o!");
  PetriWindow window(desktop, "--engine cpu --board infinite");
  const auto choose_file = [&](const std::string& name) {
    window.fill_in("File name", (desktop.home() / name).string());
    window.key("Return");
  };
  window.click_cell("board", {0, 0});
  window.key("ctrl+n");
  window.click("Create");
  window.find("Save your changes?");
  window.key("Escape");
  EXPECT_EQ(window.value("Population"), "1");

  window.key("ctrl+o");
  choose_file("other.rle");
  window.click("Save");
  choose_file("drawing.rle");
  window.wait_for_value("Population", "3");
  EXPECT_THAT(read_file(desktop.home() / "drawing.rle", 1000), testing::EndsWith("\no!\n"));

  window.click_cell("board", {0, 3});
  window.key("ctrl+n");
  window.click("Create");
  window.click("Don't save");
  window.wait_for_value("Population", "0");
  window.key("ctrl+z");
  window.wait_for_value("Population", "4");
  EXPECT_EQ(window.quit("Don't save"), 0);
}

TEST(SandboxWindow, DraggingPansWhereCellsAreTooSmallToAimAt) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu --board torus:2048x2048");
  window.wait_for_value("Population", "0");
  const Point middle = window.find("board").middle();
  for (const char* tool : {"F2", "F3", "F6", "F8"}) {
    const std::string view = window.value("board");
    window.key(tool);
    window.drag(middle, middle + Point{30, 10});
    window.wait_for_value("Advice", "Zoom in to draw");
    EXPECT_NE(window.value("board"), view) << tool;
  }
  EXPECT_EQ(window.value("Population"), "0");
  EXPECT_EQ(window.quit(), 0);
}

TEST(SandboxWindow, ChineseJapaneseAndKoreanLettersComeFromASystemFont) {
  Desktop desktop;
  // These letters fill an em square, so they are wider than the placeholder for a missing letter.
  const std::string placeholders = "\uf8f0\uf8f0\uf8f0";
  const std::array names{"滑翔机", "グライ", "글라이"};
  write_file(desktop.home() / "a.rle",
             fmt::format("#C {}\n#C {}\n#C {}\n#C {}\no!", placeholders, names[0], names[1], names[2]));
  PetriWindow window(desktop, "--engine reference a.rle");
  window.wait_for_value("Population", "1");
  window.key("i");
  for (const char* name : names)
    wait_until(name, [&] { return window.find(name).width > window.find(placeholders).width + 6; });
}

TEST(SandboxWindow, OpenRewindCopyPasteAndExport) {
  Desktop desktop;
  write_file(desktop.scratch("r.rle"), "#N 100% ##R\nx = 3, y = 3\nb2o$2o$bo!");
  PetriWindow window(desktop, "--engine cpu " + shell_word(desktop.scratch("r.rle")));
  window.wait_for_value("Population", "5");
  window.key("i");
  window.wait_for_value("Pattern name", "100% ##R");
  window.key("Escape");

  window.key("ctrl+g");
  window.fill_in("Target generation", "1,104");
  window.click("Go");
  window.wait_for_value("Generation", "1,104");
  window.key("BackSpace");
  window.wait_for_value("Generation", "1,103");
  window.wait_for_value("Population", "116");
  window.key("ctrl+r");
  window.wait_for_value("Population", "5");

  for (const char* keys : {"ctrl+a", "ctrl+c", "ctrl+v"}) window.key(keys);
  window.find("Put the pattern away");
  window.click_cell("board", {10, 5});
  window.wait_for_value("Population", "10");

  window.key("ctrl+shift+e");
  window.click("Export…");
  window.fill_in("File name", desktop.scratch("r.gif").string());
  window.key("Return");
  window.wait_for("Exported");
  EXPECT_THAT(read_file(desktop.scratch("r.gif"), 1 << 24), testing::StartsWith("GIF89a"));
  EXPECT_EQ(window.value("Generation"), "0");
  EXPECT_EQ(window.quit("Don't save"), 0);
}

TEST(SandboxWindow, EditsEachFamilyOfRules) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu --board torus:40x30");
  const auto type_rule = [&](const std::string& rule) {
    window.fill_in("Rule text", rule);
    window.key("Return");
  };
  window.wait_for_value("Current rule", "B3/S23");
  for (const Coord x : {0, 1, 2}) window.click_cell("board", {x, 0});
  for (const char* step : {"B3/S23", "History", "Step Forward"}) window.click(step);
  window.wait_for_value("Current rule", "LifeHistory");
  window.move(window.pixel_of("board", {0, 0}));
  window.wait_for_value("State under cursor", "Was alive");
  window.click("None");
  window.wait_for_value("Current rule", "B3/S23");
  window.wait_for_value("Population", "3");

  for (const char* step : {"Survival", "Arrangement 2i", "Arrangement 4q"}) window.click(step);
  window.wait_for_value("Current rule", "B3/S2-i34q");
  window.wait_for_value("Survives with 2", "some");
  window.click("Hexagon");
  window.wait_for_value("Current rule", "B3/S23H");
  type_rule("Bugs");
  window.click("Fewer cells");
  window.wait_for_value("Current rule", "R4,C0,M1,S23..39,B23..30,NM");
  window.click("Random rule of this kind");
  wait_until("another rule", [&] { return window.value("Current rule") != "R4,C0,M1,S23..39,B23..30,NM"; });
  EXPECT_THAT(window.value("Current rule"), testing::StartsWith("R4,"));
  type_rule("wireworld");
  window.click("Draw state 3");
  window.wait_for_value("Drawing state", "3");
  EXPECT_EQ(window.quit("Don't save"), 0);
}

TEST(SandboxWindow, DrawRunCopyAndRecoverUnderGenerations) {
  Desktop desktop;
  {
    PetriWindow window(desktop, "--engine cpu --board torus:40x30");
    window.wait_for_value("Population", "0");
    EXPECT_FALSE(window.shows("Drawing state"));
    window.click("Rules");
    window.fill_in("Rule text", "Star Wars");
    window.key("Return");
    window.wait_for_value("Alive", "0");
    window.click("More states");
    window.wait_for_value("Rule text", "345/2/5");
    window.fill_in("Number of states", "200");
    window.key("Return");
    window.wait_for_value("Rule text", "345/2/200");

    window.click_cell("board", {0, 0});
    window.click("Choose the state you draw (C takes the next)");
    window.click("State 198");
    window.key("c");
    window.wait_for_value("Drawing state", "199");
    window.click_cell("board", {3, 0});
    window.wait_for_value("Population", "2");
    window.wait_for_value("Alive", "1");

    for (const char* keys : {"ctrl+a", "ctrl+c", "ctrl+v"}) window.key(keys);
    window.find("Put the pattern away");
    window.click_cell("board", {0, 5});
    window.wait_for_value("Population", "4");
    window.wait_for_value("Alive", "2");
    kill(window.process_id(), SIGTERM);
    EXPECT_EQ(window.wait_for_exit(), 130);
  }
  PetriWindow window(desktop, "--engine cpu");
  window.wait_for_value("Population", "4");
  window.key("space");
  window.wait_for_value("Population", "2");
  window.wait_for_value("Alive", "0");
}

TEST(SandboxWindow, SearchOpenAFindAndItsSoupAndIdentifyThem) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu --board infinite");
  window.click("Soup search");
  window.fill_in("Search rule", "Bugs");
  window.click("Search soups");
  EXPECT_THAT(window.value("Problem"), testing::HasSubstr("range 1"));
  window.fill_in("Search rule", "Life");
  window.fill_in("Seed root", "test");
  window.click("Search soups");
  wait_until("some soups", [&] { return window.value("Soups") != "0"; });
  window.click("Pause the search");
  window.find("Search soups");
  const std::string census = read_file(window.value("Census file"), SIZE_MAX);
  std::string soups = window.value("Soups");
  std::erase(soups, ',');
  EXPECT_THAT(census, testing::HasSubstr("\"soups\":" + soups + ","));

  const std::vector<Widget> widgets = window.settled_widgets();
  const auto rarest = std::ranges::find_if(
      widgets, [](const Widget& each) { return each.clickable && each.name.starts_with('x'); });
  ASSERT_NE(rarest, widgets.end());
  window.click(rarest->name);
  window.key("ctrl+shift+c");
  wait_until("the apgcode",
             [&] { return desktop.run("xclip -o -selection clipboard || true") == rarest->name; });

  window.click("Open its soup");
  window.key("ctrl+i");
  const std::string fate = window.value("Identified Fate");
  window.click("xs4_33");
  wait_until("a block to be selected",
             [&] { return window.shows("Selection") && window.value("Selection").ends_with(" 2x2"); });
  EXPECT_THAT(fate, testing::HasSubstr(window.value("Generation")));
  window.click("Identify what is selected now");
  window.wait_for_value("Identified Name", "block");
}

TEST(SandboxWindow, IdentifyKeepsToHalfOfTheMemoryBudget) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu --soup 16x16 --board infinite --rule B1/S --max-memory 4");
  window.wait_for("Paused at generation");
  window.key("ctrl+i");
  window.wait_for("outgrow half of the memory budget");
}

TEST(SandboxWindow, ShowsAPopulationPast64BitsExactly) {
  Desktop desktop;
  std::string tree = "[M2]\n#R B3/S23\n**$**$\n";
  for (int node = 1; node <= 32; ++node) tree += fmt::format("{0} {1} {1} {1} {1}\n", node + 3, node);
  write_file(desktop.home() / "blocks.mc", tree);
  PetriWindow window(desktop, "blocks.mc");
  const std::string two_to_the_66 = "73,786,976,294,838,206,464";
  window.wait_for_value("Population", two_to_the_66);
  window.key("p");
  window.move(window.find("Population chart").middle());
  window.wait_for_value("Charted Population", two_to_the_66);
}

TEST(SandboxWindow, ShowsTextAfterThePatternAndWhatTheReaderLeftOut) {
  Desktop desktop;
  write_file(desktop.home() / "notes.rle", "x = 3, y = 1\n3o!\nIt blinks for ever.\n");
  write_file(desktop.home() / "two.rle", "x = 2, y = 1\n2o!\nx = 1, y = 1\no!\n");
  {
    PetriWindow window(desktop, "--engine reference notes.rle");
    window.wait_for_value("Population", "3");
    window.key("i");
    window.wait_for("It blinks for ever.");
    window.key("Escape");
    const Process owner(desktop.environment() +
                        " exec xclip -quiet -selection clipboard two.rle 2>/dev/null");
    desktop.run("until xclip -o -selection clipboard; do sleep 0.1; done");
    window.key("ctrl+v");
    window.wait_for("nother pattern starts on line 3");
  }
  PetriWindow(desktop, "--engine reference two.rle").wait_for("nother pattern starts on line 3");
}

}  // namespace
}  // namespace petri::test
