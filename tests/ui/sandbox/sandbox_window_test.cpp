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
    window.wait_for_value("Engine", "gpu");

    window.click("Compare with CPU");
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

}  // namespace
}  // namespace petri::test
