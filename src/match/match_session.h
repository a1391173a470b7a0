#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "match/match_life.h"
#include "match/participant.h"
#include "match/round_report.h"

namespace petri {

enum class Stage {
  hand_over,  // Waits for one of two people to be alone at the screen.
  turn,
  thinking,  // Only computer or remote players have yet to move.
  reveal,
  running,
  over,
};

/// A line of the message board. Both players may read it.
struct Message {
  int round = 0;
  std::string text;
  bool warning = false;
  bool detail = false;  // Part of a round's report, which comes a moment after its result.
};

/// The flow of one match, from the first turn to the replay, with no window in it. The screen reads its
/// state and gives it commands; one that does not suit the stage does nothing. No call waits for Life, a
/// computer player or the disk.
class MatchSession {
 public:
  using SharedCells = HumanTurn::SharedCells;

  /// Keeps the match in `unfinished_file`, if that is not empty, until it ends. Throws InputError if a
  /// computer player is unknown.
  MatchSession(MatchStory story, MatchServices services, std::filesystem::path unfinished_file = {});
  ~MatchSession() { close(); }

  /// Takes in what the match's threads have done.
  void update();
  /// Brings the unfinished match's file up to date and tells every thread to end; nothing else may follow
  /// but closed(). Once that is true, destroying the session takes no time.
  void close();
  bool closed();

  Stage stage() const { return stage_; }
  const MatchSetup& setup() const { return story_.setup; }
  const std::string& name(Seat seat) const { return setup().contestant(seat).name; }
  int round() const { return story_.match.round(); }
  const std::optional<MatchResult>& result() const { return story_.match.result(); }
  /// The score as of the generation that is shown.
  Score standing() const;
  /// Once the match is over.
  int turning_point() const { return petri::turning_point(story_.match); }
  /// Null unless the match is played apart, or over the network.
  const std::shared_ptr<remote::Exchange>& exchange() const { return story_.exchange; }
  const remote::Link* link() const { return story_.link.get(); }
  /// During a hand-over or a turn, whose it is.
  std::optional<Seat> person() const { return next_human(story_.match, setup()); }
  bool awaits(Seat seat) const { return story_.match.awaits(seat); }
  /// Whether a hand-over hides the board, as it does between two people's turns.
  bool covered() const;
  /// Null except during a turn.
  HumanTurn* turn() const { return at_screen_ ? at_screen_->turn() : nullptr; }

  /// The board at the start of the round, without either move; once the match is over, at its end.
  const SharedCells& board() const { return board_; }
  /// From the reveal on, the round's pieces that came alive and the cells where they cancelled. The replay
  /// has them at the start of each round.
  const SharedCells& placed() const { return placed_; }
  const SharedCells& cancelled() const { return cancelled_; }
  /// Whether the published picture, and not board(), is what to show.
  bool pictured() const { return shown() != nullptr; }
  Generation generation() const { return shown() ? shown()->counted_generation : story_.match.generation(); }
  /// Where the present run, or the replay, stops.
  Generation last_generation() const;
  Census score() const { return shown() ? shown()->census : score_; }
  /// Less the draft only while its own player is at the screen.
  int pieces_left(Seat seat) const;
  const std::vector<sandbox::PopulationSample>& populations() const { return life_.populations(); }
  const std::vector<Message>& messages() const { return messages_; }
  /// What to do next.
  std::string prompt() const;
  /// How the last round was run and checked; empty before the first.
  const std::string& check_note() const { return check_note_; }
  /// Of a match that is played apart, it has no move that is still sealed.
  Record record() const;

  void start_turn();
  void finish_turn();
  void resign(Seat seat);

  // For the life cycles, which any of play, step and skip starts after a reveal, and for the replay.
  bool playing() const { return playing_; }
  bool skipping() const { return playing_ && skipping_; }
  void play();
  void pause();
  void step();
  void skip();
  /// In the replay only.
  void seek(Generation generation);
  void set_step_milliseconds(int milliseconds);
  /// Says which part of the board the pictures should show.
  void look(const View& view) {
    life_.worker().request_pictures({.view = view, .focus = view.area(), .with_judge = false});
  }
  PictureFeed& pictures() { return life_.worker().pictures().board; }

 private:
  std::unique_ptr<Participant> participant_for(Seat seat) const;
  void move_on();
  void open_round();
  void open_reveal();
  void open_replay();
  void begin_turn();
  /// Returns whether Life may be run now, which it may from the reveal on.
  bool begin_run();
  void collect_answers();
  void note_hint(Seat seat);
  void follow_life();
  /// The sandbox's status, while that is what to show.
  const sandbox::Status* shown() const;
  void set_off(int step_milliseconds, bool waits_first = false);
  void finish_round(RoundOutcome outcome);
  void retell();
  void show_pieces_of(const Round& round);
  void follow_replay();
  void follow_reports();
  void follow_exchange();
  void keep_record();
  void write_record_file();
  void say(std::string text, bool warning = false);
  bool two_people_move() const;

  MatchStory story_;
  MatchServices services_;
  std::filesystem::path unfinished_file_;

  Stage stage_ = Stage::thinking;
  SharedCells board_;
  SharedCells placed_;
  SharedCells cancelled_;
  Census score_;
  std::vector<Message> messages_;
  std::string check_note_;

  bool playing_ = false;
  bool skipping_ = false;

  int rounds_reported_ = 0;
  Cells reported_board_;    // At the end of the last of those rounds.
  int round_replayed_ = 0;  // Whose pieces the replay shows, or 0.
  bool exchange_behind_ = false;
  bool warned_of_exchange_ = false;
  const bool opened_finished_ = story_.match.result().has_value();

  bool closing_ = false;
  bool record_changed_ = false;
  bool warned_of_record_ = false;
  SharedCells kept_pieces_;

  // These have threads, which must end before the rest goes.
  std::array<std::unique_ptr<Participant>, 2> seats_;
  Person* at_screen_ = nullptr;  // The one of them whose turn was begun last.
  Job<> keeping_;
  Job<RoundReport> reporting_;
  MatchLife life_;
};

}  // namespace petri
