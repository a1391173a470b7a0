#pragma once

#include "engines/chooser.h"
#include "mpi/bit_rows.h"
#include "mpi/split.h"
#include "mpi/world.h"

namespace petri::mpi {

/// One rank's rows of a board, in the whole board's coordinates. All other rows read as dead. Every rank must
/// advance by the same count at the same time.
///
/// In a round the band is stepped as if it had no neighbours, while the halos are on their way. That spoils a
/// halo's depth of rows at each cut. A small second engine then steps the rows round the cuts again, with the
/// halos, and mends them.
class Band final : public Engine {
 public:
  /// `engines` must outlive it.
  Band(const World& world, const Universe& universe, EngineChooser& engines, const EngineChoice& choice);

  const Split& split() const { return split_; }
  const Rect& rows() const { return rows_; }

  /// These two are for a rank that has rows.
  const EngineKind& kind() const override { return main_->kind(); }
  std::string device() const override { return main_->device(); }

  Census census() override { return main_ ? main_->census() : Census{}; }
  Rect bounds() override;
  double count_tiles(const Rect& area, double enough) override;
  DensityImage sample(const View& view) override;
  std::size_t memory_used() const override;

  /// Calls visit(index, tile) for this band's tiles within `area`, reading a few at a time.
  void for_each_tile(const Rect& area, const std::function<void(Point, const Tile&)>& visit);

 private:
  /// Where the band meets another.
  struct Cut {
    int neighbour = 0;
    bool at_top = false;
    Coord own_top = 0;    // Of the two halos' depth of rows beside it, on the main engine.
    Coord strip_top = 0;  // Of those rows and the halo, on the second engine.
    std::vector<Word> own;
    std::vector<Word> halo;
  };

  Board main_board();
  void clear() override;
  void fill(const Content& content, const Task& task) override;
  void write_cells(const Rect& area, const Cells& cells) override;
  Cells read_cells(const Rect& area) override;
  Generation step(Generation most, const std::stop_token& stop) override;

  std::vector<MPI_Request> start_exchange();
  void mend_cuts(Generation count);
  Rect on_main(const Rect& area) const { return area.intersected(rows_).moved({0, -offset_}); }

  Split split_;
  Rect rows_;
  BitRows bits_;
  Coord offset_ = 0;  // From the main engine's rows to the board's. It is even, as some rules are checkered.
  std::vector<Cut> cuts_;
  std::unique_ptr<Engine> main_;
  std::unique_ptr<Engine> strips_;
};

}  // namespace petri::mpi
