#include "cli/cli_test.h"

namespace petri::test {
namespace {

TEST_F(Cli, AWholeCommandStaysWithinItsBudget) {
  shell(
      "echo "
      "'24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!' "
      ">gun.rle");
  for (const std::string run : {"gun.rle --gens 2^25 -o out.rle", "--soup 12000x12000 -o out.mc"}) {
    ASSERT_EQ(shell("env time -f %M -o peak petri run --max-memory 64 " + run).exit_code, 0);
    const char* slack = std::getenv("PETRI_STRESS_SLACK_MIB");  // The sanitizers take memory of their own.
    EXPECT_LE(std::stoi(file("peak")) / 1024, 64 * 3 / 2 + 50 + (slack ? std::stoi(slack) : 0)) << run;
  }
}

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
