#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/shell.h"
#include "system/files.h"

namespace petri::test {
namespace {

class Installed : public testing::Test {
 protected:
  Installed() { output_of(fmt::format("cmake --install {} --prefix usr", shell_word(PETRI_BUILD_FOLDER))); }

  std::string output_of(const std::string& script) const {
    const Outcome outcome = run_shell(fmt::format("cd {} && {}", shell_word(folder_.path()), script));
    EXPECT_EQ(outcome.exit_code, 0) << outcome.output << outcome.errors;
    return outcome.output;
  }

  /// As a desktop would tell it.
  std::string type_of(const std::string& name, std::string_view content) const {
    write_file(folder_ / name, content);
    return output_of("XDG_DATA_HOME=$PWD/none XDG_DATA_DIRS=$PWD/usr/share:/usr/share gio info " + name +
                     " | sed -n 's/.*standard::content-type: //p'");
  }

 private:
  ScratchFolder folder_;
};

TEST_F(Installed, AnotherProjectFindsAndUsesTheCore) {
  output_of(
      fmt::format("CXX={} cmake -G Ninja -S {} -B build -DCMAKE_PREFIX_PATH=$PWD/usr && cmake --build build",
                  shell_word(PETRI_COMPILER), shell_word(source_path("examples/cpp"))));
  EXPECT_THAT(output_of("build/acorn"),
              testing::AllOf(testing::HasSubstr("5,206"), testing::HasSubstr("\n41 blinker\n34 block\n")));
}

TEST_F(Installed, TheDesktopKnowsAPatternByItsContent) {
  for (const char* content :
       {"x = 3, y = 1\n3o!\n", "x=3,y=1\n3o!\n", "#N Blinker\nx = 3, y = 1\n3o!\n",
        "\xef\xbb\xbf#C Saved\r\nx = 3, y = 1\r\n3o!\r\n", "# Plain\nx = 3, y = 1\n3o!\n"}) {
    for (const char* name : {"blinker.rle", "download"})
      EXPECT_EQ(type_of(name, content), "application/x-life-rle\n") << name << content;
  }
  EXPECT_EQ(type_of("notes", "x = 3\nprint(x)\n"), "text/plain\n");
}

}  // namespace
}  // namespace petri::test
