#pragma once

#include "game/match/participant.h"
#include "game/play/human_turn.h"

namespace petri {

/// A person at this screen, who makes each move in a HumanTurn.
class Person final : public Participant {
 public:
  /// `services` must outlive the person.
  explicit Person(const MatchServices& services) : services_(services) {}

  void ask(PlayerView view) override {
    view_ = std::move(view);
    hinted_ = false;
  }
  std::optional<Answer> take_answer() override {
    if (!std::exchange(finished_, false)) return std::nullopt;
    hinted_ = turn_->hinted();
    return std::exchange(turn_, nullptr)->draft().move();
  }
  bool hinted() const override { return turn_ ? turn_->hinted() : hinted_; }
  void leave() override { turn_.reset(); }

  /// The turn lasts while the person has the screen. `begun` is how far a resumed turn had got.
  void begin_turn(const UnfinishedTurn& begun, std::uint64_t hint_seed) {
    turn_ = std::make_unique<HumanTurn>(view_, begun, hint_seed, services_);
  }
  HumanTurn* turn() const { return turn_.get(); }
  /// The turn ends when the driver takes the answer.
  void finish_turn() { finished_ = true; }

 private:
  const MatchServices& services_;
  PlayerView view_;
  std::unique_ptr<HumanTurn> turn_;
  bool finished_ = false;
  bool hinted_ = false;
};

}  // namespace petri
