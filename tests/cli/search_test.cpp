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

TEST_F(Cli, ASearchTakesAGenerationsRuleByCataloguesName) {
  const auto answer = json("petri search --rule g4b34s34 --hashsoup test --soups 30");
  EXPECT_EQ(answer["rule"], "34/34/4");
  EXPECT_EQ(answer["objects"][0]["apgcode"], "xp8_073_3_2");
  EXPECT_EQ(json("petri identify xp8_073_3_2 --rule g4b34s34")["fate"]["period"], 8);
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

TEST_F(Cli, ASecondSearchWithTheSameFileIsRefused) {
#ifdef _WIN32  // A Windows program sees no links of Linux's.
  const std::string first_name = "./census.json";
#else
  const std::string first_name = "link.json";
  shell("ln -s census.json link.json");
#endif
  const auto second =
      shell("petri search --hashsoup a --soups 1e9 -o " + first_name +
            " >/dev/null 2>&1 & "
            "until [ -s census.json ]; do sleep 0.05; done; "
            "petri search --hashsoup a --soups 10 -o census.json 2>&1; echo code $?; kill $!; wait");
  EXPECT_THAT(second.output, testing::HasSubstr("another search is writing to \"census.json\""));
  EXPECT_THAT(second.output, testing::HasSubstr("code 2"));
}

TEST_F(Cli, ASearchDoesNotResumeUnderAChangedRuleFile) {
  const auto write_rule = [this](const std::string& comment, const std::string& survival) {
    shell("printf '@RULE Mine\\n" + comment +
          "\\n@TABLE\\nn_states:2\\nneighborhood:Moore\\nsymmetries:permute\\n"
          "0,1,1,1,0,0,0,0,0,1\\n1,0,0,0,0,0,0,0,0,0\\n" +
          survival + "' >Mine.rule");
  };
  const std::string search = "petri search --rules . --rule Mine --soup 3x3 --gens 20 -o ";
  write_rule("First", "1,1,1,1,1,0,0,0,0,0\\n");
  json(search + "new.json --soups 20");
  nlohmann::json old = nlohmann::json::parse(file("new.json"));
  old.erase("rule_fingerprint");
  old["version"] = 1;
  shell("cat >old.json <<'END'\n" + old.dump() + "\nEND");

  write_rule("Changed", "1,1,1,1,1,1,0,0,0,0\\n");
  for (const char* name : {"new.json", "old.json"}) expect_refusal(search + name, 2, "has changed");
  write_rule("Only the comment differs", "1,1,1,1,1,0,0,0,0,0\\n");
  for (const char* name : {"new.json", "old.json"})
    EXPECT_EQ(json(search + name + " --soups 25")["soups_on_cpu"], 5);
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
      ">cut.json; sed 's/\"version\":2/\"version\":3/' before >later.json");
  for (const auto& [flags, cause] : {std::pair{"--hashsoup b -o census.json", "another search"},
                                     {"-o acorn.rle", "not a search result file"},
                                     {"--hashsoup a -o cut.json", "damaged"},
                                     {"--hashsoup a -o later.json", "later version"},
                                     {"--hashsoup a --symmetry C3", "D4_+2"},
                                     {"--symmetry C2_1", "add --hashsoup"},
                                     {"--hashsoup a --density 0.3", "leave out"},
                                     {"--engine gpu", "add --hashsoup"},
                                     {"--engine hashlife", "gpu or cpu"},
                                     {"--rule g4b34s34 --hashsoup a --engine gpu", "two-state"},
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
