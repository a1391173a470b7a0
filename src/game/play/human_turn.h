#pragma once

#include <memory>
#include <string>

#include "game/match/draft.h"
#include "game/match/record.h"
#include "game/play/services.h"

namespace petri {

/// The points at the end of the round, if the other player passes.
struct ForecastPoints {
  Score passing{};
  Score placed{};                    // If the draft is placed.
  std::optional<Score> considering;  // With the pieces under the cursor too.
};

/// A person's turn: the draft, its forecast and any hint. These are secret from the rival, and are destroyed
/// with the turn. The turn is built from a PlayerView, so it cannot show anything of the rival's move.
class HumanTurn {
 public:
  using SharedCells = std::shared_ptr<const Cells>;

  /// `begun` is how far a resumed turn had got, and `seed` is for the hints. `services` must
  /// outlive the turn.
  HumanTurn(PlayerView view, const UnfinishedTurn& begun, std::uint64_t seed, const MatchServices& services);

  const Draft& draft() const { return draft_; }
  Seat seat() const { return draft_.view().seat; }
  /// The draft's pieces. The pointer changes exactly when they do.
  const SharedCells& pieces() const { return pieces_; }
  /// A private message about the player's last action, such as why a piece was refused; may be empty.
  const std::string& remark() const { return remark_; }

  void click(Point cell);
  /// Carries a stroke on along a line without gaps.
  void paint(Point from, Point to);
  void stamp(const Cells& pattern, Point centre);
  void undo();
  void redo();
  void clear();

  /// Asks for a forecast of the draft together with `considered`, the pieces under the cursor. A single
  /// considered cell changes only the forecast's points, so that its picture does not flicker as the mouse
  /// moves. Where forecasts are limited, `considered` is ignored, and so is a draft that use_forecast() has
  /// not paid for.
  void want_forecast(const Cells& considered = {});
  bool limits_forecasts() const { return draft_.view().settings.forecast_limit != 0; }
  int forecasts_used() const { return forecasts_used_; }
  int forecasts_left() const { return draft_.view().settings.forecast_limit - forecasts_used_; }
  /// Whether a forecast is left, and the draft has not had one.
  bool can_use_forecast() const { return forecasts_left() > 0 && !was_forecast(); }
  /// Spends one of a limited number of forecasts on the draft. Coming back to the same draft costs nothing.
  void use_forecast();
  /// How far the picture looks ahead: at first, to the end of the round.
  int generations_ahead() const { return generations_ahead_; }
  void look_ahead(int generations) { generations_ahead_ = generations; }
  void drop_forecast();
  /// The latest forecast board, which may lag the draft by a moment; null if there is none.
  const SharedCells& forecast() const { return forecast_; }
  const std::optional<ForecastPoints>& forecast_points() const { return forecast_points_; }

  void ask_for_hint();
  bool hinted() const { return hinted_; }
  bool awaits_hint() const { return hinting_.busy(); }
  /// What the hard player would place, instead of the draft; null if it was not asked.
  const SharedCells& hint() const { return hint_; }
  void take_hint();

  /// Collects a forecast or hint that has finished, and starts the next forecast.
  void update();

 private:
  struct ForecastRequest {
    SharedCells pieces;
    Cells considered;
    int generations = 0;

    friend bool operator==(const ForecastRequest&, const ForecastRequest&) = default;
  };
  struct Forecast {
    Cells cells;
    ForecastPoints points;
  };

  Forecast compute_forecast(const ForecastRequest& request, std::optional<Score> passing,
                            const std::stop_token& stop) const;
  void edited(Obstacle obstacle = Obstacle::none, std::uint64_t cost = 1);
  void start_forecast();
  bool was_forecast() const;

  const MatchServices& services_;
  std::uint64_t seed_;
  Draft draft_;
  SharedCells pieces_;
  std::string remark_;
  int generations_ahead_ = draft_.view().settings.generations_per_round;
  int forecasts_used_;
  std::vector<Cells> forecast_drafts_;  // The drafts that use_forecast() has paid for.
  std::optional<ForecastRequest> request_;
  bool forecast_started_ = false;
  SharedCells forecast_;
  std::optional<ForecastPoints> forecast_points_;
  bool hinted_ = false;
  SharedCells hint_;
  Job<Forecast> forecasting_;
  Job<Cells> hinting_;
};

}  // namespace petri
