#include "cli/remote_match.h"

#include <fmt/format.h>

#include <condition_variable>

#include "cli/match_report.h"
#include "engines/chooser.h"
#include "remote/link.h"
#include "system/machine.h"
#include "system/stopwatch.h"

namespace petri::cli {
namespace {

class RemoteMatch {
 public:
  RemoteMatch(std::shared_ptr<remote::Exchange> exchange, RemoteOptions options, std::stop_token interrupt)
      : exchange_(std::move(exchange)),
        options_(std::move(options)),
        interrupt_(std::move(interrupt)),
        link_(exchange_, [this] { news_.notify_one(); }) {}

  int run() {
    if (exchange_->hosting())
      print_notice(
          fmt::format("waiting for: petri join {} --code {}", link_.address(), exchange_->route().code));
    await([this] { return exchange_->record().has_value(); });
    const Record start = *exchange_->record();
    setup_ = start.setup;
    const auto engine = make_engine(setup_.settings.universe, {.max_memory = default_memory_budget()});
    Match match = replay(start, *engine, {interrupt_});
    if (start.rounds[0] != Round{}) print_notice(fmt::format("carrying on from round {}", match.round()));
    play(match, *engine);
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
  void play(Match& match, Engine& engine) {
    const Seat far = setup_.contestant(Seat::first).remote() ? Seat::first : Seat::second;
    const auto player =
        make_player(setup_.contestant(other(far)).player, {setup_.seed, options_.move_seconds});
    while (!match.result() && !exchange_->boards_differ()) {
      Cells board = match.cells();
      board.erase(match.reveal().placed);
      if (match.awaits(other(far))) {
        Answer answer = player->choose(match.view(other(far)), interrupt_);
        if (interrupt_.stop_requested()) throw Cancelled();
        submit_answer(match, other(far), std::move(answer));
      }
      tell(match, board);
      if (match.awaits(far)) hear_move(match, far);
      if (match.phase() == Match::Phase::running) run_round(match, engine, {interrupt_});
    }
    if (match.result()) tell(match, match.cells());
  }

  void tell(const Match& match, const Cells& board) {
    exchange_->follow(record_of(match, setup_), board);
    link_.flush();
  }

  void hear_move(Match& match, Seat far) {
    await(
        [&] { return exchange_->move(match.round()) || exchange_->forfeit() || exchange_->boards_differ(); });
    if (exchange_->was_hinted(match.round())) match.note_hint(far);
    if (std::optional<Move> move = exchange_->move(match.round()))
      return submit_answer(match, far, std::move(*move));
    if (std::optional<Forfeit> forfeit = exchange_->forfeit()) submit_answer(match, far, std::move(*forfeit));
  }

  /// The other side may still lack the last move. If it does not come back for it, the same command offers it
  /// again.
  void await_farewell() {
    constexpr double patience = 30;
    const Stopwatch watch;
    await([&] {
      return exchange_->finished() || watch.seconds() > std::min(patience, options_.wait_seconds / 2);
    });
    if (exchange_->finished()) exchange_->discard();
  }

  void await(const std::function<bool()>& done) {
    for (Stopwatch alone; !done();) {
      for (const std::string& notice : link_.take_notices()) print_notice(notice);
      link_.check();
      if (interrupt_.stop_requested()) throw Cancelled();
      if (link_.connected()) alone.restart();
      if (alone.seconds() > options_.wait_seconds)
        throw MachineError(
            "the other player is not connected; the match is kept, and the same command with the same --code "
            "carries on");
      std::unique_lock lock(mutex_);
      news_.wait_for(lock, std::chrono::milliseconds(20));
    }
  }

  std::shared_ptr<remote::Exchange> exchange_;
  RemoteOptions options_;
  std::stop_token interrupt_;
  MatchSetup setup_;
  std::mutex mutex_;
  std::condition_variable news_;
  remote::Link link_;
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
