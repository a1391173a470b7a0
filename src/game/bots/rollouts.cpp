#include "game/bots/rollouts.h"

namespace petri::bots {

Rollouts::Rollouts(const PlayerView& view, const Arena& arena, int generations)
    : view_(view),
      arena_(arena),
      generations_(generations),
      // A window on a large board does not know where the hill is.
      hill_bonus_(arena.universe == view.settings.universe ? view.settings.hill_bonus : 0) {
  if (cpu::SmallBoards::can_hold(arena.universe.board)) {
    small_.emplace(arena.universe, arena.cells);
  } else {
    start_.emplace(arena.universe).write(arena.universe.board.area(), arena.cells);
  }
}

int Rollouts::margin(const Move& move, const Opposition& opposition) {
  reset();
  for (const Point cell : move) place(0, cell, view_.seat);
  for (const Point cell : opposition.now) place(0, cell, other(view_.seat));
  int result = 0;
  play_out(opposition.last, {&result, 1});
  return result;
}

void Rollouts::margins(const Move& move, std::span<const Move> rival_moves, std::span<int> results) {
  const auto place_uncancelled = [&](int copy, const Move& pieces, Seat seat, const Move& others) {
    for (const Point cell : pieces) {
      if (std::ranges::find(others, cell) == others.end()) place(copy, cell, seat);
    }
  };
  const std::size_t at_once = small_ ? small_->count() : 1;
  for (std::size_t first = 0; first < rival_moves.size(); first += at_once) {
    const int copies = static_cast<int>(std::min(at_once, rival_moves.size() - first));
    reset();
    for (int copy = 0; copy < copies; ++copy) {
      place_uncancelled(copy, move, view_.seat, rival_moves[first + copy]);
      place_uncancelled(copy, rival_moves[first + copy], other(view_.seat), move);
    }
    play_out({}, results.subspan(first, copies));
  }
}

/// Runs as many copies as there are `results`. The rival places `last` on copy 0 in the last round.
void Rollouts::play_out(const Move& last, std::span<int> results) {
  used_ += static_cast<int>(results.size());
  std::ranges::fill(results, 0);
  const auto add_leads = [&] {
    for (int copy = 0; copy < std::ssize(results); ++copy) results[copy] += lead(copy);
  };
  const int length = view_.settings.generations_per_round;
  if (view_.settings.banked) {
    for (int from = 0; from < generations_; from += length) {
      run(from, std::min(from + length, generations_));
      add_leads();
    }
    return;
  }
  const int last_round = last.empty() ? generations_ : (rounds_left(view_) - 1) * length;
  run(0, std::min(last_round, generations_));
  if (last_round < generations_) {
    for (const Point cell : last) place(0, cell, other(view_.seat));
    run(last_round, generations_);
  }
  add_leads();
}

void Rollouts::reset() {
  if (small_) return small_->reset();
  board_ = start_;
}

void Rollouts::place(int copy, Point cell, Seat seat) {
  small_ ? small_->place(copy, cell, colour_of(seat)) : board_->place(cell, colour_of(seat));
}

void Rollouts::run(int from, int to) {
  if (small_) return small_->step(to - from, view_.generation + from);
  while (from < to) from += static_cast<int>(board_->step(to - from, view_.generation + from, one_thread_));
}

int Rollouts::lead(int copy) const {
  const Score all = small_ ? small_->census(copy, arena_.universe.board.area()) : board_->census().players();
  std::int64_t points = lead_of(view_.seat, all);
  if (hill_bonus_ != 0) {
    const Rect hill = view_.settings.hill();
    points += hill_bonus_ * lead_of(view_.seat, small_ ? small_->census(copy, hill)
                                                       : board_->read(hill).cropped(hill).census().players());
  }
  return static_cast<int>(points);
}

}  // namespace petri::bots
