#include "cli/cli_test.h"

namespace petri::test {
namespace {

TEST_F(Cli, MatchReportsASeriesByEntrant) {
  const auto report = json("petri match --p1 easy --p2 'exec:exit 3' --games 4 --alternate");
  EXPECT_EQ(report["wins"], nlohmann::json::array({4, 0}));
  EXPECT_EQ(report["draws"], 0);
  EXPECT_NEAR(report["interval"][0].get<double>(), 0.5101, 1e-4);
  EXPECT_EQ(report["games"][1], nlohmann::json::parse(R"({"winner":1,"score":[0,0],"rounds":1,"end":"forfeit",
      "reason":"exited with status 3 before answering","swapped":true})"));
}

TEST_F(Cli, MatchRecordsAnyGameOfASeriesByItsSeed) {
  const std::string match =
      "petri match --p1 medium --p2 easy --rule OctagonMajority --board plane:40x30 --pieces 25 --gens 9 "
      "--rounds 3";
  const auto third = json(match + " --seed 5 --games 3")["games"][2];
  EXPECT_EQ(json(match + " --seed 7 -o game.json")["games"][0], third);
  EXPECT_EQ(json("petri replay game.json"), third);
  EXPECT_EQ(json(match + " --seed 7 -o - | petri replay -"), third);
}

TEST_F(Cli, MatchRefusesBadSettings) {
  expect_refusal("petri match --p1 wizard --p2 easy", 2, "not a player");
  const std::string match = "petri match --p1 easy --p2 easy ";
  expect_refusal(match + "--rule Life", 2, "two-colour");
  expect_refusal(match + "--board infinite", 2, "bounded");
  expect_refusal(match + "--board torus:8192x64", 2, "width");
  expect_refusal(match + "--pieces 0", 2, "--pieces");
  expect_refusal(match + "--games 2 -o game.json", 2, "one game");
  expect_refusal(match + "-o missing/game.json", 3, "cannot write");
}

}  // namespace
}  // namespace petri::test
