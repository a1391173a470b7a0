#include "mpi/bit_rows.h"

namespace petri::mpi {

BitRows::BitRows(const Universe& universe)
    : board_(universe.board.area()), columns_(Tile::indices_of(board_)), planes_(universe.rule.planes()) {}

std::vector<Word> BitRows::read(Engine& engine, Coord top, Coord height) const {
  std::vector<Word> words(words_per_row() * height);
  const Cells cells = engine.read(rows(top, height));
  for (const auto& [index, tile] : cells.tiles()) {
    const Rect part = Tile::area_of(index).intersected(rows(top, height));
    for (int plane = 0; plane < planes_; ++plane) {
      for (Coord y = part.y; y < part.bottom(); ++y)
        words[place_of(y - top, plane, index.x)] = tile.word(plane, static_cast<int>(y & (Tile::side - 1)));
    }
  }
  return words;
}

void BitRows::write(Engine& engine, Coord top, std::span<const Word> words) const {
  const Rect area = rows(top, static_cast<Coord>(words.size() / words_per_row()));
  const Rect indices = Tile::indices_of(area);
  Cells cells;
  for (Point index = indices.corner(); index.y < indices.bottom(); ++index.y) {
    for (index.x = indices.x; index.x < indices.right(); ++index.x) {
      const Rect part = Tile::area_of(index).intersected(area);
      Tile tile;
      for (int plane = 0; plane < planes_; ++plane) {
        for (Coord y = part.y; y < part.bottom(); ++y)
          tile.add_bits(plane, static_cast<int>(y & (Tile::side - 1)),
                        words[place_of(y - top, plane, index.x)]);
      }
      cells.put_tile(index, std::move(tile));
    }
  }
  engine.write(area, cells);
}

}  // namespace petri::mpi
