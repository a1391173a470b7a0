#include "cli/cli_test.h"

namespace petri::test {
namespace {

// Unlike the matches of relay_linux_test.cpp, this one needs no shell script as a bot, so it runs on Windows
// too.
TEST_F(Cli, BothSidesOfAMatchByLinkReportTheSame) {
  const auto guest = json(R"(export XDG_STATE_HOME=$PWD/state
first_match() { until grep -so "$1" "$2"; do kill -0 $! || exit 9; sleep 0.05; done; }
petri serve --listen 127.0.0.1:0 2>relay.err & relay=$!
trap 'kill $relay' EXIT
url=$(first_match 'http://.*' relay.err) || exit 9
petri match --preset harvest --rounds 3 --p1 easy --p2 remote --relay $url --wait 120 \
  --json >host.out 2>host.err & host=$!
trap 'wait $host; kill $relay' EXIT
$(first_match 'petri join.*' host.err) --as easy)");
  EXPECT_EQ(guest["games"][0]["rounds"], 3);
  EXPECT_EQ(guest, nlohmann::json::parse(file("host.out")));
}

}  // namespace
}  // namespace petri::test
