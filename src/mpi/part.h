#pragma once

#include <stop_token>

namespace petri::mpi {

/// A rank's part in a command. Only the leader runs the command itself, and it gives the others their work.
class Part {
 public:
  virtual ~Part() = default;

  /// For the other ranks: works until dismissed.
  virtual void follow() = 0;
  /// For the leader, once the command has ended in any way.
  virtual void dismiss() = 0;

  /// Requested by this rank's signals, and by any other's once this rank hears of them.
  std::stop_source& stop() { return stop_; }

 private:
  std::stop_source stop_;
};

}  // namespace petri::mpi
