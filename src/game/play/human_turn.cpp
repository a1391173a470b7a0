#include "game/play/human_turn.h"

#include <fmt/format.h>

#include "base/text.h"
#include "game/match/narration.h"
#include "sandbox/history/shapes.h"

namespace petri {

HumanTurn::HumanTurn(PlayerView view, const UnfinishedTurn& begun, std::uint64_t seed,
                     const MatchServices& services)
    : services_(services),
      seed_(seed),
      draft_(std::move(view)),
      forecasts_used_(begun.forecasts_used),
      forecasting_(services.wake()),
      hinting_(services.wake()) {
  draft_.replace(begun.draft);
  pieces_ = std::make_shared<Cells>(draft_.pieces());
}

void HumanTurn::click(Point cell) {
  edited(draft_.click(cell));
}

void HumanTurn::paint(Point from, Point to) {
  const Rect span = Rect::between(from, to);
  if (std::max(span.width, span.height) > sandbox::longest_line) return;
  // Cells are painted in the stroke's direction, so that if the pieces run out, its end is what is missing.
  std::vector<Point> line = sandbox::brushed_line(from, to, 1, live_state).points();
  std::ranges::sort(line, {},
                    [&](Point cell) { return std::abs(cell.x - from.x) + std::abs(cell.y - from.y); });
  Obstacle last = Obstacle::none;
  for (const Point cell : line) last = draft_.paint(cell);
  edited(last);
}

void HumanTurn::stamp(const Cells& pattern, Point centre) {
  const std::uint64_t cost = draft_.plan(pattern, centre).cost;
  edited(draft_.stamp(pattern, centre), cost);
}

void HumanTurn::undo() {
  draft_.undo();
  edited();
}

void HumanTurn::redo() {
  draft_.redo();
  edited();
}

void HumanTurn::clear() {
  draft_.clear();
  edited();
}

void HumanTurn::edited(Obstacle obstacle, std::uint64_t cost) {
  remark_ = tell_obstacle(obstacle, cost, draft_.pieces_left());
  if (*pieces_ != draft_.pieces()) pieces_ = std::make_shared<Cells>(draft_.pieces());
}

bool HumanTurn::was_forecast() const {
  return std::ranges::find(forecast_drafts_, *pieces_) != forecast_drafts_.end();
}

void HumanTurn::use_forecast() {
  if (!can_use_forecast()) return;
  ++forecasts_used_;
  forecast_drafts_.push_back(*pieces_);
}

void HumanTurn::want_forecast(const Cells& considered) {
  if (limits_forecasts() && !was_forecast()) return drop_forecast();
  ForecastRequest request{pieces_, limits_forecasts() ? Cells() : considered, generations_ahead_};
  if (request_ == request) return;
  request_ = std::move(request);
  forecast_started_ = false;
  forecasting_.cancel();
  start_forecast();
}

void HumanTurn::drop_forecast() {
  forecasting_.cancel();
  request_.reset();
  forecast_points_.reset();
  forecast_.reset();
}

void HumanTurn::start_forecast() {
  if (!request_ || forecast_started_ || forecasting_.busy()) return;
  forecast_started_ = true;
  forecasting_.start([this, request = *request_,
                      passing = forecast_points_ ? std::optional(forecast_points_->passing) : std::nullopt](
                         const Task& task) { return compute_forecast(request, passing, task.stop); });
}

HumanTurn::Forecast HumanTurn::compute_forecast(const ForecastRequest& request, std::optional<Score> passing,
                                                const std::stop_token& stop) const {
  PlayerView view = draft_.view();
  const std::unique_ptr<Engine> engine = make_engine(view.settings.universe, services_.engine_options());
  const auto points_after = [&](const Cells& pieces) {
    return points_of(petri::forecast(view, pieces, *engine, stop), view.settings);
  };
  Cells all = *request.pieces;
  all.overlay(request.considered);
  ForecastPoints points{passing ? *passing : points_after({})};
  points.placed = request.pieces->empty() ? points.passing : points_after(*request.pieces);
  if (!request.considered.empty()) points.considering = points_after(all);
  view.settings.generations_per_round = request.generations;
  return {petri::forecast(view, request.considered.population() > 1 ? all : *request.pieces, *engine, stop),
          points};
}

void HumanTurn::ask_for_hint() {
  if (hinting_.busy()) return;
  hinted_ = true;
  hinting_.start([this](const Task& task) {
    const Answer answer = services_.make_player("hard", seed_)->choose(draft_.view(), task.stop);
    const Move* move = std::get_if<Move>(&answer);
    return move ? cells_of_move(*move, seat()) : Cells();
  });
}

void HumanTurn::take_hint() {
  if (!hint_) return;
  draft_.replace(hint_->points());
  hint_.reset();
  edited();
}

void HumanTurn::update() {
  try {
    if (std::optional<Forecast> made = forecasting_.take()) {
      if (!forecast_ || *forecast_ != made->cells)
        forecast_ = std::make_shared<Cells>(std::move(made->cells));
      forecast_points_ = made->points;
    }
    if (const std::optional<Cells> cells = hinting_.take()) {
      if (!cells->empty()) hint_ = std::make_shared<Cells>(*cells);
      remark_ = hint_ ? fmt::format("Hard would play the {} outlined.", counted(cells->population(), "cell"))
                      : "Hard would place nothing now, and keep its pieces for a later round.";
    }
  } catch (const std::exception& error) {
    remark_ = fmt::format("Petri cannot look ahead: {}.", error.what());
  }
  start_forecast();
}

}  // namespace petri
