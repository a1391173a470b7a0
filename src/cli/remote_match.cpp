#include "cli/remote_match.h"

#include <fmt/format.h>

#include <condition_variable>

#include "base/stopwatch.h"
#include "cli/match_report.h"
#include "engines/chooser.h"
#include "game/match/match_clock.h"
#include "game/match/match_driver.h"
#include "game/remote/link.h"
#include "game/remote/qr_code.h"
#include "game/remote/remote_player.h"
#include "system/machine.h"

namespace petri::cli {
namespace {

class RemoteMatch {
 public:
  RemoteMatch(std::shared_ptr<remote::Exchange> exchange, RemoteOptions options, std::stop_token interrupt)
      : exchange_(std::move(exchange)),
        options_(std::move(options)),
        interrupt_(std::move(interrupt)),
        link_(remote::open_link(exchange_, [this] { news_.notify_one(); })) {}

  int run() {
    if (exchange_->hosting()) print_invitation();
    while (!exchange_->record()) wait_for_news();
    const Record start = *exchange_->record();
    setup_ = start.setup;
    const auto engine = make_engine(setup_.settings.universe, {.max_memory = default_memory_budget()});
    MatchDriver driver(replay(start, *engine, {interrupt_}),
                       {participant_for(Seat::first), participant_for(Seat::second)},
                       [this](const Match& match) { send(match); });
    const Match& match = driver.match();
    if (start.rounds[0] != Round{}) print_notice(fmt::format("carrying on from round {}", match.round()));
    send(match);
    MatchClock clock(setup_.clock_seconds, match.round());
    driver.play_to_end(*engine, {interrupt_}, [&] {
      if (exchange_->boards_differ()) return false;
      wait_for_news();
      follow_clock(clock, driver);
      return true;
    });
    if (options_.record) save_record(*options_.record, without_sealed_moves(record_of(match, setup_)));
    if (match.result()) await_farewell();
    if (exchange_->boards_differ()) {
      print_notice(
          fmt::format("the two sides' boards differ by round {}, so the match has no result; run petri "
                      "verify on both machines",
                      match.round()));
      return exit_code::difference;
    }
    MatchReport report(setup_, false);
    report.add(match);
    if (options_.record != "-") report.print(options_.json);
    return exit_code::done;
  }

 private:
  void print_invitation() const {
    const remote::Route& route = link_->route();
    print_notice("waiting for: petri join " +
                 (route.by_relay() ? invitation_of(route) : route.address + " --code " + route.code));
    if (!route.by_relay() || !errors_go_to_terminal() || exchange_->has_met()) return;
    if (const auto code = remote::qr_code_of(invitation_of(route)))
      fmt::print(stderr, "{}", for_terminal(*code));
    if (const auto warning = remote::warning_about(parse_site_url(route.address))) print_notice(*warning);
  }

  /// Nobody is here to decide whether to wait any longer, so a win on time is claimed as soon as it can be.
  void follow_clock(MatchClock& clock, MatchDriver& driver) const {
    const Seat rival = other(exchange_->own_seat());
    // The answers that have just arrived are in time.
    driver.collect_answers();
    MatchClock::Running running;
    running.turns[index_of(rival)] = driver.match().awaits(rival) && exchange_->has_met() && link_->online();
    clock.tick(age_.seconds(), driver.match().round(), running);
    if (exchange_->has_claimed_win()) driver.forfeit(other(rival), out_of_time);
    if (clock.is_past_grace(rival)) driver.forfeit(rival, out_of_time);
  }

  /// The seed is never read from the stored match: release 2.0.0 stored a host's default seed, 1, there.
  std::unique_ptr<Participant> participant_for(Seat seat) const {
    const Contestant& contestant = setup_.contestant(seat);
    if (contestant.remote()) return std::make_unique<remote::RemotePlayer>(exchange_);
    return std::make_unique<BlockingComputer>(
        make_player(contestant.player, {options_.seed, options_.seconds_to_move(setup_.clock_seconds)}),
        interrupt_);
  }

  void send(const Match& match) {
    exchange_->follow(record_of(match, setup_), match.cells_before_moves());
    link_->flush();
    unconnected_.restart();
  }

  /// Stays connected for a while after the end, because the other side may still lack the last move. If that
  /// side does not confirm the end in time, the exchange is kept, and the same command sends the move again.
  void await_farewell() {
    const double patience = std::min(30.0, options_.wait_seconds / 2);
    for (const Stopwatch watch; !exchange_->finished() && watch.seconds() < patience;) wait_for_news();
    if (exchange_->finished()) exchange_->discard();
  }

  void wait_for_news() {
    for (const std::string& notice : link_->take_notices()) print_notice(notice);
    link_->check();
    if (interrupt_.stop_requested()) throw Cancelled();
    if (link_->connected()) unconnected_.restart();
    if (unconnected_.seconds() > options_.wait_seconds)
      throw MachineError(
          "the other player is not connected; the match is kept, and the same command with the same --code "
          "carries on");
    std::unique_lock lock(mutex_);
    news_.wait_for(lock, std::chrono::milliseconds(20));
  }

  std::shared_ptr<remote::Exchange> exchange_;
  RemoteOptions options_;
  std::stop_token interrupt_;
  MatchSetup setup_;
  Stopwatch age_;
  Stopwatch unconnected_;
  std::mutex mutex_;
  std::condition_variable news_;
  std::shared_ptr<remote::Link> link_;
};

}  // namespace

void declare_wait(Arguments& arguments, RemoteOptions& options) {
  arguments.number("--wait", "SECONDS",
                   "How long to wait for a remote player who is not connected (default 600)",
                   options.wait_seconds, 0.1, 1e9);
}

int play_remote_match(const std::shared_ptr<remote::Exchange>& exchange, const RemoteOptions& options,
                      const std::stop_token& interrupt) {
  return RemoteMatch(exchange, options, interrupt).run();
}

}  // namespace petri::cli
