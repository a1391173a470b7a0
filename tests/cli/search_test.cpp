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

TEST_F(Cli, AKilledSearchResumesToTheSameCensus) {
  const std::string search = "petri search --hashsoup 'a %s {}' --symmetry c2_4 --soups ";
  shell(search + "1e9 -o census.json & until [ -s census.json ]; do sleep 0.05; done; kill -KILL $!; wait");
  const std::uint64_t reached = nlohmann::json::parse(file("census.json"))["soups"];
  auto resumed = json(search + std::to_string(reached + 200) + " -o census.json");
  auto whole = json(search + std::to_string(reached + 200));
  EXPECT_EQ(resumed["soups_on_cpu"], 200);
  for (const char* field : {"soups", "objects", "methuselahs", "unsettled_seeds"})
    EXPECT_EQ(resumed[field], whole[field]) << field;
}

TEST_F(Cli, AnySeedOfASearchOpensAsInput) {
  for (const auto& [flags, input] :
       {std::pair{"--hashsoup root --symmetry D8_1", "--symmetry D8_1 --hashsoup "},
        {"--symmetric", "--soup 16x16 --symmetric --seed "},
        {"--soup 9x9 --seed 70", "--soup 9x9 --board infinite --seed "}}) {
    const auto rarest = json(std::string("petri search --soups 30 ") + flags)["objects"].back();
    const auto objects = json(std::string("petri identify ") + input + rarest["seeds"][0].dump())["objects"];
    EXPECT_TRUE(std::ranges::any_of(objects, [&](const auto& each) {
      return each["apgcode"] == rarest["apgcode"];
    })) << flags;
  }
}

TEST_F(Cli, ASearchRefusesWhatItCannotDoAndKeepsTheFile) {
  shell(
      "petri search --hashsoup a --soups 5 -o census.json; cp census.json before; head -c 99 before "
      ">cut.json");
  for (const auto& [flags, cause] : {std::pair{"--hashsoup b -o census.json", "another search"},
                                     {"-o acorn.rle", "not the result file"},
                                     {"--hashsoup a -o cut.json", "damaged"},
                                     {"--hashsoup a --symmetry C3", "D4_+2"},
                                     {"--symmetry C2_1", "add --hashsoup"},
                                     {"--hashsoup a --density 0.3", "leave out"},
                                     {"--engine gpu", "add --hashsoup"},
                                     {"--engine hashlife", "gpu or cpu"},
                                     {"--rule Bugs", "range 1"}})
    expect_refusal(std::string("petri search ") + flags, 2, cause);
  EXPECT_EQ(file("census.json"), file("before"));
}

TEST_F(Cli, IdentifyGivesCataloguesCodeForAPublishedSoup) {
  const auto answer = json("petri identify --hashsoup n_GcpqZ62YqD3310086454");
  EXPECT_EQ(answer["apgcode"], "xp46_033y133zzzckgsxsgkczydciczy4ccy0222");
  EXPECT_EQ(answer["fate"]["generation"], 123);
  EXPECT_EQ(answer["objects"].size(), 3);
  EXPECT_EQ(json("petri identify xq4_153 --rule LifeMajority")["name"], "glider");
}

TEST_F(Cli, AGunGetsItsPeriod) {
  const std::string gun = shell_word(source_path("assets/patterns/guns/gosper-glider-gun.rle"));
  const auto fate = json("petri run --until-stable --gens 3000 " + gun)["fate"];
  EXPECT_EQ(fate["kind"], "grows");
  EXPECT_EQ(fate["period"], 30);
}

}  // namespace
}  // namespace petri::test
