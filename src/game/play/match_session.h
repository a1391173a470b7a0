#pragma once

#include "game/match/match_clock.h"
#include "game/match/match_driver.h"
#include "game/play/match_playback.h"
#include "game/play/match_saver.h"
#include "game/play/person.h"
#include "game/remote/link.h"

namespace petri {

/// What a session starts from: a new match, or the match that a record's moves lead to.
struct MatchStart {
  /// Throws InputError if the settings are not valid.
  explicit MatchStart(const MatchSetup& chosen) : setup(chosen), match(chosen.settings) {}
  /// Replays the record, and throws as replay() does.
  MatchStart(const Record& record, Engine& engine, const Task& task = {});

  MatchSetup setup;
  sandbox::PopulationLog populations;
  Match match;
  UnfinishedTurn turn;
  std::shared_ptr<remote::Exchange> exchange;  // Set for a remote match.
  std::shared_ptr<remote::Link> link;          // Set if a network connection is open already.
};

enum class Stage {
  hand_over,  // Waits for one of two people to be alone at the screen.
  turn,
  thinking,  // Only computer or remote players have yet to move.
  reveal,
  running,
  over,
};

/// A match as the window plays it, with no drawing code, so that tests can play one too. It joins a
/// MatchDriver to the playback, the log, the saver and a remote match's exchange, and decides which person
/// has the screen. Only close() waits for Life, a computer player or the disk, except that a remote move is
/// saved before it is sent.
class MatchSession {
 public:
  /// Keeps the match in `unfinished_file`, if that is not empty, until it ends. Throws InputError if a
  /// computer player is unknown.
  MatchSession(MatchStart start, MatchServices services, std::filesystem::path unfinished_file = {});
  ~MatchSession() { close(); }

  /// Collects the results of the match's threads. Call it in every frame.
  void update();
  /// Saves the match and tells every thread to end. Only closed() may be called afterwards, and once that is
  /// true, destroying the session takes no time.
  void close();
  bool closed();

  const Match& match() const { return driver_.match(); }
  const MatchSetup& setup() const { return setup_; }
  MatchPlayback& playback() { return playback_; }
  const MatchPlayback& playback() const { return playback_; }
  const std::vector<Message>& messages() const { return log_.messages(); }
  /// Null unless the match is remote. The link is also null in a match by file.
  const std::shared_ptr<remote::Exchange>& exchange() const { return exchange_; }
  const remote::Link* link() const { return link_.get(); }
  /// A remote match's record leaves out any move that is still sealed.
  Record record() const;

  Stage stage() const;
  /// During a hand-over or a turn, the person who is to move.
  std::optional<Seat> person() const { return next_human(match(), setup_); }
  /// Whether the board is covered, as it is between two people's turns.
  bool covered() const { return stage() == Stage::hand_over && person() == Seat::second; }
  /// Null except during a turn.
  HumanTurn* turn() const { return person() ? people_[index_of(*person())]->turn() : nullptr; }
  /// A draft's pieces are subtracted only while its own player is at the screen.
  int pieces_left(Seat seat) const;
  const MatchClock& clock() const { return clock_; }

  void start_turn();
  void finish_turn();
  void resign(Seat seat) { driver_.forfeit(seat, "resigned"); }
  /// Ends the match if the remote rival's time and grace have both run out.
  void claim_win();
  /// Once a match over the network is over, offers a rematch or accepts the rival's offer.
  void ask_for_rematch();
  /// When both sides have asked, closes the connection and gives the rematch's exchange, once.
  std::shared_ptr<remote::Exchange> take_agreed_rematch();

 private:
  std::unique_ptr<Participant> participant_for(Seat seat, bool match_over);
  void follow_match();
  void follow_exchange();
  void follow_clock();
  void save_changed_draft();
  Record record_with_hidden_moves() const;

  MatchSetup setup_;
  MatchServices services_;
  UnfinishedTurn resumed_turn_;  // Kept here until its player starts the turn.
  HumanTurn::SharedCells saved_draft_;
  MatchClock clock_;
  std::pair<int, int> saved_seconds_and_forecasts_;
  std::shared_ptr<remote::Exchange> exchange_;
  std::shared_ptr<remote::Link> link_;
  bool exchange_behind_ = false;  // The exchange has yet to hear of the match's last change.
  bool safety_code_shown_ = false;
  bool closing_ = false;
  std::array<Person*, 2> people_{};  // Owned by the driver; null for other kinds of participant.

  // These have threads, which must end before the members above are destroyed.
  MatchDriver driver_;
  MatchSaver saver_;
  MatchLog log_;
  MatchPlayback playback_;
};

/// What the people at the screen should do next, as a sentence.
std::string prompt_for(const MatchSession& session);

}  // namespace petri
