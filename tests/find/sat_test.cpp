#include "analysis/object.h"
#include "find/box_symmetry.h"
#include "find/field.h"
#include "find/finding.h"

namespace petri::find {
namespace {

std::size_t fewest_cells(const std::set<Points>& patterns) {
  return std::ranges::min(patterns, {}, &Points::size).size();
}

TEST(FlashingRule, ResultsStartInTheParityThatWasAskedFor) {
  const auto evolved = [](const Pattern& pattern, Generation generations) {
    ReferenceEngine engine(pattern.universe);
    engine.load(pattern.content, pattern.generation);
    engine.advance(generations);
    return engine.read(Rect::everything());
  };
  const Universe universe = parse_universe("B017/S1");
  const Cells target = cells_in("2o$o!");
  const Report predecessors = run({universe, Predecessor{target}, 7}, {.limit = 5, .threads = 1});
  const Report oscillators = run({universe, Periodic{{0, 0, 5, 5}, 2}, 7}, {.limit = 5, .threads = 1});
  ASSERT_FALSE(predecessors.results.empty() || oscillators.results.empty());
  for (const auto& result : predecessors.results) {
    EXPECT_EQ(predecessors.pattern_of(*result).generation, 1U);
    EXPECT_EQ(evolved(predecessors.pattern_of(*result), 1), target);
  }
  for (const auto& result : oscillators.results)
    EXPECT_EQ(evolved({universe, 7, to_cells(result->cells)}, 2), to_cells(result->cells));
  EXPECT_EQ(run({{}, Predecessor{cells_in("3o!")}, 7}, {.threads = 1}).parity, 0U);
}

TEST(Predecessor, FindsWhatBruteForceFinds) {
  struct Case {
    std::string universe;
    std::string seed;  // The target is what this becomes.
    Generation generations;
    Coord margin;
  };
  int solved = 0;
  for (const auto& [spelling, seed, generations, margin] : std::vector<Case>{
           {"B3/S23", "o$o$o!", 1, 1},
           {"B3/S23", "2o$o!", 3, 1},
           {"B3/S23", "3o$bo!", 2, 0},
           {"B36/S135", "2o$2o!", 2, 1},
           {"B2-a3/S12i3-k", "obo$bo$2o!", 1, 0},
           {"B2-a3/S12i3-k", "2o!", 2, 1},
           {"B3/S2-i34q", "2o$o!", 2, 1},
           {"B2/S34H", "2o$obo!", 1, 0},
           {"B03/S23", "2o$o!", 2, 0},
           {"B3/S23:T4,3", "2o$bo!", 2, 2},
           {"B3/S23:P4,3", "2o$bo!", 2, 2},
           {"B3/S23:K4*,3", "2o$bo!", 1, 2},
       }) {
    SCOPED_TRACE(testing::Message() << spelling << ' ' << seed);
    const Universe universe = parse_universe(spelling);
    const LocalRule rule(universe.rule);
    const Points target = after(moved(to_points(cells_in(seed)), {-1, -1}), generations, universe);
    const Rect box = box_of(target).grown(margin).intersected(universe.board.area());
    ASSERT_THAT(box.area(), testing::AllOf(testing::Gt(0), testing::Le(16)));
    std::set<Points> expected;
    for_each_pattern(box, [&](const Points& cells) {
      Points last = universe.board.infinite() ? cells : after(cells, generations, universe);
      for (Generation done = 0; universe.board.infinite() && done < generations; ++done)
        last = next_generation(last, rule, static_cast<Coord>(done));
      if (last == target) expected.insert(cells);
    });
    Predecessor wanted{to_cells(target), generations, margin};
    const Report all = find_all({universe, wanted});
    EXPECT_TRUE(all.complete());
    EXPECT_EQ(patterns_in(all), expected);

    wanted.smallest = true;
    const Report smallest = run({universe, wanted}, {});
    EXPECT_TRUE(smallest.complete());
    ASSERT_EQ(smallest.results.size(), expected.empty() ? 0 : 1);
    if (expected.empty()) continue;
    EXPECT_EQ(smallest.results[0]->cells.size(), fewest_cells(expected));
    ++solved;
  }
  EXPECT_GE(solved, 9);
}

TEST(Predecessor, MaySpreadBeyondTheMarginOnTheWay) {
  const Cells blinker = cells_in("3o!");
  EXPECT_EQ(find_all({{}, Predecessor{blinker, 1, 0}}).outcome(), "none");
  EXPECT_EQ(patterns_in(find_all({{}, Predecessor{blinker, 2, 0}})), std::set{to_points(blinker)});
}

TEST(Predecessor, TheSmallestFewComeInOrder) {
  const Predecessor wanted{cells_in("2o$2o!"), 1, 1, true};
  const Report all = find_all({{}, wanted});
  const Report few = run({{}, wanted}, {.limit = 6});
  EXPECT_TRUE(few.complete());
  ASSERT_EQ(few.results.size(), 6);
  for (std::size_t at = 0; at < 6; ++at)
    EXPECT_EQ(few.results[at]->cells.size(), all.results[at]->cells.size());
  EXPECT_EQ(few.results.front()->cells.size(), 3);
}

/// The apgcodes of all that fit the request, from every pattern in its box.
std::set<std::string> by_brute_force(const Periodic& wanted, const LocalRule& rule) {
  const std::vector<BoxSymmetry> ways = box_symmetries(wanted.symmetry, wanted.box, wanted.move, rule);
  std::set<std::string> apgcodes;
  for_each_pattern(wanted.box, [&](const Points& start) {
    Cycle cycle{{}, wanted.move};
    Points cells = start;
    do {
      if (cells.empty() || !wanted.box.contains(box_of(cells)) || cycle.phases.size() == wanted.period)
        return;
      cycle.phases.push_back(cells);
      cells = next_generation(cells, rule, cycle.period() - 1);
    } while (cycle.period() % rule.phase_step() != 0 ||
             at_origin(cells, rule.rule()) != at_origin(start, rule.rule()));
    const auto is_symmetric = [&](const BoxSymmetry& way) {
      return std::ranges::all_of(way.turns, [&](const Orientation& turn) {
        return way.box.contains(box_of(start)) && std::ranges::all_of(start, [&](Point cell) {
                 return std::ranges::binary_search(start, Cell(way.image_of(cell, turn)));
               });
      });
    };
    if (cycle.phases.size() == wanted.period && cells == moved(start, wanted.move) &&
        std::ranges::any_of(ways, is_symmetric))
      apgcodes.insert(object_of(cycle, rule).apgcode);
  });
  return apgcodes;
}

TEST(Periodic, FindsWhatBruteForceFinds) {
  std::size_t objects = 0;
  for (const auto& [spelling, wanted] : std::vector<std::pair<std::string, Periodic>>{
           {"B3/S23", {{0, 0, 4, 4}, 1}},
           {"B3/S23", {{0, 0, 4, 4}, 2}},
           {"B3/S23", {{0, 0, 4, 3}, 4}},
           {"B3/S23", {{0, 0, 4, 3}, 4, {1, 1}}},
           {"B3/S23", {{0, 0, 3, 4}, 4, {-1, -1}}},
           {"B3/S23", {{0, 0, 4, 3}, 8, {2, 2}}},
           {"B3/S23", {{5, -3, 4, 4}, 1, {}, "D2_x"}},
           {"B3/S23", {{0, 0, 4, 3}, 1, {}, "D2_+1"}},
           {"B3/S23", {{0, 0, 4, 4}, 1, {}, "C2_2"}},
           {"B2/S", {{0, 0, 3, 4}, 1, {-1, 0}, "D2-"}},
           {"B2-a/S12", {{0, 0, 4, 3}, 2}},
           {"B2/S34H", {{0, 0, 4, 3}, 2}},
           {"B017/S1", {{0, 0, 4, 3}, 2}},
       }) {
    SCOPED_TRACE(spelling + " period " + std::to_string(wanted.period) + " " + wanted.symmetry);
    const LocalRule rule(parse_rule(spelling));
    const Report report = find_all({{rule.rule()}, wanted});
    std::multiset<std::string> apgcodes;
    for (const auto& result : report.results) {
      Cycle cycle{{}, wanted.move};
      for (Generation phase = 0; phase < wanted.period; ++phase)
        cycle.phases.push_back(after(result->cells, phase, {rule.rule()}));
      apgcodes.insert(object_of(cycle, rule).apgcode);
    }
    EXPECT_TRUE(report.complete());
    EXPECT_THAT(apgcodes, testing::ElementsAreArray(by_brute_force(wanted, rule)));
    objects += apgcodes.size();
  }
  EXPECT_GT(objects, 30);
}

TEST(Periodic, TheSmallestIsInItsSmallestPhase) {
  const Report beacon = run({{}, Periodic{{0, 0, 4, 4}, 2, {}, "D4_x4", {}, true}}, {});
  EXPECT_TRUE(beacon.complete());
  ASSERT_EQ(beacon.results.size(), 1);
  EXPECT_EQ(beacon.results[0]->cells.size(), 6);
}

TEST(Periodic, KnownCellsAreKept) {
  const Periodic wanted{.box = {0, 0, 4, 3}, .known = parse_known_cells("! A corner\r\n?o\r\n?.\r\n")};
  std::set<Points> expected;
  for_each_pattern(wanted.box, [&, life = LocalRule(Rule())](const Points& cells) {
    const Cells grid = to_cells(cells);
    if (grid.get({1, 0}) != 0 && grid.get({1, 1}) == 0 && next_generation(cells, life) == cells)
      expected.insert(cells);
  });
  EXPECT_EQ(patterns_in(find_all({{}, wanted})), expected);

  const Periodic blinker{.box = {0, 0, 3, 3}, .period = 2, .known = parse_known_cells("--\n?o?\n")};
  EXPECT_EQ(patterns_in(find_all({{}, blinker})), std::set{moved(to_points(cells_in("3o!")), {0, 1})});
  const KnownCells marked = parse_known_cells("x = 2, y = 1, rule = LifeHistory\nAB!").at(0);
  EXPECT_EQ(marked.alive, (Cells{{0, 0}}));
  EXPECT_EQ(marked.dead.points(), (std::vector<Point>{{1, 0}}));
  EXPECT_THROW(parse_known_cells("o?\no1\n"), InputError);
}

TEST(Periodic, ThreadsShareASearchAndMissNothing) {
  const Request request{{}, Periodic{{0, 0, 6, 5}, 2}};
  const Report alone = find_all(request);
  ASSERT_GT(alone.conflicts, 4000) << "the search is too short to be split";
  const Report shared = find_all(request, 4);
  EXPECT_TRUE(shared.complete());
  EXPECT_EQ(shared.results.size(), alone.results.size());
}

TEST(Find, SaysHowItEnded) {
  const Request hopeless{{}, Periodic{{0, 0, 20, 20}, 19}};
  const Report timed = run(hopeless, {.seconds = 0.01, .threads = 1});
  EXPECT_EQ(timed.ending, Ending::time_limit);
  EXPECT_EQ(timed.outcome(), "stopped");

  const Request endless{{}, Periodic{{0, 0, 12, 12}, 1}};
  std::stop_source stop;
  const auto stop_after_a_result = [&](const Report& so_far) {
    if (!so_far.results.empty()) stop.request_stop();
  };
  const Report stopped =
      run(endless, {.limit = UINT64_MAX, .threads = 1, .on_progress = stop_after_a_result}, stop.get_token());
  EXPECT_EQ(stopped.ending, Ending::interrupted);
  EXPECT_FALSE(stopped.results.empty());

  const Report enough = run(endless, {.limit = 3});
  EXPECT_EQ(enough.outcome(), "found");
  EXPECT_FALSE(enough.complete());
  EXPECT_EQ(enough.results.size(), 3);

  const Report full = run(endless, {.limit = UINT64_MAX, .max_memory = 24 << 20});
  EXPECT_EQ(full.ending, Ending::memory);
  EXPECT_FALSE(full.results.empty());
  EXPECT_THROW(run(hopeless, {.max_memory = 8 << 20}), OverBudget);
}

TEST(Find, RefusesWhatItCannotDo) {
  const Cells glider = cells_in("xq4_153");
  const Periodic small{{0, 0, 5, 5}, 3};
  expect_refused({parse_universe("345/2/4"), small}, "two-state");
  expect_refused({parse_universe("23/3/3"), Predecessor{glider}}, "two-state");
  expect_refused({parse_universe("23/3/3"), Collision{glider}}, "two-state");
  expect_refused({parse_universe("23/3/3"), Catalyst{glider, parse_catalysts("block")}}, "two-state");
  expect_refused({parse_universe("B3/S23+B23/S14"), small}, "two-state");
  expect_refused({parse_universe("B3/S23:T8,8"), small}, "infinite board");
  expect_refused({parse_universe("B03/S23"), small}, "even period");
  expect_refused({{}, Periodic{{0, 0, 2'000'000'000, 2'000'000'000}, UINT64_MAX}}, "too large");
  expect_refused({{}, Periodic{small.box, 2, {3, 0}}}, "a cell in a generation");
  expect_refused({{}, Periodic{small.box, 4, {1, 0}, "C2"}}, "mirror along its path");
  expect_refused({{}, Periodic{small.box, 4, {}, "E7"}}, "not a symmetry");
  expect_refused({parse_universe("B2/S34H"), Periodic{small.box, 2, {}, "C4"}}, "does not keep");
  expect_refused({{}, Periodic{.box = small.box, .known = parse_known_cells("?????o")}}, "outside");
  expect_refused({{}, Predecessor{glider, UINT64_MAX}}, "too large");
  expect_refused({{}, Predecessor{glider, 1, coord_limit}}, "too large");
  expect_refused({{}, Predecessor{}}, "no live cell");
  expect_refused({parse_universe("B2/S"), Collision{glider}}, "does not fly");
  expect_refused({{}, Collision{glider, 9}}, "2 to 8");
  expect_refused({{}, Catalyst{glider, {glider}}}, "still life");
  expect_refused({{}, Catalyst{glider, parse_catalysts("block"), 1001}}, "1,000");
}

}  // namespace
}  // namespace petri::find
