// The window among other programs: the clipboard, keyboard layouts, other windows and the command line.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

class DesktopTest : public testing::Test {
 protected:
  static constexpr const char* small_board = "--board torus:40x30 --engine reference";
  static constexpr const char* paste = "timeout 20 xclip -o -selection clipboard";

  /// Returns a program that owns the clipboard.
  std::unique_ptr<Process> copy_file(const std::string& name) {
    auto owner = std::make_unique<Process>(fmt::format(
        "{} exec xclip -quiet -selection clipboard {} 2>/dev/null", desktop_.environment(), name));
    wait_until("xclip",
               [&] { return desktop_.run(fmt::format("{} | cmp -s - {}; echo $?", paste, name)) == "0\n"; });
    return owner;
  }

  Desktop desktop_;
};

TEST_F(DesktopTest, TextOfOver16MibTravelsBothWaysAndReadersMayVanish) {
  std::string row;
  for (int pair = 0; pair < 1500; ++pair) row += "ob";
  std::string rle;
  for (int y = 0; y < 6000; ++y) rle += row + "$\n";
  write_file(desktop_.home() / "stripes.rle", rle + "!");
  const auto owner = copy_file("stripes.rle");
  PetriWindow window(desktop_, "--board infinite --engine cpu");
  window.wait_for_value("Population", "0");
  window.key("ctrl+shift+o");
  window.wait_for_value("Population", "9,000,000");

  window.key("ctrl+a");
  window.find("Selection");
  window.key("ctrl+c");
  wait_until("Petri to take the clipboard", [&] { return owner->exit_code().has_value(); });
  kill(window.process_id(), SIGSTOP);
  desktop_.run("timeout 0.2 xclip -o -selection clipboard || true");
  kill(window.process_id(), SIGCONT);
  desktop_.run("for t in 1 2 4; do timeout 0.0$t xclip -o -selection clipboard >/dev/null; done; true");
  EXPECT_EQ(desktop_.run(fmt::format("{} | tail -n +2 | tr -cd o | wc -c", paste)), "9000000\n");
  EXPECT_EQ(window.quit(), 0);
}

TEST_F(DesktopTest, AClipboardOwnerThatHangsDoesNotFreezeTheWindow) {
  write_file(desktop_.home() / "name.txt", "Größe");
  const auto owner = copy_file("name.txt");
  PetriWindow window(desktop_, small_board);
  window.click("Library");
  window.click("Search patterns");
  window.key("ctrl+v");
  window.wait_for_value("Search patterns", "Größe");

  kill(owner->id(), SIGSTOP);
  window.key("ctrl+v");
  window.click("Library");
  window.key("ctrl+v");
  window.key("space");
  window.wait_for_value("Generation", "1");
  window.wait_for("does not answer");
  kill(owner->id(), SIGKILL);

  window.click("Library");
  window.fill_in("Search patterns", "gun");
  for (const char* keys : {"ctrl+a", "ctrl+c"}) window.key(keys);
  EXPECT_EQ(desktop_.run(paste), "gun");
}

TEST_F(DesktopTest, ShortcutsFollowAnAzertyKeyboard) {
  desktop_.run("xdotool key shift; setxkbmap fr");
  PetriWindow window(desktop_, small_board);
  window.click("Library");
  window.fill_in("Search patterns", "gun");
  window.fill_in("Search patterns", "ant");
  EXPECT_EQ(window.value("Search patterns"), "ant");
  window.click("Library");
  window.click_cell("board", {0, 0});
  window.key("ctrl+a");
  window.find("Selection");
  for (const char* keys : {"ctrl+parenleft", "ctrl+shift+parenleft"}) {
    window.key(keys);
    window.find("Density");
    window.key("Escape");
  }
}

TEST_F(DesktopTest, LooksAtAPlaceTypedAsTwoNumbers) {
  PetriWindow window(desktop_, "--board infinite --engine reference");
  window.wait_for_value("Population", "0");
  window.key("ctrl+l");
  window.type("1000 1000");
  window.key("Return");
  EXPECT_THAT(window.value("board"), testing::StartsWith("1000 1000 "));
}

TEST_F(DesktopTest, SavingProposesTheFolderOfTheFileOnTheCommandLine) {
  write_user_file(desktop_.home() / ".config/petri/settings.json",
                  R"({"version": 1, "files": {"folder": "/usr"}})");
  write_file(desktop_.home() / "block.rle", "2o$2o!");
  PetriWindow window(desktop_, "--engine reference block.rle");
  window.wait_for_value("Population", "4");
  window.key("ctrl+s");
  window.find("File name");
  EXPECT_TRUE(window.shows(desktop_.home().string()));
}

TEST_F(DesktopTest, ARefusedFileOpensTheWindowWithTheReason) {
  write_file(desktop_.home() / "odd.rle", "x = 1, y = 1, rule = B9/S23\no!");
  PetriWindow window(desktop_, "--engine reference odd.rle");
  window.wait_for("B9/S23");
  window.wait_for_value("Population", "0");
  EXPECT_EQ(window.quit(), 2);
}

TEST_F(DesktopTest, ShowsThatItIsLoadingUntilTheBoardIsThere) {
  desktop_.run("mkfifo slow.rle");
  PetriWindow window(desktop_, "--engine reference slow.rle");
  window.find("Progress");
  desktop_.run("echo '3o!' > slow.rle");
  window.wait_for_value("Population", "3");
}

TEST_F(DesktopTest, TellsOfAFailedRecoveryFileAtTheFirstEditAndAtExit) {
  PetriWindow window(desktop_, small_board);
  window.wait_for_value("Population", "0");
  std::filesystem::create_directories(desktop_.home() / ".local/state/petri/recovery/1.cbor/taken");
  window.click_cell("board", {0, 0});
  window.wait_for("will not survive a crash");
  kill(window.process_id(), SIGTERM);
  EXPECT_EQ(window.wait_for_exit(), 130);
  EXPECT_THAT(read_file(desktop_.scratch("errors"), 1 << 20), testing::HasSubstr("could not be kept"));
}

}  // namespace
}  // namespace petri::test
