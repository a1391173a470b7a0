#include <fmt/format.h>

#include <asio/ip/tcp.hpp>
#include <asio/read.hpp>
#include <asio/write.hpp>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/stopwatch.h"
#include "game/match/match_support.h"
#include "game/remote/link.h"
#include "game/remote/move_file.h"
#include "game/remote/secrets.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri::remote {
namespace {

using namespace petri::test;
using testing::HasSubstr;
using testing::Not;

void until(const std::function<bool()>& done) {
  for (const Stopwatch watch; !done(); std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    if (watch.seconds() > 60) throw std::runtime_error("gave up waiting");
  }
}

/// Makes round 1's move on that side.
void seal(Exchange& side, const Move& move, const Cells& board = {}) {
  Record record = *side.record();
  record.rounds[0].moves[side.hosting() ? 0 : 1] = move;
  side.follow(record, board);
}

class Apart : public testing::Test {
 protected:
  std::shared_ptr<Exchange> mailed(const Exchange& from, const std::string& home) {
    return read_move_file(write_move_file(from), folder / home);
  }

  ScratchFolder folder;
  MatchSetup setup{small_match(), {{{"Ada", "exec:echo secret"}, {"Bo", "remote"}}}};
  const Move hosts_move = block_at({-13, 5});
};

TEST_F(Apart, NoMoveIsShownUntilBothAreSealed) {
  auto host = Exchange::host(folder / "a", {}, setup);
  seal(*host, hosts_move);
  EXPECT_THAT(write_move_file(*host), testing::AllOf(Not(HasSubstr("-13")), Not(HasSubstr("secret"))));
  auto guest = mailed(*host, "b");
  EXPECT_TRUE(guest->has_sealed(1));
  EXPECT_EQ(guest->move(1), std::nullopt);
  seal(*guest, block_at({5, 5}));

  // Both sides are read from their files again, as after a restart.
  host = mailed(*guest, "a");
  EXPECT_EQ(host->move(1), block_at({5, 5}));
  EXPECT_EQ(mailed(*host, "b")->move(1), hosts_move);
  EXPECT_EQ(mailed(*host, "b")->forfeit().has_value(), false) << "a file may be opened twice";
}

TEST_F(Apart, TheTermsCannotChooseAProgramOrAFile) {
  Record terms = record_of(Match(setup.settings), setup);
  terms.setup.contestants[0].name = "\x1b[2J" + std::string(1000, 'x');
  const auto guest = Exchange::guest(folder / "b", {}, "human");
  guest->introduce(
      nlohmann::json{{"name", "../" + std::string(61, 'a')}, {"terms", write_record(terms)}}.dump());
  EXPECT_EQ(guest->record()->setup.contestants[0], (Contestant{" [2J" + std::string(56, 'x'), "remote"}));
  EXPECT_TRUE(guest->record()->setup.contestants[1].human());
  EXPECT_EQ(unfinished_exchanges(folder / "b").size(), 1U);
}

TEST_F(Apart, CheatingForfeits) {
  const auto verdict = [&](const std::function<std::string(std::vector<std::string>)>& forge) {
    const auto host = Exchange::host(folder / "a", {}, setup);
    seal(*host, hosts_move);
    const auto guest = mailed(*host, "b");
    seal(*guest, {{7, 7}});
    const std::vector<std::string> said = guest->statements();
    host->introduce(said[0]);
    host->hear(said[1]);
    host->hear(forge(said));
    EXPECT_EQ(host->move(1), std::nullopt);
    return host->forfeit().value().reason;
  };
  EXPECT_THAT(verdict([](auto said) { return said[2].replace(said[2].find("[7,7]"), 5, "[7,6]"); }),
              HasSubstr("other than the one"));
  EXPECT_THAT(verdict([](auto said) { return said[1].insert(said[1].size() - 2, "0"); }),
              HasSubstr("change a sealed move"));
  EXPECT_THAT(verdict([](const auto&) { return R"({"run": "rm"})"; }), HasSubstr("not part of the protocol"));
  EXPECT_THAT(verdict([](const auto&) { return std::string(100'000, '['); }), HasSubstr("nested"));
  EXPECT_THAT(verdict([](const auto&) { return std::string(5 << 20, ' '); }),
              HasSubstr("more than any match needs"));
}

TEST_F(Apart, BoardsThatDifferStopTheMatchWithoutAWinner) {
  const auto host = Exchange::host(folder / "a", {}, setup);
  seal(*host, hosts_move);
  const auto guest = mailed(*host, "b");
  seal(*guest, {}, Cells{{0, 0}});
  const auto heard = mailed(*guest, "a");
  EXPECT_TRUE(heard->boards_differ());
  EXPECT_FALSE(heard->move(1) || heard->forfeit());
}

TEST_F(Apart, AWrongMoveFileIsRefusedAndCostsNothing) {
  const auto host = Exchange::host(folder / "a", {}, setup);
  seal(*host, hosts_move);
  const auto guest = mailed(*host, "b");
  seal(*guest, {{7, 7}});
  std::string spoilt = write_move_file(*guest);
  spoilt.replace(spoilt.find("[7,7]"), 5, "[7,6]");
  EXPECT_TRUE(refused_with([&] { read_move_file(spoilt, folder / "a"); }, "damaged"));
  EXPECT_TRUE(refused_with([&] { mailed(*host, "a"); }, "your own"));
  EXPECT_TRUE(refused_with([&] { mailed(*guest, "c"); }, "not on this machine"));
  const std::string saved = "\xEF\xBB\xBF" + write_move_file(*guest) + "\r\n";
  EXPECT_EQ(read_move_file(saved, folder / "a")->move(1), (Move{{7, 7}}));
  EXPECT_TRUE(refused_with([&] { mailed(*mailed(*host, "c"), "a"); }, "already taken"));
}

TEST_F(Apart, VersionOneFilesOpen) {
  std::filesystem::copy(source_path("tests/game/remote/samples/exchange-1"), folder / "a");
  const auto host =
      read_move_file(read_file(source_path("tests/game/remote/samples/moves-1.json"), 1 << 20), folder / "a");
  EXPECT_EQ(host->record()->rounds[0].moves[0], hosts_move);
  EXPECT_EQ(host->move(1), block_at({5, 5}));

  // The match goes on unsigned, since the friend has no key to check.
  const auto guest = mailed(*host, "b");
  EXPECT_FALSE(guest->signs_files());
  EXPECT_EQ(nlohmann::json::parse(write_move_file(*guest))["version"], 1);
}

TEST_F(Apart, VersionTwoFilesOpen) {
  std::filesystem::copy(source_path("tests/game/remote/samples/exchange-2"), folder / "a");
  const auto host =
      read_move_file(read_file(source_path("tests/game/remote/samples/moves-2.json"), 1 << 20), folder / "a");
  EXPECT_EQ(host->record()->turn.draft, hosts_move);
  EXPECT_TRUE(replay_on_reference(*host->record()).awaits(Seat::first));
  seal(*host, hosts_move);
  EXPECT_TRUE(host->has_sealed(1));
  EXPECT_TRUE(mailed(*host, "b")->has_sealed(1)) << "the stored key still signs";
}

/// Edits a move file, and then mends everything that a forger without the sender's key can mend.
std::string forged(const Exchange& sender, const std::function<void(nlohmann::json&)>& edit) {
  nlohmann::json file = nlohmann::json::parse(write_move_file(sender));
  edit(file);
  file["digest"] = digest_of(file["statements"].dump());
  return file.dump();
}

TEST_F(Apart, AChangedMoveFileIsRefusedEvenAsVersionOne) {
  using Json = nlohmann::json;
  const auto host = Exchange::host(folder / "a", {}, setup);
  seal(*host, hosts_move);
  const auto guest = mailed(*host, "b");
  seal(*guest, {{7, 7}});
  const std::vector<std::function<void(Json&)>> edits{
      [](Json& file) { file["statements"].push_back(R"({"end":"","resigned":true})"); },
      [](Json& file) { file["statements"].erase(file["statements"].size() - 1); },
      [](Json& file) { file["statements"][0] = Json{{"name", random_token()}}.dump(); },
      [](Json& file) { file["from"] = file["from"] == "host" ? "guest" : "host"; },
      [](Json& file) { file["match"] = new_signing_keys().public_key; },
      [](Json& file) { file["signature"] = std::string(128, '0'); },
      [](Json& file) { file.erase("signature"); }};
  // "c" is a friend who has yet to open the invitation.
  for (const auto& [sender, home] : {std::pair{guest, "a"}, {host, "b"}, {host, "c"}}) {
    for (const auto& edit : edits) {
      for (const int version : {1, 2}) {
        const std::string text = forged(*sender, [&](Json& file) {
          edit(file);
          file["version"] = version;
        });
        const std::filesystem::path place = folder / home;
        EXPECT_TRUE(refused_with([&] { read_move_file(text, place); }, "was changed")) << text;
      }
    }
  }
  EXPECT_TRUE(unfinished_exchanges(folder / "c").empty());
  const auto heard = mailed(*guest, "a");
  EXPECT_EQ(heard->move(1), (Move{{7, 7}}));
  EXPECT_FALSE(heard->forfeit());
}

TEST_F(Apart, TheSafetyCodeExposesAStrangerWhoAnswersFirst) {
  const auto host = Exchange::host(folder / "a", {}, setup);
  EXPECT_EQ(host->safety_code(), std::nullopt);
  const auto stranger = mailed(*host, "c");
  const auto code = mailed(*stranger, "a")->safety_code();
  EXPECT_EQ(code.value(), stranger->safety_code());
  EXPECT_NE(code, mailed(*host, "b")->safety_code());
}

TEST_F(Apart, FilesOfALaterVersionAreRefusedUntouched) {
  const Route route{"127.0.0.1:0", "code"};
  const auto host = Exchange::host(folder / "a", route, setup);
  const std::string moves = forged(*host, [](nlohmann::json& file) { file["version"] = 3; });
  EXPECT_TRUE(refused_with([&] { read_move_file(moves, folder / "b"); }, "later version"));

  const std::filesystem::path file = std::filesystem::directory_iterator(folder / "a")->path();
  nlohmann::json later = nlohmann::json::parse(read_file(file, 1 << 20));
  later["version"] = 3;
  write_file(file, later.dump());
  EXPECT_TRUE(refused_with([&] { Exchange::host(folder / "a", route, setup); }, "later version"));
  EXPECT_EQ(read_file(file, 1 << 20), later.dump());
}

/// A caller on the loopback address that speaks for itself.
class Caller {
 public:
  explicit Caller(const Link& host) {
    socket_.connect({asio::ip::address_v4::loopback(), parse_address(host.route().address).port});
  }

  void put(const std::string& bytes) const {
    std::error_code hung_up;
    asio::write(socket_, asio::buffer(bytes), hung_up);
  }
  std::string get(std::size_t size) const {
    std::string bytes(size, '\0');
    std::error_code hung_up;
    bytes.resize(asio::read(socket_, asio::buffer(bytes), hung_up));
    return bytes;
  }
  void shake_hands(const std::string& code) const {
    Cipher cipher(key_of(code), false);
    put(cipher.greeting());
    put(cipher.take_greeting(get(Cipher::greeting_size)).value());
    put(cipher.encrypt({}));
  }

 private:
  asio::io_context context_;
  mutable asio::ip::tcp::socket socket_{context_};
};

class Linked : public Apart {
 protected:
  std::shared_ptr<Exchange> guest_with(const std::string& its_code, const std::string& home = "b") {
    return Exchange::guest(folder / home, {link.route().address, its_code}, "human");
  }
  void until_told(const std::string& words) {
    until([&] {
      for (const std::string& notice : link.take_notices()) told += notice;
      return told.find(words) != std::string::npos;
    });
  }
  static std::string failure_of(const Link& guest) {
    try {
      until([&] { return guest.check(), false; });
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  std::string code = new_code();
  std::shared_ptr<Exchange> host = Exchange::host(folder / "a", {"127.0.0.1:0", code}, setup);
  std::shared_ptr<Link> hosts_link = open_link(host, [] {});
  Link& link = *hosts_link;
  std::string told;
};

TEST_F(Linked, ADroppedGuestComesBackToItsSealedMove) {
  {
    const auto guest = guest_with(code);
    const auto guests_link = open_link(guest, [] {});
    until([&] { return guest->record().has_value(); });
    seal(*guest, {{7, 7}});
    guests_link->flush();
    until([&] { return host->has_sealed(1); });
  }
  until_told("dropped");
  seal(*host, hosts_move);
  EXPECT_EQ(host->move(1), std::nullopt);
  EXPECT_THAT(failure_of(*open_link(guest_with(code, "another"), [] {})), HasSubstr("already taken"));

  std::string typed = code;
  std::ranges::transform(typed, typed.begin(),
                         [](char letter) { return letter == '-' ? ' ' : std::toupper(letter); });
  const auto guest = guest_with(typed);
  const auto guests_link = open_link(guest, [] {});
  until([&] { return guest->move(1) && host->move(1); });
  EXPECT_EQ(host->move(1), (Move{{7, 7}}));
}

TEST_F(Linked, StrangersAndWrongCodesHoldNobodyUp) {
  std::array<std::optional<Caller>, 40> idle;
  for (auto& caller : idle) caller.emplace(link);
  const Caller browser(link);
  browser.put(std::string(100, 'G'));
  until_told("not Petri");
  EXPECT_THAT(failure_of(*open_link(guest_with("wrong"), [] {})), HasSubstr("code is wrong"));
  until_told("code is wrong");
  const Caller greedy(link);
  greedy.shake_hands(code);
  greedy.put("\x7f\xff\xff\xff");
  until_told("longer than");
  const Caller forger(link);
  forger.shake_hands(code);
  forger.put(std::string(4 + Cipher::overhead, '\0'));
  until_told("changed on its way");

  const auto guests_link = open_link(guest_with(code), [] {});
  until([&] { return link.connected(); });
  EXPECT_FALSE(host->forfeit());
  EXPECT_EQ(idle.back()->get(1000).size(), Cipher::greeting_size) << "it is closed, having learnt nothing";
}

}  // namespace
}  // namespace petri::remote
