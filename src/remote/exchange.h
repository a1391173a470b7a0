#pragma once

// The sealed moves of a match that is played apart. docs/remote.md has the statements that the two sides
// make.

#include <map>
#include <mutex>

#include "game/player.h"
#include "game/record.h"

namespace petri::remote {

/// How the other side is reached. Without an address, it is by file.
struct Route {
  std::string address;
  std::string code;
};

/// One side's part in a match. It keeps itself in a private file, and does so before it says anything new, so
/// that it never has to take a word back. Any thread may call it.
class Exchange {
 public:
  static constexpr std::size_t longest_statement = 4 << 20;

  /// Offers the seat whose player is "remote". An unfinished match with the same code and settings goes on.
  static std::shared_ptr<Exchange> host(const std::filesystem::path& folder, const Route& route,
                                        const MatchSetup& setup);
  /// Has no match until it hears the host's terms.
  static std::shared_ptr<Exchange> guest(const std::filesystem::path& folder, const Route& route,
                                         std::string player);
  /// Throws InputError if the file is damaged.
  static std::shared_ptr<Exchange> resume(const std::filesystem::path& file);

  bool hosting() const { return hosting_; }
  const Route& route() const { return route_; }
  /// The match as follow() last saw it; nothing until a guest has the terms.
  std::optional<Record> record() const;
  std::string match_name() const;

  /// Call after every change of the match. `board` is that at the start of the round, or at the end of the
  /// match. Throws MachineError, and says nothing new, if the file cannot be written.
  void follow(const Record& record, const Cells& board);
  /// What this side has said, from that statement on.
  std::vector<std::string> statements(std::size_t from = 0) const;
  /// Takes a side's first statement. Throws InputError, changing nothing, unless it is this match's other
  /// player.
  void introduce(const std::string& statement);
  /// Takes a later one, or any again. A bad one forfeits.
  void hear(const std::string& statement);

  /// The other side's move, once it is opened.
  std::optional<Move> move(int round) const;
  bool has_sealed(int round) const;
  bool was_hinted(int round) const;
  /// Set once the other side has resigned or broken the rules.
  std::optional<Forfeit> forfeit() const;
  /// Set if the two sides' Life gave different boards, after which no move is given.
  bool boards_differ() const;
  /// Whether the match is over, and the other side needs nothing more.
  bool finished() const;
  /// Removes the file. Nothing is kept from then on.
  void discard();

 private:
  /// What one side has said of a round.
  struct Turn {
    std::string seal;
    std::string board;    // A digest.
    std::string opening;  // The statement that opens the seal.
    Move move;
    bool hinted = false;
    bool opened = false;
  };
  struct Side {
    std::string name;  // A random token. The host's is the match's too.
    std::vector<std::string> statements;
    std::map<int, Turn> turns;
    std::optional<std::string> last_board;  // Empty after a forfeit.
  };

  Exchange(std::filesystem::path folder, Route route, bool hosting)
      : folder_(std::move(folder)), route_(std::move(route)), hosting_(hosting) {}

  void load(const std::filesystem::path& file);
  void save();
  void meet(const std::string& statement);
  /// Returns whether it was news.
  bool take(Side& side, const std::string& statement);
  void say(const std::string& statement) { take(own_, statement); }
  void open_what_is_due();
  bool differs() const;
  Seat own_seat() const;

  const std::filesystem::path folder_;
  const Route route_;
  const bool hosting_;
  mutable std::mutex mutex_;
  std::filesystem::path file_;
  std::string player_;  // A guest's.
  std::optional<Record> record_;
  Side own_;
  Side other_;
  std::size_t saved_statements_ = 0;  // Only these of its own may be sent.
  std::size_t bytes_heard_ = 0;
  std::optional<Forfeit> forfeit_;
  bool discarded_ = false;
};

/// Where this user's exchanges are kept.
std::filesystem::path exchange_folder();

}  // namespace petri::remote
