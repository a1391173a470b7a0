#include "cli/cli_test.h"

namespace petri::test {
namespace {

/// Starts a save that takes a while, and goes on once its draft has some bytes.
const std::string during_a_save = R"sh(petri run --soup 8000x8000 -o acorn.rle >/dev/null & job=$!
    until [ -s "$(ls .petri-*.part 2>/dev/null)" ] || ! kill -0 $job; do sleep 0.01; done
)sh";

TEST_F(Cli, ASaveOutlastsTheLossOfItsTerminal) {
  EXPECT_EQ(shell(during_a_save + "kill -HUP $job; sleep 0.02; kill -HUP $job; wait $job").exit_code, 0);
  EXPECT_EQ(shell("ls -A").output, "acorn.rle\n");
  EXPECT_EQ(json("petri run acorn.rle")["bounds"]["width"], 8000);
}

TEST_F(Cli, ASecondInterruptLeavesNoDraft) {
  const std::string earlier = file("acorn.rle");
  EXPECT_EQ(shell(during_a_save + "kill -INT $job; kill -TERM $job; wait $job").exit_code / 128, 1);
  EXPECT_EQ(shell("ls -A").output, "acorn.rle\n");
  EXPECT_EQ(file("acorn.rle"), earlier);
}

TEST_F(Cli, SavingToStandardOutputByNameAppendsAsTheShellAsked) {
  const std::string match = "petri match --p1 easy --p2 easy --rounds 1 -o ";
  const Outcome apart = shell(match + "game.json");
  shell("echo earlier >log; " + match + "/dev/stdout >>log; " + match + "/dev/fd/1 >fresh");
  EXPECT_EQ(file("fresh"), file("game.json") + apart.output);
  EXPECT_EQ(file("log"), "earlier\n" + file("fresh"));
}

TEST_F(Cli, TheDefaultBudgetFitsTheAddressSpace) {
  for (const std::string limit : {"ulimit -v 3000000; ", "ulimit -d 1000000; "}) {
    EXPECT_EQ(json(limit + "petri run xq4_153 --gens 2^40")["population"], 5);
  }
}

}  // namespace
}  // namespace petri::test
