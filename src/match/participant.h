#pragma once

#include "match/human_turn.h"
#include "remote/exchange.h"

namespace petri {

/// Whoever fills a seat. It is given only views, so it cannot learn a hidden move. No call waits.
class Participant {
 public:
  virtual ~Participant() = default;

  /// Asks for this round's move.
  virtual void ask(PlayerView view) = 0;
  /// The answer, once, when it is ready.
  virtual std::optional<Answer> take_answer() = 0;
  /// Whether a hint has been asked for in this round, as far as is known.
  virtual bool hinted() const { return false; }
  /// Says that the match needs nothing more. Once gone(), destroying the participant takes no time.
  virtual void leave() = 0;
  virtual bool gone() const { return true; }
};

/// A person at this screen.
class Person final : public Participant {
 public:
  /// `services` must outlive it.
  Person(std::uint64_t seed, const MatchServices& services) : seed_(seed), services_(services) {}

  void ask(PlayerView view) override { view_ = std::move(view); }
  std::optional<Answer> take_answer() override;
  bool hinted() const override { return turn_ && turn_->hinted(); }
  void leave() override { turn_.reset(); }

  /// The turn lasts while the person has the screen. `begun` is what an earlier run left of the move.
  void begin_turn(const Move& begun) { turn_ = std::make_unique<HumanTurn>(view_, begun, seed_, services_); }
  HumanTurn* turn() const { return turn_.get(); }
  void finish_turn();

 private:
  std::uint64_t seed_;
  const MatchServices& services_;
  PlayerView view_;
  std::unique_ptr<HumanTurn> turn_;
  std::optional<Answer> answer_;
};

/// A Player, which may take its time, on a thread of its own. One that throws forfeits.
class Computer final : public Participant {
 public:
  Computer(std::unique_ptr<Player> player, const std::function<void()>& wake)
      : player_(std::move(player)), thinking_(wake), leaving_(wake) {}

  void ask(PlayerView view) override;
  std::optional<Answer> take_answer() override;
  void leave() override;
  bool gone() const override { return thinking_.wait(0) && leaving_.wait(0); }

 private:
  std::shared_ptr<Player> player_;
  Job<Answer> thinking_;
  Job<> leaving_;
};

/// Someone at another machine, who may resign at any time.
class Remote final : public Participant {
 public:
  explicit Remote(std::shared_ptr<remote::Exchange> exchange) : exchange_(std::move(exchange)) {}

  void ask(PlayerView view) override {
    round_ = view.round;
    awaited_ = true;
  }
  std::optional<Answer> take_answer() override;
  bool hinted() const override { return exchange_->was_hinted(round_); }
  void leave() override { awaited_ = false; }

 private:
  std::shared_ptr<remote::Exchange> exchange_;
  int round_ = 0;
  bool awaited_ = false;
};

}  // namespace petri
