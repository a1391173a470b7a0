#include <fmt/format.h>
#include <gmock/gmock.h>
#include <stb_image_write.h>

#include "formats/pattern_file.h"
#include "support/samples.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri::test {
namespace {

using testing::HasSubstr;

void expect_refusal(const std::string& bytes, const std::string& cause) {
  EXPECT_THAT([&] { read_pattern(bytes); }, testing::ThrowsMessage<InputError>(HasSubstr(cause))) << cause;
}

std::string zipped(const std::vector<std::pair<std::string, std::string>>& files) {
  const ScratchFolder folder;
  std::string names;
  for (const auto& [name, bytes] : files) {
    write_file(folder / name, bytes);
    names += " " + shell_word(folder / name);
  }
  run_shell(fmt::format("python3 -m zipfile -c {} {}", shell_word(folder / "all.zip"), names));
  return read_file(folder / "all.zip", SIZE_MAX);
}

TEST(Zip, OpensItsFirstPatternWithItsRuleAndNamesWhatItLeaves) {
  const std::string archive =
      zipped({{"._a.rle", "junk"},
              {"run.lua", "os.exit()"},
              {"a.rle", "x = 1, y = 1, rule = Fade\nB!"},
              {"b.rle", "o!"},
              {"Fade.rule", "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n2001"}});
  const OpenedPattern opened = read_pattern(archive);
  EXPECT_EQ(evolved(opened.pattern.universe, std::get<Cells>(opened.pattern.content), 1), picture({"A"}));
  EXPECT_THAT(opened.notices, testing::ElementsAre(HasSubstr("1 other pattern"), HasSubstr("1 script")));
  expect_refusal(archive.substr(0, archive.size() - 30), "damaged or cut off");
  expect_refusal(zipped({{"run.lua", ""}}), "never runs scripts");
  expect_refusal(zipped({{"a.rle", "x = 1, y = 1\n0o!"}}), "\"a.rle\", line 2");
  expect_refusal(zipped({{"a.rle", archive}}), "binary");
}

TEST(Picture, PixelsThatAreNotWhiteAreAlive) {
  constexpr std::uint32_t white = 0xffffffff;
  const std::array<std::uint32_t, 9> pixels{white,      0xff000000, white,      0,         white,
                                            0xff0000ff, 0xff808080, 0xff000000, 0xfffeffff};
  const ScratchFolder folder;
  stbi_write_png((folder / "a.png").string().c_str(), 3, 3, 4, pixels.data(), 0);
  stbi_write_bmp((folder / "a.bmp").string().c_str(), 3, 3, 4, pixels.data());
  for (const char* name : {"a.png", "a.bmp"}) {
    const std::string bytes = read_file(folder / name, SIZE_MAX);
    EXPECT_EQ(std::get<Cells>(read_pattern(bytes).pattern.content), glider()) << name;
    expect_refusal(bytes.substr(0, bytes.size() - 20), "cut off");
  }
  std::string huge = read_file(folder / "a.png", SIZE_MAX);
  huge[18] = huge[22] = 0x30;
  expect_refusal(huge, "passes the limit");
}

TEST(MCell, HasManyStatesAndNamesGamesThatPetriLacks) {
  const Pattern pattern =
      read_pattern("#MCell 4.20\r\n#GAME Generations\r\n#RULE /2/30\r\n#D Note\r\n#L 2a\r\n#L B").pattern;
  EXPECT_EQ(std::get<Cells>(pattern.content).census().of(26), 2U);
  EXPECT_THAT(pattern.description.comments, testing::ElementsAre("Note"));
  expect_refusal("#MCell 4.20\n#GAME Margolus\n#RULE MS,D0;8\n#L A",
                 "line 3: Petri does not read the rules of MCell's game \"Margolus\"");
  expect_refusal("#MCell 4.20\n#L A3", "cut off");
}

TEST(Apgcode, CodesWithoutCellsSayWhy) {
  expect_refusal("ov_s112", "too large to encode");
  expect_refusal("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "grows steadily");
  expect_refusal("zz_LINEAR", "holds no cells");
}

}  // namespace
}  // namespace petri::test
