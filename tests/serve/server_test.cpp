#include "serve/server.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <thread>
#include <utility>

#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>

#include "base/error.h"
#include "serve/relay.h"
#include "serve/site.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri::serve {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

#ifdef _WIN32
// Wine is slow with many sockets. These are still more than the 64 that Windows' events can wait for.
constexpr int matches = 100;
#else
constexpr int matches = 1000;
#endif

class Serving : public testing::Test {
 protected:
  ServerOptions options() const {
    std::filesystem::create_directory(folder / "site");
    write_file(folder / "secret.txt", "top secret");
    write_file(folder / "site/.hidden", "top secret");
    write_file(folder / "site/index.html", "<p>Petri");
    write_file(folder / "site/petri.wasm", "plain");
    write_file(folder / "site/petri.wasm.gz", "packed");
    // The first callers are silent until the last have entered, however long a busy machine takes over that.
    return {.address = {"127.0.0.1", 0},
            .site = folder / "site",
            .most_matches = matches,
            .longest_silence_seconds = 3600};
  }

  asio::ip::tcp::socket call(const std::string& request) {
    asio::ip::tcp::socket socket(context);
    socket.connect({asio::ip::address_v4::loopback(), server.address().port});
    asio::write(socket, asio::buffer(request));
    return socket;
  }

  static std::string rest_of(asio::ip::tcp::socket& socket) {
    std::string reply;
    std::error_code ended;
    asio::read(socket, asio::dynamic_buffer(reply), ended);
    return reply;
  }

  std::string get(const std::string& path, const std::string& headers = "") {
    auto socket =
        call(fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{}\r\n", path, headers));
    return rest_of(socket);
  }

  /// A WebSocket that has named its room.
  asio::ip::tcp::socket enter(int room) {
    auto socket = call(
        "GET /relay HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n");
    std::string reply;
    asio::read_until(socket, asio::dynamic_buffer(reply), "\r\n\r\n");
    EXPECT_THAT(reply, HasSubstr(" 101 "));
    send(socket, fmt::format("{:{}}", room, Relay::room_name_size));
    return socket;
  }

  /// A short binary frame, whose mask is zero.
  static void send(asio::ip::tcp::socket& socket, const std::string& message) {
    const std::string frame =
        std::string{'\x82', static_cast<char>(0x80 | message.size()), 0, 0, 0, 0} + message;
    asio::write(socket, asio::buffer(frame));
  }

  static std::string receive(asio::ip::tcp::socket& socket) {
    std::array<unsigned char, 2> heading{};
    asio::read(socket, asio::buffer(heading));
    std::string message(heading[1], '\0');
    asio::read(socket, asio::buffer(message));
    return message;
  }

  test::ScratchFolder folder;
  Server server{options()};
  std::jthread thread{[this](const std::stop_token& stop) { server.run(stop); }};
  asio::io_context context;
};

TEST_F(Serving, ThePageComesIsolatedAndTheProgramCompressed) {
  EXPECT_THAT(get("/?embed"), AllOf(HasSubstr(" 200 "), HasSubstr("Cross-Origin-Opener-Policy: same-origin"),
                                    HasSubstr("Cross-Origin-Embedder-Policy: require-corp"),
                                    HasSubstr("text/html"), EndsWith("<p>Petri")));
  EXPECT_THAT(get("/petri.wasm"),
              AllOf(HasSubstr("application/wasm"), Not(HasSubstr("gzip")), EndsWith("plain")));
  EXPECT_THAT(get("/petri.wasm", "Accept-Encoding: gzip, br\r\n"),
              AllOf(HasSubstr("application/wasm"), HasSubstr("Content-Encoding: gzip"), EndsWith("packed")));
}

TEST_F(Serving, APathWithAZeroByteNamesNoFile) {
  EXPECT_TRUE(find_in_site(folder / "site", "/petri.wasm", true));
  EXPECT_FALSE(find_in_site(folder / "site", std::string("/petri.wasm") + '\0' + ".html", true));
}

TEST_F(Serving, NothingOutsideTheSiteIsServed) {
#ifndef _WIN32
  std::filesystem::create_symlink(folder / "secret.txt", folder / "site/link.txt");
#endif
  for (const char* path : {"/../secret.txt", "/%2e%2e/secret.txt", "/..%2fsecret.txt", "/..\\secret.txt",
                           "/.hidden", "/link.txt", "/missing"})
    EXPECT_THAT(get(path), AllOf(HasSubstr(" 40"), Not(HasSubstr("top secret")))) << path;
  EXPECT_THAT(get("/" + (folder / "secret.txt").generic_string()), Not(HasSubstr("top secret")));
}

TEST_F(Serving, ListensOnLoopbackUnlessTold) {
  EXPECT_EQ(to_string(ServerOptions{}.address), "127.0.0.1:7358");
}

TEST_F(Serving, LocalhostMayBeNamed) {
  const Server named(ServerOptions{.address = {"localhost", 0}});
  asio::ip::tcp::socket socket(context);
  EXPECT_NO_THROW(socket.connect({asio::ip::address_v4::loopback(), named.address().port}));
}

TEST_F(Serving, ATakenPortIsRefused) {
  EXPECT_THROW(Server({server.address()}), MachineError);
}

TEST_F(Serving, AThousandMatchesAreRelayedAtOnceAndOneMoreIsRefused) {
  std::vector<std::pair<asio::ip::tcp::socket, asio::ip::tcp::socket>> players;
  players.reserve(matches);
  for (int room = 0; room < matches; ++room) players.emplace_back(enter(room), enter(room));
  // The server has read every room's name by the time that it answers this.
  get("/");
  auto extra = enter(matches);
  EXPECT_THAT(receive(extra), EndsWith("the relay is full"));
  for (int room = 0; room < matches; ++room) send(players[room].first, fmt::format("move {}", room));
  for (int room = 0; room < matches; ++room)
    ASSERT_EQ(receive(players[room].second), fmt::format("move {}", room));
}

}  // namespace
}  // namespace petri::serve
