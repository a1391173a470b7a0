#pragma once

#include <memory>
#include <string>

#include "game/draft.h"
#include "match/services.h"

namespace petri {

/// The points at the end of the round, if the other player passes.
struct Outlook {
  Score passing{};
  Score placed{};                    // With the draft.
  std::optional<Score> considering;  // With the pieces under the cursor too.
};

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

  /// Asks for a forecast of the draft together with `considered`, which is under the cursor. A single cell
  /// counts in the outlook alone, so that the picture keeps still.
  void want_forecast(const Cells& considered = {});
  /// How far the picture looks ahead: at first, to the end of the round.
  int generations_ahead() const { return generations_ahead_; }
  void look_ahead(int generations) { generations_ahead_ = generations; }
  void drop_forecast();
  /// The latest, which may lag the draft by a moment; null if there is none.
  const SharedCells& forecast() const { return forecast_; }
  const std::optional<Outlook>& outlook() const { return outlook_; }

  void ask_for_hint();
  bool hinted() const { return hinted_; }
  bool awaits_hint() const { return hinting_.busy(); }
  /// What the hard player would place, instead of the draft; null if it was not asked.
  const SharedCells& hint() const { return hint_; }
  void take_hint();

  /// Takes in finished work.
  void update();

 private:
  struct Question {
    SharedCells pieces;
    Cells considered;
    int generations = 0;

    friend bool operator==(const Question&, const Question&) = default;
  };
  struct Forecast {
    Cells cells;
    Outlook outlook;
  };

  Forecast work_out(const Question& question, std::optional<Score> passing,
                    const std::stop_token& stop) const;
  void edited(Obstacle obstacle = Obstacle::none, std::uint64_t cost = 1);
  void start_forecast();

  const MatchServices& services_;
  std::uint64_t seed_;
  Draft draft_;
  SharedCells pieces_;
  std::string remark_;
  int generations_ahead_ = draft_.view().settings.generations_per_round;
  std::optional<Question> question_;
  bool forecast_started_ = false;
  SharedCells forecast_;
  std::optional<Outlook> outlook_;
  bool hinted_ = false;
  SharedCells hint_;
  Job<Forecast> forecasting_;
  Job<Cells> hinting_;
};

}  // namespace petri
