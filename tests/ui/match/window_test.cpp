#include <fmt/format.h>
#include <gmock/gmock.h>

#include "game/match/record.h"
#include "game/match/unfinished.h"
#include "game/remote/exchange.h"
#include "system/files.h"
#include "window_support/petri_window.h"

namespace petri::test {
namespace {

using testing::HasSubstr;

constexpr const char* match_board = "match board";

void place(PetriWindow& window, std::initializer_list<Point> cells) {
  for (const Point cell : cells) window.click_cell(match_board, cell);
}

/// Settings as release 1.0.0 kept them, which give two people a Standard match.
void as_a_returning_player(const Desktop& desktop) {
  write_user_file(desktop.home() / ".config/petri/settings.json",
                  R"({"version": 1, "match": {"pieces": "60", "auto_go": false}})");
}

/// The result's buttons move when the review ends, so a click before that could miss them.
void wait_for_review(PetriWindow& window) {
  wait_until("the review to end", [&] { return !window.shows("Looking for a better move"); });
}

TEST(MatchWindow, TwoPeoplePlayAWholeMatchThroughACrash) {
  Desktop desktop;
  as_a_returning_player(desktop);
  const std::filesystem::path unfinished = desktop.home() / ".local/state/petri/matches";
  {
    PetriWindow window(desktop);
    window.click("Match");
    window.fill_in("Name 1", "Ada");
    window.fill_in("Name 2", "Bo##%s");
    window.fill_in("Board size", "32x20");
    window.fill_in("Generations per round", "8");
    window.fill_in("Round limit", "");
    EXPECT_THAT(window.value("problem"), HasSubstr("not blank"));
    EXPECT_FALSE(window.find("Play").clickable);
    window.fill_in("Round limit", "2");
    window.click("Play");

    window.click("Start turn");
    place(window, {{-10, 5}, {-9, 5}, {-10, 6}, {-9, 6}, {-3, -7}, {-3, -7}, {6, 0}});
    EXPECT_THAT(window.value("news"), HasSubstr("your own half"));
    window.drag(window.find("Glider", true).middle(), window.pixel_of(match_board, {-8, -3}));
    window.wait_for_value("pieces left 1", "51");
    window.click("Finish turn");
    window.wait_for("Bo##%s's turn");
    wait_until("the move to be kept", [&] {
      const auto kept = find_unfinished(unfinished, 1).latest;
      return !kept.empty() && kept[0].record.rounds[0].moves[0];
    });
  }

  PetriWindow window(desktop);
  window.click("Match");
  window.click("Resume");
  window.click("Start turn");
  EXPECT_EQ(window.value("pieces left 1"), "60");
  EXPECT_EQ(window.value("live cells 1"), "0");
  window.drag(window.pixel_of(match_board, {7, 2}), window.pixel_of(match_board, {9, 2}));
  window.click("Finish turn");
  window.wait_for_value("live cells 1", "9");
  window.click("Step");
  window.wait_for_value("generation", "1");
  window.click("Resume");

  window.click("Start turn");
  EXPECT_THAT(window.value("pieces left 1"), "51");
  place(window, {{2, 7}});
  window.click("Finish turn");
  window.click("Start turn");
  place(window, {{2, 7}});
  window.click("Finish turn");
  window.wait_for("cancel on 1 cell");
  window.click("Go");

  window.wait_for_value("verdict", "Ada wins");
  wait_for_review(window);
  EXPECT_EQ(window.value("check"),
            "Round 2 ran on the cpu engine, and the reference engine confirmed every cell.");
  const Widget chart = window.find("match chart");
  window.click(chart.middle());
  window.wait_for_value("generation", "8");

  const std::filesystem::path record = desktop.scratch("finished.json");
  window.click("Save record");
  window.fill_in("File name", record.string());
  window.key("Return");
  window.wait_for("Saved");
  window.click("Rematch");
  window.wait_for("Ada's turn");
  EXPECT_EQ(window.quit(), 0);
  EXPECT_TRUE(find_unfinished(unfinished, 1).latest.empty());
  EXPECT_EQ(read_record(record).result, (MatchResult{Seat::first, {{9, 3}}, 2, Ending::rounds}));
}

TEST(MatchWindow, ANewcomerLearnsAndIsOfferedAGentleDuel) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu");
  window.click("Match");
  EXPECT_EQ(window.value("Seat 2"), "Easy");
  EXPECT_EQ(window.value("Duel"), "on");
  window.click("Learn");
  window.click("Stay alive");
  place(window, {{0, 0}, {1, 0}, {0, 1}, {1, 1}});
  window.wait_for_value("Your move", "4 : 0 +4");
  window.click("Run");
  window.click("Next");
  window.wait_for_value("Puzzle", "Make it grow");
  window.key("ctrl+n");
  EXPECT_EQ(window.value("Stay alive"), "on");
}

TEST(MatchWindow, ADuelForecastsOnlyWhenAsked) {
  Desktop desktop;
  PetriWindow window(desktop, "--engine cpu");
  window.click("Match");
  window.click("Play");
  place(window, {{-5, 0}, {-4, 0}, {-5, 1}, {-4, 1}});
  EXPECT_EQ(window.value("Your move"), "?");
  window.click("Forecast");
  window.wait_for_value("Your move", "4 : 0 +4");
  EXPECT_EQ(window.value("Forecasts left this turn"), "2");
  place(window, {{-7, -6}});
  window.wait_for_value("Your move", "?");
}

TEST(MatchWindow, TwoWindowsPlayOverLoopback) {
  std::array<Desktop, 2> desktops;
  PetriWindow host(desktops[0], "--engine cpu");
  host.click("Match");
  host.fill_in("Round limit", "1");
  host.fill_in("Time per generation", "0");
  host.fill_in("Clock", "3600");
  host.click("Apart");
  host.fill_in("Listen on", "127.0.0.1:0");
  host.click("Host a match");
  std::string invitation = host.value("Invitation");
  PetriWindow guest(desktops[1], "join " + invitation.insert(invitation.find(' '), " --code"));
  place(host, {{-6, 0}, {-6, 1}, {-6, 2}});
  host.click("Finish turn");
  guest.wait_for_value("state 1", "Has moved");
  guest.click("Finish turn");
  for (PetriWindow* window : {&host, &guest}) window->wait_for_value("verdict", "Player 1 wins");

  for (PetriWindow* window : {&host, &guest}) wait_for_review(*window);
  host.click("Offer a rematch");
  guest.click("Accept the rematch");
  for (PetriWindow* window : {&host, &guest}) window->wait_for_value("stage", "turn");
  guest.find("clock 2");
  guest.click("Finish turn");
  host.wait_for_value("state 2", "Has moved");
}

void start_one_round_by_file(PetriWindow& host) {
  host.click("Match");
  host.fill_in("Round limit", "1");
  host.fill_in("Time per generation", "0");
  host.click("Apart");
  host.click("Start a match by file");
}

TEST(MatchWindow, TwoWindowsPlayByPastingMoves) {
  std::array<Desktop, 2> desktops;
  const auto copy_move = [](PetriWindow& window, const Desktop& desktop) {
    window.click("Copy move");
    window.wait_for("Copied");
    return desktop.run("xclip -o -selection clipboard");
  };
  PetriWindow host(desktops[0], "--engine cpu");
  start_one_round_by_file(host);
  host.click("Finish turn");
  write_file(desktops[1].scratch("mail.txt"), "Let us play.\r\n> " + copy_move(host, desktops[0]));

  PetriWindow guest(desktops[1], "--engine cpu " + shell_word(desktops[1].scratch("mail.txt")));
  guest.click("Finish turn");
  write_file(desktops[0].scratch("reply"), copy_move(guest, desktops[1]));
  desktops[0].run("xclip -selection clipboard " + shell_word(desktops[0].scratch("reply")) +
                  " >/dev/null 2>&1");
  wait_until("the clipboard to change", [&] {
    return desktops[0].run("xclip -o -selection clipboard") ==
           read_file(desktops[0].scratch("reply"), 1 << 20);
  });
  host.key("ctrl+v");
  host.wait_for_value("verdict", "It is a draw");
}

TEST(MatchWindow, TwoWindowsPlayByFileThroughACrash) {
  std::array<Desktop, 2> desktops;
  const std::string mail = desktops[0].scratch("").string();
  const auto use_file = [&](PetriWindow& window, const std::string& button, const std::string& name) {
    window.click(button);
    window.fill_in("File name", mail + name);
    window.key("Return");
  };
  {
    PetriWindow host(desktops[0], "--engine cpu");
    start_one_round_by_file(host);
    place(host, {{-6, 0}, {-6, 1}, {-6, 2}});
    wait_until("the draft to be kept", [&] {
      const auto kept = remote::unfinished_exchanges(desktops[0].home() / ".local/state/petri/remote");
      return kept.at(0)->record()->turn.draft.size() == 3;
    });
  }
  PetriWindow host(desktops[0], "--engine cpu");
  for (const char* button : {"Match", "Apart", "Resume"}) host.click(button);
  host.wait_for_value("pieces left 1", "3");
  host.click("Finish turn");
  use_file(host, "Save move file…", "move.json");
  host.wait_for("Saved");

  PetriWindow guest(desktops[1], "--engine cpu " + shell_word(mail + "move.json"));
  EXPECT_THAT(guest.value("news"), HasSubstr("Safety code"));
  guest.click("Finish turn");
  use_file(guest, "Save move file…", "reply.json");
  guest.wait_for("Saved");
  use_file(host, "Open the reply…", "reply.json");
  host.wait_for_value("verdict", "Player 1 wins");
}

/// The sample is what release 2.0.0 left after a drawing, half a turn against Medium and a new match by file.
TEST(MatchWindow, AHomeFolderOfRelease2OpensWhole) {
  Desktop desktop;
  desktop.run(fmt::format("mkdir .local && cp -r {0}/config .config && cp -r {0}/state .local/state",
                          shell_word(source_path("tests/ui/match/samples/2.0.0"))));
  PetriWindow window(desktop, "--engine cpu");
  window.wait_for_value("Population", "9");
  window.click("Match");
  EXPECT_EQ(window.value("Seat 2"), "Medium");
  window.click("Resume");
  window.wait_for_value("pieces left 1", "8");
  for (const char* button : {"New match", "Apart", "Resume"}) window.click(button);
  EXPECT_THAT(window.value("news"), HasSubstr("begun with Petri 2.0.0"));
}

TEST(MatchWindow, LeavingAMatchCausesNoOpenGlError) {
  Desktop desktop;
  as_a_returning_player(desktop);
  PetriWindow window(desktop, "--engine cpu");
  window.click("Match");
  window.click("Single turn");
  window.click("Play");
  for (const Coord x : {-3, 3}) {
    window.click("Start turn");
    place(window, {{x, 0}, {x, 1}, {x, 2}});
    window.click("Finish turn");
  }
  window.click("Skip");
  window.find("verdict");
  window.key("ctrl+n");
  window.find("Play");
  EXPECT_EQ(window.quit(), 0);
}

TEST(MatchWindow, ARecordsProgramRunsOnlyWithConsent) {
  Desktop desktop;
  const std::filesystem::path sign = desktop.scratch("started");
  MatchSetup setup{.settings = {.universe = {life_rule(Colouring::majority), Board::torus(16, 16)}}};
  setup.contestants[1].player = "exec:touch " + shell_word(sign);
  write_file(desktop.scratch("sent.json"), write_record(record_of(Match(setup.settings), setup)));

  PetriWindow window(desktop);
  window.click("Match");
  window.click("Open");
  window.fill_in("File name", desktop.scratch("sent.json").string());
  window.key("Return");
  window.find("Run it", true);
  EXPECT_FALSE(std::filesystem::exists(sign));
  window.click("Run it");
  window.wait_for_value("verdict", "Player 1 wins");
  EXPECT_TRUE(std::filesystem::exists(sign));
  EXPECT_EQ(window.quit(), 0);
}

}  // namespace
}  // namespace petri::test
