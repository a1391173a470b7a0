#include <thread>

#include "game/match/match_support.h"
#include "game/play/match_session.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri {
namespace {

using namespace petri::test;

/// A connection with no network. The test carries the statements across.
class PretendLink final : public remote::Link {
 public:
  explicit PretendLink(std::shared_ptr<remote::Exchange> exchange) : Link(std::move(exchange), [] {}) {}

  void flush() override {}
  bool online() const override { return reaches_relay; }
  using Link::set_connected;

  bool reaches_relay = true;
};

/// Sessions whose time passes only when the test says so.
class Timed : public testing::Test {
 protected:
  struct Side {
    std::shared_ptr<PretendLink> link;
    std::unique_ptr<MatchSession> session;

    MatchSession* operator->() const { return session.get(); }
  };

  MatchStart start_of(const Record& record) const {
    ReferenceEngine engine(setup.settings.universe);
    return {record, engine};
  }
  void begin(Side& side, const std::shared_ptr<remote::Exchange>& exchange) {
    MatchStart start = start_of(*exchange->record());
    start.exchange = exchange;
    start.link = side.link = std::make_shared<PretendLink>(exchange);
    side.session = std::make_unique<MatchSession>(std::move(start), services);
    side->update();
  }
  void host_a_match() {
    setup.contestants[1].player = remote_player;
    begin(host, remote::Exchange::host(scratch / "host", route, setup));
  }
  void join(const std::shared_ptr<remote::Exchange>& exchange) {
    exchange->introduce(host->exchange()->statements().front());
    host->exchange()->introduce(exchange->statements().front());
    begin(guest, exchange);
    for (const Side* side : {&host, &guest}) side->link->set_connected(true);
    talk();
  }
  void join() { join(remote::Exchange::guest(scratch / "guest", route, "human")); }
  void restart_guest() {
    guest.session.reset();
    begin(guest, remote::unfinished_exchanges(scratch / "guest").at(0));
  }
  void talk() {
    for (const auto& [from, to] :
         {std::pair{&host, &guest}, {&guest, &host}, {&host, &guest}, {&guest, &host}}) {
      for (const std::string& statement : (*from)->exchange()->statements())
        (*to)->exchange()->hear(statement);
      (*to)->update();
    }
  }
  void pass(int seconds) {
    for (int second = 0; second < seconds; ++second) {
      ++now;
      for (const Side* side : {&host, &guest}) {
        if (side->session) (*side)->update();
      }
    }
  }
  void until(const Side& side, const std::function<bool()>& holds) {
    for (const Stopwatch watch; !holds(); side->update()) {
      ASSERT_LT(watch.seconds(), 60);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  void until_round(const Side& side, int round) {
    until(side, [&] { return side->match().round() == round; });
  }

  ScratchFolder scratch;
  MatchSetup setup{
      .settings = small_match(20, 8, 2), .contestants = {{{"Ada"}, {"Bo"}}}, .clock_seconds = 20};
  remote::Route route{"https://petri.example/", "a-code"};
  double now = 1000;
  MatchServices services{.seconds_now = [this] { return now; }};
  Side host;
  Side guest;
};

TEST_F(Timed, WithoutAClockATurnNeverEnds) {
  setup.clock_seconds = 0;
  host_a_match();
  join();
  pass(100);
  host->claim_win();
  EXPECT_EQ(host->stage(), Stage::turn);
  EXPECT_FALSE(host->clock().is_ticking());
}

TEST_F(Timed, EachPersonAtOneScreenHasTheWholeTimeAndThenPlaysTheDraft) {
  host.session = std::make_unique<MatchSession>(MatchStart(setup), services);
  for (const Coord x : {-5, 5}) {
    pass(50);
    ASSERT_EQ(host->stage(), Stage::hand_over) << "the clock waits for Start turn";
    host->start_turn();
    host->update();
    host->turn()->click({x, 0});
    pass(19);
    EXPECT_EQ(host->stage(), Stage::turn);
    pass(1);
  }
  EXPECT_EQ(host->match().rounds()[0].moves[0], (Move{{-5, 0}}));
  EXPECT_EQ(host->match().rounds()[0].moves[1], (Move{{5, 0}}));
  pass(100);
  EXPECT_EQ(host->stage(), Stage::reveal) << "nobody else is waiting";
  host->playback().skip();
  until_round(host, 2);
  EXPECT_EQ(host->clock().seconds_left(Seat::first), 20);
  EXPECT_EQ(host->record().turn.seconds_used, 0);
}

TEST_F(Timed, ALocalMatchResumesWithTheTimeThatWasLeft) {
  const std::filesystem::path file = scratch / "match.json";
  host.session = std::make_unique<MatchSession>(MatchStart(setup), services, file);
  host->start_turn();
  host->update();
  host->turn()->click({-5, 0});
  pass(12);
  host.session.reset();
  pass(1000);
  host.session = std::make_unique<MatchSession>(start_of(read_record(file)), services, file);
  host->start_turn();
  host->update();
  EXPECT_EQ(host->clock().seconds_left(Seat::first), 8);
}

TEST_F(Timed, TheHostsClockWaitsForTheGuest) {
  host_a_match();
  pass(200);
  join();
  pass(5);
  for (const Seat seat : both_seats) {
    EXPECT_EQ(host->clock().seconds_left(seat), 15);
    EXPECT_EQ(guest->clock().seconds_left(seat), 15);
  }
}

TEST_F(Timed, RestartingAgainAndAgainGainsNoTimeAndKeepsTheDraft) {
  host_a_match();
  join();
  guest->turn()->click({5, 0});
  for (int restart = 0; restart < 20; ++restart) {
    ASSERT_EQ(guest->stage(), Stage::turn);
    now += 0.5;
    guest->update();
    restart_guest();
  }
  EXPECT_EQ(guest->match().rounds()[0].moves[1], (Move{{5, 0}}));
}

TEST_F(Timed, ARivalWhoIsGoneForfeitsOnlyAfterTheGraceAndOnlyIfClaimed) {
  host_a_match();
  join();
  guest.session.reset();
  pass(79);
  host->claim_win();
  EXPECT_EQ(host->stage(), Stage::thinking);
  pass(100);
  EXPECT_EQ(host->stage(), Stage::thinking);
  host->claim_win();
  EXPECT_EQ(host->match().result(), (MatchResult{Seat::first, {}, 1, Ending::forfeit, "ran out of time"}));

  restart_guest();
  guest->finish_turn();
  talk();
  EXPECT_EQ(guest->exchange()->move(1), std::nullopt) << "a late move must not carry the match on";
  EXPECT_EQ(guest->match().result(), host->match().result());
  EXPECT_TRUE(remote::unfinished_exchanges(scratch / "guest").empty());
}

TEST_F(Timed, ThisSidesOwnOutageOrSleepIsNotChargedToTheRival) {
  host_a_match();
  join();
  host.link->reaches_relay = false;
  pass(500);
  host.link->reaches_relay = true;
  host->update();
  now += 500;
  host->update();
  EXPECT_GT(host->clock().seconds_left(Seat::second), 0);
}

TEST_F(Timed, AMatchWhoseBoardsDifferCannotBeClaimed) {
  host_a_match();
  join();
  guest.session.reset();
  host->exchange()->hear(R"({"round":1,"seal":"a seal","board":"another board"})");
  pass(100);
  host->claim_win();
  EXPECT_TRUE(host->exchange()->boards_differ());
  EXPECT_EQ(host->match().result(), std::nullopt);
}

TEST_F(Timed, ASideThatCannotSaveItsMoveAndSoCannotSendItCannotClaim) {
  host_a_match();
  join();
  guest.session.reset();
  std::filesystem::remove_all(scratch / "host");
  write_file(scratch / "host", "a file in the folder's place");
  pass(100);
  host->claim_win();
  EXPECT_EQ(host->stage(), Stage::thinking);
}

TEST_F(Timed, TheClockDoesNotRestartAFailedEngine) {
  services.worker.simulation.timeline.engines.kinds.clear();
  host_a_match();
  join();
  until(host, [&] { return host->playback().runner().worker().ended(); });
  pass(20);
  talk();
  pass(40);
  EXPECT_EQ(host->stage(), Stage::reveal);
}

TEST_F(Timed, APlayerCannotStallAtTheReveal) {
  host_a_match();
  join();
  pass(20);
  talk();
  pass(29);
  ASSERT_EQ(guest->stage(), Stage::reveal);
  pass(1);
  until_round(guest, 2);
  EXPECT_TRUE(guest->clock().runs_for(Seat::second));
}

constexpr const char* claim = R"({"end":"","resigned":false,"claimed":true})";

TEST_F(Timed, AClaimInAMatchWithNoClockForfeits) {
  setup.clock_seconds = 0;
  host_a_match();
  join();
  host->exchange()->hear(claim);
  host->update();
  EXPECT_EQ(host->match().result().value().winner, Seat::first);
}

TEST_F(Timed, AClaimBeforeTheTimeCanBeUpForfeits) {
  setup.clock_seconds = clock_range.most;
  host_a_match();
  join();
  for (const Side* side : {&host, &guest}) {
    (*side)->exchange()->hear(claim);
    (*side)->update();
    EXPECT_EQ((*side)->match().result().value().winner, (*side)->exchange()->own_seat());
    EXPECT_EQ((*side)->match().result().value().reason, "claimed a win on time before the time was up");
  }
}

TEST_F(Timed, AClaimInAMatchByFileForfeits) {
  route = {};
  host_a_match();
  join();
  restart_guest();
  guest->exchange()->hear(claim);
  guest->update();
  EXPECT_EQ(guest->match().result().value().winner, Seat::second);
}

using Rematch = Timed;

TEST_F(Rematch, BeginsWhenBothHaveAskedAndTheFirstLinkLeadsToIt) {
  host_a_match();
  join();
  std::string last_code = route.code;
  for (Side* const asker : {&guest, &host}) {
    Side& accepter = asker == &host ? guest : host;
    (*asker)->resign((*asker)->exchange()->own_seat());
    talk();
    (*asker)->ask_for_rematch();
    talk();
    EXPECT_TRUE(accepter->exchange()->rematch_wishes().other);
    EXPECT_FALSE(host->take_agreed_rematch() || guest->take_agreed_rematch());
    accepter->ask_for_rematch();
    talk();

    const auto hosted = host->take_agreed_rematch();
    const auto joined = guest->take_agreed_rematch();
    ASSERT_TRUE(hosted && joined);
    EXPECT_FALSE(host->take_agreed_rematch());
    EXPECT_EQ(hosted->route().code, joined->route().code);
    EXPECT_NE(std::exchange(last_code, hosted->route().code), hosted->route().code);
    begin(host, hosted);
    join(joined);
    EXPECT_EQ(host->setup(), setup);
    EXPECT_EQ(guest->person(), Seat::second);
    EXPECT_EQ(guest->setup().clock_seconds, 20);
    EXPECT_EQ(remote::Exchange::guest(scratch / "guest", route, "human")->route().code, last_code);
  }
}

TEST_F(Rematch, ADirectGuestCallsOnlyOnceTheHostHasFreedItsPort) {
  route.address = "127.0.0.1:7357";
  host_a_match();
  join();
  host->resign(Seat::first);
  talk();
  host->ask_for_rematch();
  guest->ask_for_rematch();
  talk();
  EXPECT_FALSE(guest->take_agreed_rematch());
  EXPECT_TRUE(host->take_agreed_rematch());
  guest.link->set_connected(false);
  EXPECT_TRUE(guest->take_agreed_rematch());
}

}  // namespace
}  // namespace petri
