// A link over TCP. A host listens for as long as the link lives, and a guest calls it.

#include <fmt/format.h>

#include <deque>
#include <thread>
#include <utility>

#include "base/stopwatch.h"
#include "base/text.h"
#include "game/remote/connection.h"
#include "game/remote/link.h"

#include <asio/co_spawn.hpp>
#include <asio/detached.hpp>
#include <asio/ip/host_name.hpp>
#include <asio/post.hpp>
#include <asio/redirect_error.hpp>

namespace petri::remote {
namespace {

using asio::ip::tcp;
using namespace std::chrono_literals;

constexpr std::size_t most_strangers = 32;
constexpr std::string_view refusal_word = "refused";

class DirectLink final : public Link {
 public:
  DirectLink(std::shared_ptr<Exchange> exchange, std::function<void()> wake)
      : Link(std::move(exchange), std::move(wake)),
        place_(parse_address(route_.address)),
        key_(key_of(route_.code)) {
    if (exchange_->hosting()) listen();
    asio::co_spawn(context_, exchange_->hosting() ? accept() : call(),
                   [this](std::exception_ptr error) { give_up(std::move(error)); });
    thread_ = std::jthread([this] { context_.run(); });
  }

  ~DirectLink() override {
    flush();
    for (const Stopwatch watch; connected() && !exchange_->statements(sent_).empty() && watch.seconds() < 1;)
      std::this_thread::sleep_for(1ms);
    context_.stop();
  }

  void flush() override {
    asio::post(context_, [this] {
      if (current_) current_->nudge();
    });
  }

 private:
  void listen() try {
    const tcp::endpoint endpoint =
        *tcp::resolver(context_).resolve(place_.host, std::to_string(place_.port)).begin();
#ifdef _WIN32
    constexpr bool reuse_address = false;  // On Windows, SO_REUSEADDR lets a second program take the port.
#else
    constexpr bool reuse_address = true;
#endif
    acceptor_ = tcp::acceptor(context_, endpoint, reuse_address);
    route_.address =
        to_string(Address{endpoint.address().is_unspecified() ? asio::ip::host_name() : place_.host,
                          acceptor_.local_endpoint().port()});
  } catch (const std::system_error& error) {
    throw MachineError(fmt::format("cannot listen on {}: {}; choose another address or port",
                                   in_quotes(route_.address), error.code().message()));
  }

  /// Every caller is served by its own coroutine, so that a silent caller cannot delay the real guest.
  asio::awaitable<void> accept() {
    while (true) {
      std::error_code error;
      tcp::socket socket = co_await acceptor_.async_accept(asio::redirect_error(asio::use_awaitable, error));
      if (strangers_.size() == most_strangers || (error && !strangers_.empty()))
        drop(std::shared_ptr(strangers_.front()));
      if (error) continue;
      strangers_.push_back(std::make_shared<Connection>(std::move(socket), key_, true));
      asio::co_spawn(context_, serve(strangers_.back()), asio::detached);
    }
  }

  asio::awaitable<void> serve(std::shared_ptr<Connection> connection) {
    try {
      co_await converse(connection);
    } catch (const std::system_error&) {
      if (connection != current_ && !connection->trusted())
        note("A connection that gave no code was closed.");
    } catch (const std::exception& error) {
      note(fmt::format("A connection was closed: {}.", error.what()));
    }
    drop(connection);
  }

  asio::awaitable<void> call() {
    const bool resuming = exchange_->record().has_value();
    for (const Stopwatch watch;;) {
      const auto connection = std::make_shared<Connection>(tcp::socket(context_), key_, false);
      try {
        tcp::resolver resolver(context_);
        co_await connection->connect(
            co_await resolver.async_resolve(place_.host, std::to_string(place_.port), asio::use_awaitable));
        co_await converse(connection);
      } catch (const std::system_error& error) {
        if (!ever_connected_ && !resuming && watch.seconds() > seconds_to_be_answered)
          throw MachineError(
              fmt::format("cannot reach {}: {}; check the address, and that the host is waiting",
                          in_quotes(route_.address), error.code().message()));
      } catch (const BrokenStream& error) {
        note(fmt::format("The connection was closed: {}.", error.what()));
      } catch (...) {
        drop(connection);
        throw;
      }
      drop(connection);
      asio::steady_timer pause(context_, 300ms);
      co_await pause.async_wait(asio::use_awaitable);
    }
  }

  /// Exchanges statements until the connection fails, and so ends only by throwing. The host sends first,
  /// because a returning guest finds its stored exchange by the host's name.
  asio::awaitable<void> converse(std::shared_ptr<Connection> connection) {
    co_await connection->shake_hands();
    if (exchange_->hosting()) co_await connection->send(exchange_->statements().front());
    const std::string first = co_await connection->receive();
    if (first == refusal_word) throw InputError("the guest refused this match, and may need to update Petri");
    std::string refusal;
    try {
      exchange_->introduce(first);
    } catch (const InputError& error) {
      refusal = error.what();
    }
    if (!refusal.empty()) {
      co_await connection->send(std::string(refusal_word));
      co_await connection->linger();
      throw InputError(refusal);
    }
    if (current_) std::exchange(current_, nullptr)->close();
    std::erase(strangers_, connection);
    current_ = connection;
    sent_ = 0;
    set_connected(true);
    asio::co_spawn(context_, speak(connection),
                   [connection](const std::exception_ptr&) { connection->close(); });
    while (true) {
      const std::string statement = co_await connection->receive();
      if (statement == refusal_word) throw InputError("the seat in that match is already taken");
      if (statement.empty()) continue;
      exchange_->hear(statement);
      connection->nudge();
      wake_();
    }
  }

  /// An empty message now and then shows that the connection is alive.
  asio::awaitable<void> speak(std::shared_ptr<Connection> connection) {
    for (std::size_t sent = 0; connection == current_;) {
      const std::vector<std::string> unsent = exchange_->statements(sent);
      for (const std::string& statement : unsent) co_await connection->send(statement);
      sent += unsent.size();
      if (connection == current_) sent_ = sent;
      if (!unsent.empty()) continue;
      const bool nudged = co_await connection->rest();
      if (!nudged) co_await connection->send({});
    }
  }

  void drop(const std::shared_ptr<Connection>& connection) {
    connection->close();
    std::erase(strangers_, connection);
    if (connection != current_) return;
    current_.reset();
    set_connected(false);
  }

  Address place_;
  std::string key_;
  asio::io_context context_;
  tcp::acceptor acceptor_{context_};
  std::deque<std::shared_ptr<Connection>> strangers_;
  std::shared_ptr<Connection> current_;
  std::atomic<std::size_t> sent_ = 0;  // On the current connection.
  std::jthread thread_;
};

}  // namespace

std::shared_ptr<Link> open_direct_link(std::shared_ptr<Exchange> exchange, std::function<void()> wake) {
  return std::make_shared<DirectLink>(std::move(exchange), std::move(wake));
}

}  // namespace petri::remote
