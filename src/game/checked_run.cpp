#include "game/checked_run.h"

#include "engines/reference/reference_engine.h"
#include "engines/reference/spot_check.h"

namespace petri {
namespace {

/// The reference needs about a second for this many cell updates.
constexpr double affordable_updates = 0x1p26;
/// Up to this many cells it keeps up with any pace on screen, however long the round.
constexpr double small_board_cells = 128 * 128;
constexpr Coord sample_side = 32;
constexpr Generation sample_depth = 16;

bool needs_sampling(const MatchSettings& settings) {
  const double cells = settings.universe.board.area().area();
  return cells > small_board_cells && cells * settings.generations_per_round > affordable_updates;
}

}  // namespace

CheckedRun::CheckedRun(const Match& match)
    : start_(match.cells()),
      from_(match.generation()),
      end_(match.round_end()),
      sampled_(needs_sampling(match.settings())) {}

void CheckedRun::begin(Engine& engine) {
  engine.load(start_, from_);
  differing_in_samples_ = 0;
  if (sampled_) return;
  reference_ = std::make_unique<ReferenceEngine>(engine.universe());
  reference_->load(start_, from_);
}

void CheckedRun::approach(Engine& engine, Generation goal, Generation most, const std::stop_token& stop) {
  const auto advance = [&](Engine& stepped, Generation count) {
    stepped.advance(count, stop);
    if (stop.stop_requested()) throw Cancelled();
  };
  Generation count = std::min(most, std::clamp(goal, engine.generation(), end_) - engine.generation());
  if (sampled_) {
    const Generation depth = std::min(count, sample_depth);
    const SpotCheck spots(engine, regions_to_sample(engine), depth);
    advance(engine, depth);
    differing_in_samples_ += spots.check(engine, stop).cells;
    count -= depth;
  } else {
    advance(*reference_, count);
  }
  advance(engine, count);
}

std::uint64_t CheckedRun::differing_cells(Engine& engine) const {
  return sampled_ ? differing_in_samples_ : compare(engine, *reference_).cells;
}

std::vector<Rect> CheckedRun::regions_to_sample(const Engine& engine) const {
  const std::uint64_t seed = scramble(engine.generation());
  std::vector<Rect> regions = random_regions(engine.universe().board.area(), 2, sample_side, seed);
  if (start_.empty()) return regions;
  // Most of a huge board is empty, so also look where there was life.
  const auto& [index, tile] =
      *std::next(start_.tiles().begin(), static_cast<std::ptrdiff_t>(seed % start_.tiles().size()));
  regions.push_back(tile.rows().bounds().moved(Tile::area_of(index).corner()).grown(sample_side / 4));
  return regions;
}

}  // namespace petri
