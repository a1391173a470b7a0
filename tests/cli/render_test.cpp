#include "cli/cli_test.h"

namespace petri::test {
namespace {

TEST_F(Cli, RenderMakesTheSameFilesOnEveryEngine) {
  for (const auto& [extension, start] : {std::pair{"png", "\x89PNG"}, {"gif", "GIF89a"}, {"wav", "RIFF"}}) {
    for (const char* engine : {"reference", "gpu", "cpu", "hashlife"}) {
      const std::string name = fmt::format("{}.{}", engine, extension);
      EXPECT_EQ(json(fmt::format("petri render acorn.rle --skip 5 --gens 12 --size 200 --engine {} -o {}",
                                 engine, name))["generation"],
                17);
      EXPECT_TRUE(file(name).starts_with(start)) << name;
      EXPECT_TRUE(file(name) == file(fmt::format("reference.{}", extension))) << name;
    }
  }
}

TEST_F(Cli, RenderTakesAnAreaAScaleAndAStep) {
  const auto report = json("petri render acorn.rle --area -8,-4,20x10 --scale 3 --gens 10 --step 5 -o A.GIF");
  EXPECT_EQ(report["width"], 60);
  EXPECT_EQ(report["height"], 30);
  EXPECT_EQ(report["frames"], 3);
}

TEST_F(Cli, ALoopIsOnePeriodWhereverItStarts) {
  for (const char* board : {"infinite", "torus:12x12"}) {
    EXPECT_EQ(json(fmt::format("petri render xq4_153 --board {} --loop -o a.gif", board))["frames"], 4);
    json(fmt::format("petri render xq4_153 --board {} --loop --skip 24 -o b.gif", board));
    EXPECT_TRUE(file("a.gif") == file("b.gif")) << board;
  }
  EXPECT_EQ(json("echo 10o! | petri render - --loop -o a.gif")["frames"], 15);
  EXPECT_EQ(json("echo "
                 "'24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
                 "11bo3bo$12b2o!' | petri render - --loop --gens 2000 -o a.gif")["frames"],
            30);
  expect_refusal("petri render acorn.rle --loop -o a.gif", 2, "settles");
  expect_refusal("petri render xq4_153 --loop -o a.png", 2, ".gif");
}

TEST_F(Cli, AnyFrameRateIsRightOnAverage) {
  json("echo 10o! | petri render - --loop --fps 30 -o a.gif");
  const std::string gif = file("a.gif");
  int hundredths = 0;
  for (std::size_t at = 0; (at = gif.find("\x21\xf9\x04", at)) != std::string::npos; ++at)
    hundredths += gif[at + 4];
  EXPECT_EQ(hundredths, 50);
}

TEST_F(Cli, RenderSaysWhatItCannotDo) {
  expect_refusal("petri render acorn.rle -o a.jpg", 2, ".png, .gif or .wav");
  expect_refusal("petri render acorn.rle --area 3,4 -o a.png", 2, "--area");
  expect_refusal("petri render acorn.rle --area 0,0,9000x9 --scale 2 -o a.png", 2, "16,384 pixels");
  expect_refusal("petri render acorn.rle --gens 1e9 -o a.wav", 2, "an hour");
  expect_refusal("petri render acorn.rle -o missing/a.gif", 3, "missing/a.gif");
}

}  // namespace
}  // namespace petri::test
