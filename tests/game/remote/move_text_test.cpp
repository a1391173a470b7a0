#include "game/remote/move_text.h"

#include <nlohmann/json.hpp>

#include "game/match/match_support.h"
#include "game/remote/move_file.h"
#include "support/shell.h"
#include "system/files.h"

namespace petri::remote {
namespace {

using test::refused_with;

/// `text` cut into lines of that width, each between `before` and `after`.
std::string wrapped(const std::string& text, std::size_t width, const std::string& before,
                    const std::string& after) {
  std::string lines;
  for (std::size_t at = 0; at < text.size(); at += width)
    lines.append(before).append(text, at, width).append(after);
  return lines;
}

class MoveText : public testing::Test {
 protected:
  static Move move_of(const Exchange& side, int round) {
    return test::block_at({side.hosting() ? -13 : 11, round - 10});
  }
  static void play(Exchange& side, int round) {
    Record record = *side.record();
    record.rounds.resize(round);
    record.rounds.back().moves[index_of(side.own_seat())] = move_of(side, round);
    side.follow(record, {});
  }
  std::shared_ptr<Exchange> paste(const std::string& text, const std::string& home) {
    return read_moves(text, folder / home);
  }
  /// Plays a round, and returns the two texts that it took.
  std::array<std::string, 2> play_round(int round) {
    play(*host, round);
    const std::string move = write_move_text(*host);
    guest = paste(move, "guest");
    play(*guest, round);
    const std::string reply = write_move_text(*guest);
    host = paste(reply, "host");
    return {move, reply};
  }

  test::ScratchFolder folder;
  std::shared_ptr<Exchange> host =
      Exchange::host(folder / "host", {}, {test::small_match(), {{{"Ada"}, {"Bo", "remote"}}}});
  std::shared_ptr<Exchange> guest;
};

TEST_F(MoveText, EveryMoveOfALongMatchFitsAChatMessage) {
  for (int round = 1; round <= 20; ++round) {
    for (const std::string& text : play_round(round)) {
      EXPECT_LT(text.size(), 1000U);
      EXPECT_EQ(text.find_first_of("-_*~`"), std::string::npos) << "a chat program would take it for markup";
    }
    EXPECT_EQ(host->move(round), move_of(*guest, round));
    EXPECT_EQ(guest->move(round), std::nullopt);
    EXPECT_EQ(guest->move(round - 1).has_value(), round > 1);
  }
}

TEST_F(MoveText, WhatChatAndMailProgramsDoToItChangesNothing) {
  play(*host, 1);
  const std::string text = write_move_text(*host);
  int home = 0;
  for (const std::string& mangled :
       {"Hi Bo [sic], here is my move: " + text + " Your turn (see [1]).", wrapped(text, 72, "", "\r\n"),
        "On Monday, Ada wrote:\n" + wrapped(text, 5, "> > ", " \n"), wrapped(text, 75, "", "=\r\n"),
        wrapped(text, 30, "\u00a0\t| ", "\u200b\u00ad"), "```\n" + text + "\n```", "“" + text + "”",
        "\xff\xfe" + wrapped(text, 1, "", std::string(1, '\0'))}) {
    EXPECT_TRUE(has_move_text(mangled));
    EXPECT_TRUE(paste(mangled, std::to_string(++home))->has_sealed(1)) << mangled;
  }
}

TEST_F(MoveText, AReplyMayQuoteEarlierMovesAboveOrBelow) {
  const auto [first_move, first_reply] = play_round(1);
  play(*host, 2);
  const std::string move = write_move_text(*host);
  guest = paste(first_move + first_reply + move, "guest");
  EXPECT_TRUE(guest->has_sealed(2));
  play(*guest, 2);
  const std::string reply = write_move_text(*guest);
  EXPECT_TRUE(refused_with([&] { paste(move + reply.substr(0, 200), "host"); }, "cut short"));
  EXPECT_EQ(paste(reply + wrapped(move + first_reply, 70, "> ", "\n"), "host")->move(2), move_of(*guest, 2));
}

TEST_F(MoveText, ABadTextIsRefusedWithItsCauseAndChangesNothing) {
  play_round(1);
  std::filesystem::copy(folder / "guest", folder / "backup");
  play_round(2);
  const std::string text = play_round(3)[0];
  std::string changed = text;
  changed[100] = changed[100] == 'A' ? 'B' : 'A';
  EXPECT_TRUE(refused_with([&] { paste(changed, "guest"); }, "damaged"));
  EXPECT_TRUE(refused_with([&] { paste("See you on Monday", "guest"); }, "no move in that text"));
  EXPECT_TRUE(
      refused_with([&] { paste(wrapped(std::string(65, ']'), 1, "[Petri move:", ""), "guest"); }, "over 64"));
  EXPECT_TRUE(refused_with([&] { paste(text.substr(0, 300) + "… Read more", "guest"); }, "cut short"));
  EXPECT_TRUE(refused_with([&] { paste(text, "host"); }, "your own"));
  EXPECT_TRUE(refused_with([&] { paste(text, "stranger"); }, "not on this machine"));
  EXPECT_TRUE(refused_with([&] { paste(text, "backup"); }, "never came here"));
  EXPECT_FALSE(paste(write_move_file(*host), "backup")->forfeit());
  EXPECT_TRUE(unfinished_exchanges(folder / "stranger").empty());
}

TEST_F(MoveText, AShortMoveIsSignedAndIsOnlyTheOtherPlayersToSend) {
  play_round(1);
  play_round(2);
  nlohmann::json file = nlohmann::json::parse(write_short_move_file(*guest));
  file["skipped"] = 0;
  EXPECT_TRUE(refused_with([&] { paste(file.dump(), "host"); }, "was changed"));

  const auto impostor = paste(write_move_file(*host), "impostor");
  play(*impostor, 1);
  EXPECT_TRUE(refused_with([&] { paste(write_move_text(*impostor), "host"); }, "never came here"));
}

TEST_F(MoveText, ARecordIsNotAMoveWhateverItsPlayersAreCalled) {
  Record record = *host->record();
  record.setup.contestants[1].name = "[Petri move: Bo]";
  write_file(folder / "match.json", write_record(record));
  EXPECT_FALSE(is_move_text_file(folder / "match.json"));
}

TEST_F(MoveText, AStoredSampleOpens) {
  const auto sample = test::source_path("tests/game/remote/samples/invitation-2.txt");
  EXPECT_TRUE(is_move_text_file(sample));
  EXPECT_FALSE(is_move_text_file(folder / "missing.txt"));
  guest = paste(read_file(sample, 1 << 20), "guest");
  EXPECT_EQ(guest->record()->setup.contestants[0].name, "Ada");
  EXPECT_TRUE(guest->has_sealed(1));
}

}  // namespace
}  // namespace petri::remote
