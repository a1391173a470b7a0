#include "cli/cli_test.h"
#include "system/machine.h"

namespace petri::test {
namespace {

/// Starts a host in the background, and sets $join to the command that it prints.
std::string hosting(const std::string& flags, const std::string& preset = "harvest") {
  return fmt::format(R"(export XDG_STATE_HOME=$PWD/state
: >host.err
petri match --preset {} --rounds 3 --listen 127.0.0.1:0 --wait 60 {} -o host.json --json >host.out 2>host.err &
host=$!
until grep -q 'petri join' host.err; do kill -0 $host || exit 9; sleep 0.05; done
join=$(grep -o 'petri join.*' host.err)
)",
                     preset, flags);
}

TEST_F(Cli, BothSidesOfARemoteMatchReportTheSame) {
  const auto guest =
      json(hosting("--p1 remote --p2 medium --clock 600") + "trap wait EXIT; $join --as easy -o guest.json");
  EXPECT_EQ(guest, nlohmann::json::parse(file("host.out")));
  EXPECT_EQ(guest["games"][0]["rounds"], 3);
  EXPECT_EQ(nlohmann::json::parse(file("guest.json"))["settings"]["clock"], 600);
  EXPECT_EQ(json("petri replay guest.json"), json("petri replay host.json"));
  EXPECT_EQ(shell("ls state/petri/remote").output, "");
}

TEST_F(Cli, BothComputersOfARemoteMatchAreUnpredictableUnlessTheHostGivesASeed) {
  const auto first_moves = [&](const std::string& flags) {
    json(hosting("--p1 easy --p2 remote --pieces 40 " + flags) + "trap wait EXIT; $join --as easy");
    return nlohmann::json::parse(file("host.json"))["rounds"][0]["moves"];
  };
  const auto one = first_moves("");
  const auto another = first_moves("");
  EXPECT_NE(one[0], another[0]);
  EXPECT_NE(one[1], another[1]);
  EXPECT_EQ(first_moves("--seed 7")[0], first_moves("--seed 7")[0]);
}

TEST_F(Cli, AMatchThatRelease2HostedResumesWithoutItsKnownSeed) {
  // The stored host is `easy` with seed 1, and has sealed its first move.
#ifdef _WIN32  // XDG_STATE_HOME means nothing there.
  const std::string stored =
      R"("$WINEPREFIX"/drive_c)" + shell_word(user_folder(UserFolder::state) / "remote");
#else
  const std::string stored = "state/petri/remote";
#endif
  const std::string restore = fmt::format("mkdir -p {0}; cp {1}/* {0}\n", stored,
                                          shell_word(source_path("tests/cli/samples/hosted-2.0.0")));
  const auto hosts_moves = [&] {
    json(restore + hosting("--p1 easy --p2 remote --code a-code-for-the-stored-sample", "quick") +
         "trap wait EXIT; $join --as easy");
    const auto rounds = nlohmann::json::parse(file("host.json"))["rounds"];
    return std::pair{rounds[0]["moves"][0], rounds[1]["moves"][0].dump() + rounds[2]["moves"][0].dump()};
  };
  const auto one = hosts_moves();
  const auto another = hosts_moves();
  EXPECT_EQ(one.first, another.first);
  EXPECT_NE(one.second, another.second);
}

#ifndef _WIN32  // The bot is a line for /bin/sh.
TEST_F(Cli, AKilledGuestCarriesOnAndAWrongCodeIsTold) {
  const Outcome outcome = shell(hosting("--p1 easy --p2 remote") + R"(
${join}x --as easy; echo "wrong $?"
$join --move-time 120 --as 'exec:read turn; echo {\"place\":[[5,5]]}; read turn; touch second; sleep 60' & guest=$!
until test -e second; do sleep 0.05; done
kill -9 $guest
$join --as easy -o guest.json; wait $host; echo "host $?")");
  EXPECT_THAT(outcome.output, testing::AllOf(testing::HasSubstr("wrong 2"), testing::HasSubstr("host 0")));
  EXPECT_THAT(outcome.errors,
              testing::AllOf(testing::HasSubstr("code is wrong"), testing::HasSubstr("from round")));
  EXPECT_EQ(nlohmann::json::parse(file("host.json"))["rounds"][0]["moves"][1].dump(), "[[5,5]]");
}
#endif

TEST_F(Cli, HostingNeedsOneRemoteSeatAndAnAddress) {
  const std::string petri = "XDG_STATE_HOME=$PWD/state petri ";
  expect_refusal(petri + "match --p1 easy --p2 remote", 2, "--listen");
  expect_refusal(petri + "match --p1 easy --p2 easy --listen 127.0.0.1:0", 2, "remote");
  expect_refusal(petri + "match --p1 easy --p2 remote --listen nonsense", 2, "ADDRESS:PORT");
  expect_refusal(petri + "join 127.0.0.1:99999 --code x --as easy", 2, "ADDRESS:PORT");
}

TEST_F(Cli, FlagsOverrideAPresetAndItsRecordRenders) {
  const auto game =
      json("petri match --rounds 2 --gens 5 --preset Harvest --p1 rung2 --p2 easy -o m.json")["games"][0];
  EXPECT_EQ(game["rounds"], 2);
  EXPECT_EQ(game["standings"].back(), game["score"]);
  EXPECT_EQ(json("petri render m.json -o m.gif")["frames"], 11);
  EXPECT_EQ(json("petri render m.json -o m.wav")["generation"], 10);
  expect_refusal("petri match --preset chess --p1 easy --p2 easy", 2, "harvest");
}

}  // namespace
}  // namespace petri::test
