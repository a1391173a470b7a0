#include "cli/cli_test.h"

namespace petri::test {
namespace {

TEST_F(Cli, UntilStableGivesTheSameFateOnEveryEngine) {
  const auto fate = nlohmann::json::parse(R"({"kind":"settles","generation":1103,"period":2})");
  for (const std::string engine : {"gpu", "cpu", "reference", "hashlife"}) {
    const auto report = json("echo 'b2o$2o$bo!' | petri run - --until-stable --engine " + engine);
    EXPECT_EQ(report["fate"], fate) << engine;
    EXPECT_EQ(report["generation"], 1103) << engine;
    EXPECT_EQ(report["population"], 116) << engine;
  }
}

TEST_F(Cli, UntilStableNamesASpeedOrGivesUp) {
  EXPECT_EQ(json("petri run xq4_153 --until-stable")["fate"]["speed"], "c/4 diagonally");
  EXPECT_THAT(shell("petri run xq4_153 --until-stable").output,
              testing::HasSubstr("Moves at c/4 diagonally"));
  const auto report = json("petri run acorn.rle --until-stable --gens 5205");
  EXPECT_EQ(report["fate"]["kind"], "unknown");
  EXPECT_EQ(report["generation"], 5205);
}

}  // namespace
}  // namespace petri::test
