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

TEST_F(Cli, RenderSaysWhatItCannotDo) {
  expect_refusal("petri render acorn.rle -o a.jpg", 2, ".png, .gif or .wav");
  expect_refusal("petri render acorn.rle --area 3,4 -o a.png", 2, "--area");
  expect_refusal("petri render acorn.rle --area 0,0,9000x9 --scale 2 -o a.png", 2, "16,384 pixels");
  expect_refusal("petri render acorn.rle --gens 1e9 -o a.wav", 2, "an hour");
  expect_refusal("petri render acorn.rle -o missing/a.gif", 3, "missing/a.gif");
}

}  // namespace
}  // namespace petri::test
