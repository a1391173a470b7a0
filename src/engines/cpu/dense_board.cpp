#include "engines/cpu/dense_board.h"

#include "engines/cpu/overlap.h"

namespace petri::cpu {
namespace {

Coord origin_of(const Rect& area) {
  return area.x & -16;
}

Coord columns_of(const Rect& area) {
  return ceil_div(area.right() - origin_of(area), core);
}

/// An odd number of grains keeps neighbouring columns out of each other's way in the cache.
Coord pitch_of(const Rect& area) {
  return (ceil_div(area.height, grain) | 1) * grain;
}

}  // namespace

DenseBoard::DenseBoard(const Universe& universe)
    : kernel_(universe.rule),
      area_(universe.board.area()),
      wraps_(universe.board.edges == Edges::torus),
      origin_(origin_of(area_)),
      columns_(columns_of(area_)),
      pitch_(pitch_of(area_)),
      words_((columns_ + 1) * kernel_.planes * pitch_ + grain),
      spare_(words_.size()) {
  if (!wraps_) return;
  plan_patches(area_.x - halo, area_.x);
  plan_patches(area_.right(), area_.right() + halo);
}

double DenseBoard::bytes_needed(const Universe& universe) {
  const Rect area = universe.board.area();
  return 2 * Rect{0, 0, columns_of(area) + 1, pitch_of(area)}.area() * universe.rule.planes() * sizeof(Word);
}

std::ptrdiff_t DenseBoard::index_of(Coord column, int plane, Coord y) const {
  return ((column < 0 ? columns_ : std::min(column, columns_)) * kernel_.planes + plane) * pitch_ + y -
         area_.y;
}

void DenseBoard::clear() {
  std::ranges::fill(words_, 0);
}

void DenseBoard::place(Point cell, State state) {
  const Coord column = column_of(cell.x);
  Word* const words = &words_[index_of(column, 0, cell.y)];
  const Word born =
      Word{1} << (cell.x - left_of(column)) & ~CellRows{words, 1, kernel_.planes, pitch_}.occupied(0);
  for (int plane = 0; plane < kernel_.planes; ++plane) {
    if (plane_bits(state) >> plane & 1) words[plane * pitch_] |= born;
  }
}

void DenseBoard::write(const Rect& area, const Cells& cells) {
  for (Coord column = column_of(area.x); left_of(column) < area.right(); ++column) {
    for (int plane = 0; plane < kernel_.planes; ++plane) {
      erase_columns({&words_[index_of(column, plane, area.y)], static_cast<std::size_t>(area.height)},
                    area.x - left_of(column), area.right() - left_of(column));
    }
  }
  for_each_overlap(cells, origin_, [&](const Overlap& overlap) {
    const Coord top = overlap.index.y * Tile::side;
    const Rows rows{static_cast<int>(std::max<Coord>(area.y - top, 0)),
                    static_cast<int>(std::min<Coord>(area.bottom() - top, Tile::side))};
    overlap.add_to(rows, &words_[index_of(overlap.index.x, 0, top + rows.top)], kernel_.planes, pitch_);
  });
}

void DenseBoard::for_each_block(const Rect& area, const Visit& visit) const {
  const Rect part = area.intersected(area_);
  if (part.empty()) return;
  for (Coord column = column_of(part.x); left_of(column) < part.right(); ++column) {
    for (Coord y = part.y, rows = 0; y < part.bottom(); y += rows) {
      rows = std::min(part.bottom() - y, Tile::side - (y & (Tile::side - 1)));
      visit({{left_of(column), y},
             {&words_[index_of(column, 0, y)], static_cast<int>(rows), kernel_.planes, pitch_}});
    }
  }
}

void DenseBoard::plan_patches(Coord from_x, Coord to_x) {
  const Coord last = std::min(column_of(to_x) + 1, columns_ - 1);
  for (Coord column = std::max<Coord>(column_of(from_x) - 1, 0); column <= last; ++column) {
    const Coord left = left_of(column) - halo;
    const Coord end = std::min(to_x, left + 64);
    for (Coord x = std::max(from_x, left), count = 0; x < end; x += count) {
      const Coord wrapped = area_.x + floor_mod(x - area_.x, area_.width);
      const Coord from = column_of(wrapped);
      count = std::min({end - x, area_.right() - wrapped, left_of(from + 1) - wrapped});
      patches_.push_back({column, static_cast<int>(x - left), bit_range(0, count), from,
                          static_cast<int>(wrapped - left_of(from))});
    }
  }
}

void DenseBoard::fill(Strip& strip, int lane, Coord column, Coord y, Rows rows) const {
  Word swapped_columns = 0;
  for (int top = rows.top, count = 0; top < rows.bottom; top += count) {
    const Coord from_y = wraps_ && (y + top < area_.y || y + top >= area_.bottom())
                             ? area_.y + floor_mod(y + top - area_.y, area_.height)
                             : y + top;
    count = static_cast<int>(std::min<Coord>(rows.bottom - top, area_.bottom() - from_y));
    for (int plane = 0; plane < kernel_.planes; ++plane) {
      const auto words = [&](Coord of) { return &words_[index_of(of, plane, from_y)]; };
      Word* const to = strip.column(lane, plane) + top;
      kernel_.join(to, words(column - 1), words(column), words(column + 1), count);
      for (const Patch patch : patches_) {
        if (patch.column != column) continue;
        const Word* const from = words(patch.from_column);
        // A grain at a time, through a copy, so that the compiler can use vectors.
        for (int row = 0; row < count; row += grain) {
          std::array<Word, grain> borrowed;
          for (int at = 0; at < grain; ++at) borrowed[at] = from[row + at] >> patch.from_bit & patch.mask;
          for (int at = 0; at < grain; ++at) to[row + at] |= borrowed[at] << patch.to_bit;
        }
        if ((patch.from_bit ^ patch.to_bit) & 1) swapped_columns |= patch.mask << patch.to_bit;
      }
    }
  }
  strip.locate(lane, y, swapped_columns);
}

void DenseBoard::erase_outside(Strip& strip, Coord first_column, Rows rows) const {
  const int lanes = kernel_.lanes;
  const int lines = rows.count() * kernel_.planes;
  for (int lane = 0; lane < lanes && first_column + lane < columns_; ++lane) {
    const Coord left = left_of(first_column + lane) - halo;
    const Word inside = bit_range(area_.x - left, area_.right() - left);
    if (inside == ~Word{0}) continue;
    Word* const words = strip.row(rows.top) + lane;
    for (int line = 0; line < lines; ++line) words[line * lanes] &= inside;
  }
}

// Unless it is inlined, g++ drops the call as having no effect.
[[gnu::always_inline]] inline void DenseBoard::prefetch(Point strip, int from_row, int to_row) const {
  const std::ptrdiff_t end = index_of(strip.x + kernel_.lanes, 0, area_.y);
  const Coord rows = std::min<Coord>(to_row, area_.bottom() - strip.y);
  for (std::ptrdiff_t first = index_of(strip.x, 0, strip.y); first < end; first += pitch_) {
    for (Coord row = from_row; row < rows; row += words_per_cache_line) {
      __builtin_prefetch(&words_[first + kernel_.planes * pitch_ + row], 0, 2);
      __builtin_prefetch(&spare_[first + row], 0, 2);
    }
  }
}

void DenseBoard::step_strip(Strip& strip, Coord first_column, Coord y, int height, int depth,
                            Generation from) {
  const Rows wanted{0, height};
  Rows live = wanted.grown(depth);
  if (!wraps_) {
    live = {static_cast<int>(std::max<Coord>(live.top, area_.y - y)),
            static_cast<int>(std::min<Coord>(live.bottom, area_.bottom() - y))};
  }
  for (int lane = 0; lane < kernel_.lanes; ++lane) fill(strip, lane, first_column + lane, y, live);
  strip.interleave(live);
  strip.clear_lines({live.top - 1, live.top});
  strip.clear_lines({live.bottom, live.bottom + 1});

  const Point next = y + height < area_.bottom() ? Point{first_column, y + height}
                                                 : Point{first_column + kernel_.lanes, area_.y};
  for (int done = 1; done <= depth; ++done) {
    prefetch(next, (done - 1) * height / depth, done * height / depth);
    const Rows rows = wanted.grown(depth - done).intersected(live);
    strip.step(rows, from + done - 1);
    if (!wraps_ && done < depth) erase_outside(strip, first_column, rows);
  }

  strip.separate(wanted);
  for (Coord column = first_column; column < std::min(first_column + kernel_.lanes, columns_); ++column) {
    const Word inside = bit_range(area_.x - left_of(column), area_.right() - left_of(column)) & core_columns;
    for (int plane = 0; plane < kernel_.planes; ++plane) {
      const std::ptrdiff_t at = index_of(column, plane, y);
      kernel_.store(strip.column(static_cast<int>(column - first_column), plane), inside, &words_[at],
                    &spare_[at], height);
    }
  }
}

Generation DenseBoard::step(Generation most, Generation from, const Workers& workers,
                            const std::stop_token& stop) {
  const int depth = static_cast<int>(std::min<Generation>(most, halo));
  const Coord height = ceil_div(area_.height, ceil_div(area_.height, Strip::most_rows) * grain) * grain;
  const Coord bands = ceil_div(area_.height, height);
  constexpr std::size_t strips_per_task = 4;
  workers.share(bands * ceil_div(columns_, kernel_.lanes), strips_per_task, [&](Coord first, Coord last) {
    Strip strip(kernel_);
    for (Coord next = first; next < last && !stop.stop_requested(); ++next) {
      const Coord y = area_.y + next % bands * height;
      step_strip(strip, next / bands * kernel_.lanes, y,
                 static_cast<int>(std::min(height, area_.bottom() - y)), depth, from);
    }
  });
  if (stop.stop_requested()) return 0;
  words_.swap(spare_);
  return depth;
}

}  // namespace petri::cpu
