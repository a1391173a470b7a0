#pragma once

#include <memory>
#include <string>

#include "game/draft.h"
#include "match/services.h"

namespace petri {

/// A person's turn: the draft, its forecast and any hint. All that is secret lives here and ends with it,
/// and it is made from a view, so it knows nothing of the other move.
class HumanTurn {
 public:
  using SharedCells = std::shared_ptr<const Cells>;

  /// `services` must outlive it.
  HumanTurn(PlayerView view, const Move& begun, std::uint64_t seed, const MatchServices& services);

  const Draft& draft() const { return draft_; }
  Seat seat() const { return draft_.view().seat; }
  /// The draft's pieces. The pointer changes exactly when they do.
  const SharedCells& pieces() const { return pieces_; }
  /// The answer to the last thing tried, for this player's eyes; may be empty.
  const std::string& remark() const { return remark_; }

  void click(Point cell);
  /// Carries a stroke on along a line without gaps.
  void paint(Point from, Point to);
  void stamp(const Cells& pattern, Point centre);
  void undo();
  void redo();
  void clear();

  /// Asks for a forecast of the draft together with `considered`, a pattern about to be stamped.
  void want_forecast(const Cells& considered = {});
  void drop_forecast();
  /// The latest, which may lag the draft by a moment; null if there is none.
  const SharedCells& forecast() const { return forecast_; }

  void ask_for_hint();
  bool awaits_hint() const { return hinting_.busy(); }
  /// What the hard player would place, instead of the draft; null if it was not asked.
  const SharedCells& hint() const { return hint_; }
  void take_hint();

  /// Takes in finished work.
  void update();

 private:
  void edited(Obstacle obstacle = Obstacle::none, std::uint64_t cost = 1);
  void start_forecast();

  const MatchServices& services_;
  std::uint64_t seed_;
  Draft draft_;
  SharedCells pieces_;
  std::string remark_;
  std::optional<Cells> forecast_pieces_;  // What the wanted forecast starts from.
  bool forecast_started_ = false;
  SharedCells forecast_;
  SharedCells hint_;
  Job<Cells> forecasting_;
  Job<Cells> hinting_;
};

}  // namespace petri
