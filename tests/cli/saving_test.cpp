#include "cli/cli_test.h"

namespace petri::test {
namespace {

TEST_F(Cli, APopulationPast64BitsIsExactAndItsFileOpensAgain) {
  const std::string exact = "\"population\":18446744082299486209,";
  shell("printf 'x = 1, y = 1, rule = B12345678/S012345678\\no!' >fill.rle");
  EXPECT_THAT(shell("petri run fill.rle --gens 2^31 -o keep.mc --json").output, testing::HasSubstr(exact));
  EXPECT_THAT(shell("petri run keep.mc --json").output, testing::HasSubstr(exact));
  EXPECT_THAT(shell("petri run keep.mc").output, testing::HasSubstr("18,446,744,082,299,486,209"));
  // This run would take for ever, so the refusal comes before it.
  expect_refusal("petri run keep.mc --gens 2^59 -o keep.rle", 3, "save it as .mc");
}

TEST_F(Cli, APositionThatGollyWouldMisreadGetsAWarning) {
  EXPECT_THAT(shell("petri run xq4_153 --gens 2^34 -o far.rle").errors, testing::HasSubstr("Golly misreads"));
  EXPECT_EQ(shell("petri run xq4_153 --gens 2^34 -o far.mc").errors, "");
}

}  // namespace
}  // namespace petri::test
