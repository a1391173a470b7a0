#include "game/remote/qr_code.h"

#include <gmock/gmock.h>

#include "game/remote/invitation.h"

namespace petri::remote {
namespace {

TEST(QrCodes, ALinksCodeHasItsCornerMarksInsideAQuietZone) {
  const QrCode code = qr_code_of("https://petri.example/#join=01234-56789-abcde-fghjk-mnpqr").value();
  ASSERT_EQ(code.size, 4 + 33 + 4);
  const auto row = [&](int y) {
    std::string modules;
    for (int x = 0; x < code.size; ++x) modules += code.is_dark(x, y) ? '#' : '.';
    return modules;
  };
  for (const int y : {0, 3, 37, 40}) EXPECT_EQ(row(y), std::string(41, '.'));
  EXPECT_THAT(row(4), testing::AllOf(testing::StartsWith("....#######."), testing::EndsWith(".#######....")));
  EXPECT_THAT(row(34), testing::StartsWith("....#.###.#."));
  EXPECT_THAT(for_terminal(code), testing::HasSubstr("m    █▀▀▀▀▀█ "));
  EXPECT_EQ(std::ranges::count(for_terminal(code), '\n'), 21);
  EXPECT_FALSE(qr_code_of(std::string(426, 'x')));
}

TEST(QrCodes, TheHostIsWarnedOfALinkThatNoPhoneCanOpen) {
  const auto warning = [](const char* url) { return warning_about(parse_site_url(url)).value_or(""); };
  for (const char* url : {"http://127.0.0.1:7358", "https://LocalHost", "http://[::1]:7358"})
    EXPECT_THAT(warning(url), testing::HasSubstr("only on this computer"));
  EXPECT_THAT(warning("http://192.168.1.5:7358"), testing::HasSubstr("desktop program"));
  EXPECT_EQ(warning("https://petri.example"), "");
}

}  // namespace
}  // namespace petri::remote
