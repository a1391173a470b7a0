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

TEST_F(Cli, ASeriesRunsFromTheFirstGenerationToTheLast) {
  EXPECT_EQ(json("petri run acorn.rle --gens 5 --every 2")["series"].dump(), "[[0,7],[2,10],[4,11],[5,13]]");
  EXPECT_EQ(shell("petri run acorn.rle --gens 2 --every 2").output, "generation,population\n0,7\n2,10\n");
  EXPECT_EQ(json("petri run acorn.rle --until-stable --every 5000")["series"].back().dump(), "[5206,633]");
  EXPECT_EQ(json("petri run xq4_153 --gens 2^40 --every 2^38")["series"].size(), 5U);
  expect_refusal("petri run acorn.rle --gens 1e9 --every 1", 2, "--every");
}

}  // namespace
}  // namespace petri::test
