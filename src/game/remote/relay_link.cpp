// A link through a relay: it keeps a WebSocket open, and decides when a RelayTalk speaks.

#include <fmt/format.h>

#include <thread>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "game/remote/link.h"
#include "game/remote/relay_talk.h"
#include "game/remote/web_socket.h"

namespace petri::remote {
namespace {

class RelayLink final : public Link {
 public:
  RelayLink(std::shared_ptr<Exchange> exchange, std::function<void()> wake)
      : Link(std::move(exchange), std::move(wake)), relay_(parse_site_url(route_.address)), talk_(exchange_) {
    thread_ = std::jthread([this](const std::stop_token& stop) {
      try {
        run(stop);
      } catch (...) {
        give_up(std::current_exception());
      }
    });
  }

  /// The link's thread looks for new statements at every tick.
  void flush() override {}
  bool online() const override { return online_; }

 private:
  // All in seconds. A message every tick is well within the relay's limit.
  static constexpr double tick = 0.04;
  static constexpr double between_signs_of_life = 3;
  static constexpr double longest_silence = 10;
  static constexpr double between_calls = 1;

  void run(const std::stop_token& stop) {
    // A side that has met the other keeps calling, however long the relay is away.
    const bool is_new = !exchange_->has_met();
    while (!stop.stop_requested()) {
      const std::string ending = call(stop);
      set_online(false);
      set_connected(false);
      if (stop.stop_requested()) return;
      if (is_new && !ever_connected_ && !was_admitted_ && age_.seconds() > seconds_to_be_answered) {
        throw MachineError(fmt::format("cannot use the relay {}: {}; check its URL, and that it is running",
                                       to_string(relay_), in_quotes(ending)));
      }
      for (const Stopwatch pause; pause.seconds() < between_calls && !stop.stop_requested();)
        std::this_thread::sleep_for(std::chrono::duration<double>(tick));
    }
  }

  /// Returns why the call ended.
  std::string call(const std::stop_token& stop) {
    WebSocket socket(relay_);
    for (const Stopwatch waiting; !socket.is_open(); socket.receive(tick)) {
      if (socket.ending() || stop.stop_requested() || waiting.seconds() > longest_silence)
        return socket.ending().value_or("no answer");
    }
    socket.send(talk_.room());
    socket.send(talk_.speak());
    const Stopwatch open_for;
    Stopwatch since_speaking;
    Stopwatch since_stop;
    while (socket.is_open()) {
      if (since_speaking.seconds() > (talk_.has_news() ? tick : between_signs_of_life)) {
        socket.send(talk_.speak());
        since_speaking.restart();
      }
      listen(socket);
      if (!exchange_->hosting() && !ever_connected_ && age_.seconds() > longest_silence &&
          !std::exchange(told_of_absence_, true))
        note("The host is not at the relay. Ask them to open the match, and check that the link is whole.");
      // A relay that is full hangs up at once.
      if (open_for.seconds() > between_calls) {
        was_admitted_ = true;
        set_online(true);
      }
      if (!stop.stop_requested()) since_stop.restart();
      if (stop.stop_requested() && (!connected() || talk_.all_delivered() || since_stop.seconds() > 1)) break;
      // A connection can break without a word, as when a phone changes its network. Only a new call shows
      // whether it is this side's that broke.
      if (std::min(open_for.seconds(), since_hearing_.seconds()) > (connected() ? 1 : 6) * longest_silence)
        break;
    }
    return socket.ending().value_or("no answer");
  }

  void set_online(bool online) {
    if (online_.exchange(online) != online) wake_();
  }

  void listen(WebSocket& socket) {
    for (const std::string& message : socket.receive(tick)) {
      if (!talk_.hear(message)) continue;
      since_hearing_.restart();
      set_online(true);
      set_connected(true);
      wake_();
    }
  }

  SiteUrl relay_;
  RelayTalk talk_;
  Stopwatch age_;
  Stopwatch since_hearing_;
  bool was_admitted_ = false;
  bool told_of_absence_ = false;
  std::atomic<bool> online_ = false;
  std::jthread thread_;
};

}  // namespace

std::shared_ptr<Link> open_relay_link(std::shared_ptr<Exchange> exchange, std::function<void()> wake) {
  return std::make_shared<RelayLink>(std::move(exchange), std::move(wake));
}

}  // namespace petri::remote
