#include "cli/cli_test.h"

namespace petri::test {
namespace {

TEST_F(Cli, SearchFindsTheOctagonGlider) {
  const auto objects = json("petri search --rule Octagon --soups 300")["objects"];
  const auto glider =
      std::ranges::find_if(objects, [](const auto& object) { return object["fate"]["kind"] == "moves"; });
  ASSERT_NE(glider, objects.end());
  EXPECT_EQ((*glider)["cells"], 5);
  EXPECT_EQ((*glider)["fate"]["speed"], "c/3 diagonally");
}

TEST_F(Cli, SearchGivesUpOnSoupsThatExplode) {
  EXPECT_EQ(json("petri search --rule Seeds --soups 1 --gens 1e9")["unsettled"], 1);
}

}  // namespace
}  // namespace petri::test
