#include "engines/gpu/range_engine.h"

#include "gl/sync.h"

namespace petri::gpu {
namespace {

/// The table has at most this many entries a side, which is the 16 MiB that OpenGL guarantees.
constexpr Coord table_side = 2048;
/// llvmpipe ends an invocation's loops after 65,535 turns, and a texel takes 28 for each term.
constexpr Coord terms_per_dispatch = 1024;

Rect first_area(const Board& board) {
  return board.bounded() ? board.area() : Rect{0, 0, column_cells, 1};
}

/// As step_range.comp reads it: the state weights, the spans, and the terms of each shape.
std::vector<std::int32_t> rule_numbers(const RangeSum& sum) {
  std::vector<std::int32_t> numbers = sum.state_weights;
  for (const auto& [birth, survival] : sum.outcomes) {
    for (const SumSpans* spans : {&birth, &survival}) {
      for (const auto [least, most] : *spans) numbers.insert(numbers.end(), {least, most});
    }
  }
  for (std::size_t at = 0; at < sum.terms[0].size(); ++at) {
    for (const auto& terms : sum.terms)
      numbers.insert(numbers.end(),
                     {static_cast<int>(terms[at].dy * table_side) + terms[at].dx, terms[at].factor});
  }
  return numbers;
}

}  // namespace

RangeEngine::RangeEngine(const Universe& universe, const EngineOptions& options)
    : GridEngine(universe, options, first_area(universe.board), tiles_under(first_area(universe.board)),
                 nullptr, {}) {
  const RangeSum& sum = *universe.rule.range_sum();
  const std::vector<std::int32_t> numbers = rule_numbers(sum);
  if (std::cmp_greater(std::span(numbers).size_bytes(), gl::limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE)))
    throw MachineError(
        "the rule's neighbourhood is too intricate for this graphics device; use the cpu engine");
  rule_.upload(numbers.data(), std::span(numbers).size_bytes());
  table_.reserve(table_side * table_side * sizeof(std::uint32_t));
  for (int stage = 0; stage < std::ssize(stages_); ++stage) {
    stages_[stage] = gl::Program::compute(
        "engine/step_range.comp", CellTextures::prelude(universe.rule.states()) + gl::define("STAGE", stage) +
                                      gl::define("TORUS", universe.board.wraps()) +
                                      gl::define("TABLE_SIDE", table_side) +
                                      gl::define("SHAPES", std::ssize(sum.terms)));
  }
}

void RangeEngine::cover(const Rect& wanted) {
  const Rect needed = wanted.united(summary().live);
  if (area_.contains(needed) && area_.area() < 4 * needed.area() + (1 << 16)) return;
  if (!Rect::everything().contains(needed)) throw beyond_coordinate_limit();
  const Rect area =
      needed.grown(32 + std::min(needed.width, needed.height) / 8).intersected(Rect::everything());
  if (std::max(area.width, area.height) > longest_side)
    throw OverBudget("the pattern is too spread out for the gpu engine under this rule; use the cpu engine");
  const Rect tiles = tiles_under(area);
  const Rect live = summary().live;
  const Cells cells = read(live);
  textures_ = allocate(Folding::fit(tiles.width, area.height, universe().rule.planes()));
  area_ = area;
  tiles_ = tiles;
  tools_.write(patches_in(live), cells);
}

void RangeEngine::write_cells(const Rect& area, const Cells& cells) {
  if (universe().board.infinite() && !cells.empty()) cover(cells.bounds());
  room_ = 0;
  summary_.reset();
  tools_.write(patches_in(area), cells);
}

void RangeEngine::step_block(const Rect& block) {
  const int range = universe().rule.range();
  const auto start = [&](int stage) -> const gl::Program& {
    const gl::Program& program = stages_[stage];
    program.set("block_corner", static_cast<int>(block.x), static_cast<int>(block.y));
    program.set("block_size", static_cast<int>(block.width), static_cast<int>(block.height));
    gl::barrier(gl::NextUse::storage);
    return program;
  };
  start(0).run(block.height + Coord{2} * range + 1);
  start(1).run(block.width * column_cells + Coord{2} * range + 1);
  const auto terms = std::ssize(universe().rule.range_sum()->terms[0]);
  for (Coord first = 0; first == 0 || first < terms; first += terms_per_dispatch) {
    stages_[2].set("term_span", static_cast<int>(first),
                   static_cast<int>(std::min(first + terms_per_dispatch, terms)));
    start(2).run(block.width * block.height);
    glFlush();  // Some drivers time a whole submission, not a dispatch.
  }
}

TextureEngine::Pass RangeEngine::run_pass(Generation most, Generation from) {
  const Rule& rule = universe().rule;
  const RangeSum& sum = *rule.range_sum();
  if (universe().board.infinite()) {
    if (room_ < rule.range()) {
      if (summary().live.empty()) return {most, 0};
      // Finding the live cells means waiting for the device, so it makes room for several generations.
      const Coord room = Coord{rule.range()} * std::clamp(64 / rule.range(), 1, 8);
      cover(summary().live.grown(room));
      room_ = room;
    }
    room_ -= rule.range();
  }
  summary_.reset();

  // Where each list of spans starts among the rule's numbers, and after them the terms.
  std::vector<int> starts{rule.states()};
  for (const auto& [birth, survival] : sum.outcomes) {
    for (const SumSpans* spans : {&birth, &survival})
      starts.push_back(starts.back() + 2 * static_cast<int>(spans->size()));
  }
  const int* const own = &starts[2 * (from % 2)];
  const bool has_partial_sums = std::ssize(sum.terms[0]) > terms_per_dispatch;
  partial_sums_.reserve(has_partial_sums ? table_side * table_side * sizeof(std::int32_t) : 16);
  unsigned binding = 0;
  for (const gl::Buffer* buffer : {&rule_, &table_, &partial_sums_}) buffer->bind_storage(binding++);
  for (const gl::Program& program : stages_) {
    textures_.bind(program);
    program.set("range", rule.range());
    program.set("board_left", static_cast<int>(area_.x - tiles_.x * column_cells));
    program.set("board_size", static_cast<int>(area_.width), static_cast<int>(area_.height));
    program.set("top_parity", static_cast<int>(area_.y & 1));
    program.set("births", own[0], own[1]);
    program.set("survivals", own[1], own[2]);
    program.set("terms", starts.back(), static_cast<int>(sum.terms[0].size()));
  }

  const Coord side = table_side - Coord{2} * rule.range() - 1;
  const Rect all{0, 0, tiles_.width, area_.height};
  for (Coord y = 0; y < all.height; y += side) {
    for (Coord x = 0; x < all.width; x += side / column_cells)
      step_block(all.intersected({x, y, side / column_cells, side}));
  }
  end_pass();
  return {1, work_of(all.width * all.height, 1)};
}

}  // namespace petri::gpu
