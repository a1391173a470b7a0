#pragma once

#include "life/engine.h"
#include "system/stopwatch.h"

namespace petri::sandbox {

inline constexpr int largest_step_exponent = 48;

/// How fast Life should run.
struct Pace {
  double steps_per_second = 30;  // 0 is unlimited.
  int step_exponent = 0;         // A step is 2^step_exponent generations.
  bool accelerating = false;     // The step doubles by itself, while the engine keeps up.

  Generation step() const { return Generation{1} << step_exponent; }
  double generations_per_second() const { return steps_per_second * static_cast<double>(step()); }
  bool unlimited() const { return steps_per_second <= 0; }

  friend bool operator==(const Pace&, const Pace&) = default;
};

/// Learns how many generations fit in a slice of time. Counts are powers of two, which suit deep passes
/// and HashLife's memory of earlier results.
class Slicer {
 public:
  Generation count() const { return count_; }
  void learn(Generation stepped, double seconds, double wanted_seconds);

 private:
  Generation count_ = 1;
};

/// How long a slice should take on a journey that shows nothing on the way. HashLife's strides always double:
/// its cost hardly follows their length, and it can be stopped at any time.
double journey_slice_seconds(const Engine& engine);

/// Turns passing time into generations that are due. It never builds up a debt that the engine cannot pay.
class Metronome {
 public:
  void pass(double seconds, const Pace& pace);
  Generation due() const { return due_; }
  void paid(Generation count) { due_ -= std::min(count, due_); }
  /// How long until something is due.
  double seconds_to_wait(const Pace& pace) const;

 private:
  double steps_ = 1;  // The first step is due at once.
  Generation due_ = 0;
};

/// Holds a chore to a share of the time, whatever it costs on this board and machine.
class Ration {
 public:
  explicit Ration(double share) : share_(share) {}

  bool due() const { return since_.seconds() * share_ >= cost_; }
  template <class Chore>
  void spend(Chore chore) {
    const Stopwatch watch;
    chore();
    cost_ = watch.seconds();
    since_.restart();
  }

 private:
  double share_;
  double cost_ = 0;
  Stopwatch since_;
};

/// Generations a second over about the last half second.
class RateMeter {
 public:
  void add(Generation count, double seconds);
  double rate() const { return rate_; }

 private:
  double count_ = 0;
  double seconds_ = 0;
  double rate_ = 0;
  bool settled_ = false;
};

}  // namespace petri::sandbox
