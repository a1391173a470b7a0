#pragma once

#include <span>

#include "life/engine.h"

namespace petri::mpi {

/// Whole rows of a board as raw bit planes, as halos and checkpoints hold them. A row is its planes, one
/// after another, and a plane has a word for each column of tiles.
class BitRows {
 public:
  explicit BitRows(const Universe& universe);

  std::size_t words_per_row() const { return static_cast<std::size_t>(columns_.width) * planes_; }

  std::vector<Word> read(Engine& engine, Coord top, Coord height) const;
  void write(Engine& engine, Coord top, std::span<const Word> words) const;

 private:
  Rect rows(Coord top, Coord height) const { return {board_.x, top, board_.width, height}; }
  std::size_t place_of(Coord row, int plane, Coord column) const {
    return (row * planes_ + plane) * columns_.width + column - columns_.x;
  }

  Rect board_;
  Rect columns_;  // The board's tiles.
  int planes_;
};

}  // namespace petri::mpi
