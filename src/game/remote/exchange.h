#pragma once

// A remote match has no referee, so the two sides commit to their moves before they show them. In each round
// a side first states a seal, which is a hash of its salted move. When it has heard the other side's seal, it
// states the opening, which is the move and the salt. A side that opens a different move forfeits.
//
// A statement is one line of JSON. Hearing a statement twice changes nothing, so any transport will do that
// delivers each side's statements in order: a Link sends them all again after reconnecting, and a move file
// holds them all. docs/remote.md lists the statements.

#include <chrono>
#include <map>
#include <mutex>

#include "game/match/player.h"
#include "game/match/record.h"
#include "game/remote/invitation.h"

namespace petri::remote {

/// The statements that this side has made and heard in one match. They are saved to a private file before any
/// is sent, so that a restart can never contradict what the other side has heard. Any thread may call it.
class Exchange {
 public:
  static constexpr std::size_t longest_statement = 4 << 20;

  /// Offers the seat whose player is "remote". Resumes an unfinished match with the same code and settings.
  static std::shared_ptr<Exchange> host(const std::filesystem::path& folder, const Route& route,
                                        const MatchSetup& setup);
  /// A guest has no match until introduce() gives it the host's terms, which are the settings and the names.
  /// The code of a match also leads to its unfinished rematch, since a browser reloads the first link.
  static std::shared_ptr<Exchange> guest(const std::filesystem::path& folder, const Route& route,
                                         std::string player);
  /// Throws InputError if the file is damaged.
  static std::shared_ptr<Exchange> resume(const std::filesystem::path& file);

  bool hosting() const { return hosting_; }
  const Route& route() const { return route_; }
  bool by_file() const { return route_.address.empty(); }
  /// The match as follow() last saw it, with this side's draft; nothing until a guest has the terms.
  std::optional<Record> record() const;
  /// The host's protocol name, which identifies the match; it is not the player's name. In a match by file
  /// each side's name is its public key, and otherwise a random token.
  std::string match_name() const;
  /// The match must have its terms.
  Seat own_seat() const;
  /// Whether the other side has introduced itself.
  bool has_met() const;
  /// True of every match by file, except those that release 2.0.0 began.
  bool signs_files() const;
  std::string signature_of(std::string_view text) const;
  /// A short hash of both names, once both are known. Players compare it to rule out an impostor.
  std::optional<std::string> safety_code() const;

  /// Call after every change of the match. `board` is the board before the round's moves, or at the end of
  /// the match. Throws MachineError, and makes no new statement, if the file cannot be written.
  void follow(Record record, const Cells& board);
  /// Saves the record's half-made move and the time used on it, which are never sent. They are ignored once
  /// that round's move is sealed.
  void keep_draft(const Record& record);
  /// This side's statements, starting at index `from`.
  std::vector<std::string> statements(std::size_t from = 0) const;
  /// How many of this side's first statements the other side's own statements show it to have.
  std::size_t statements_confirmed() const;
  /// Whether the other side has that name, and this side has its first `count` statements.
  bool has_heard(const std::string& name, std::size_t count) const;
  /// Takes the other side's first statement, which has its name. Throws InputError, changing nothing, unless
  /// the name is that of this match's other player.
  void introduce(const std::string& statement);
  /// Takes any of the other side's statements. A statement that breaks the protocol forfeits that side.
  void hear(const std::string& statement);

  /// The other side's move, once it is opened.
  std::optional<Move> move(int round) const;
  bool has_sealed(int round) const;
  bool was_hinted(int round) const;
  /// Set once the other side has resigned or broken the rules.
  std::optional<Forfeit> forfeit() const;
  /// Whether the other side has ended the match because this side's time ran out.
  bool has_claimed_win() const;
  /// Whether the two sides computed different boards, after which no move is given.
  bool boards_differ() const;
  /// Whether the match is over, and the other side needs nothing more.
  bool finished() const;

  struct RematchWishes {
    bool own = false;
    bool other = false;
  };
  /// Offers a rematch or accepts one. When both sides have asked, they meet under rematch_code().
  void ask_for_rematch();
  RematchWishes rematch_wishes() const;
  /// This side of a new match, with the same settings, players and seats.
  std::shared_ptr<Exchange> rematch_at(const Route& route) const;

  /// Removes the file. Nothing is kept from then on.
  void discard();

 private:
  /// What one side has said of a round.
  struct Turn {
    std::string seal;
    std::string board;    // A hash of the board before the moves.
    std::string opening;  // The statement that opens the seal.
    Move move;
    bool hinted = false;
    bool opened = false;
    std::size_t statements_to_seal = 0;  // The side's statements up to and including the seal.
  };
  struct Side {
    std::string name;
    std::vector<std::string> statements;
    std::map<int, Turn> turns;
    std::optional<std::string> last_board;  // A hash of the final board; "" after a forfeit.
    bool claimed_win = false;
    bool wants_rematch = false;
  };

  Exchange(std::filesystem::path folder, Route route, bool hosting)
      : folder_(std::move(folder)), route_(std::move(route)), hosting_(hosting) {}

  void load(const std::filesystem::path& file);
  void save();
  /// Gives this side its name, and with `signing` the matching secret key.
  std::string new_name(bool signing);
  void check_introduction(const std::string& statement);
  /// Adds a statement to a side, and returns whether the statement was new.
  bool take(Side& side, const std::string& statement);
  void say(const std::string& statement) { take(own_, statement); }
  void open_due_seals();
  /// Throws InputError if the other side cannot have won on time.
  void check_claim() const;
  bool differs() const;
  /// own_seat(), for callers that hold the lock.
  Seat seat() const;

  const std::filesystem::path folder_;
  const Route route_;
  const bool hosting_;
  mutable std::mutex mutex_;
  std::filesystem::path file_;
  std::string player_;      // Who plays a guest's seat.
  std::string secret_key_;  // Empty unless this side signs its move files.
  std::optional<Record> record_;
  Side own_;
  Side other_;
  std::size_t saved_statements_ = 0;  // How many of own_'s statements are on disk, and so may be sent.
  std::size_t bytes_heard_ = 0;
  /// For each round, when this side made the statement without which the other side cannot begin that round.
  /// This is the time of day, because a steady clock stops while the machine sleeps. It is not saved.
  std::map<int, std::chrono::system_clock::time_point> earliest_starts_;
  std::optional<Forfeit> forfeit_;
  bool discarded_ = false;
};

/// Where this user's exchanges are kept.
std::filesystem::path exchange_folder();
/// Newest first. Files that cannot be read are skipped.
std::vector<std::shared_ptr<Exchange>> unfinished_exchanges(const std::filesystem::path& folder);

}  // namespace petri::remote
