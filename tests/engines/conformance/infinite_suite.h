#pragma once

// Include this in one file of an engine's tests, then instantiate InfiniteConformance.

#include "engines/conformance/conformance.h"
#include "engines/reference/reference_engine.h"
#include "support/samples.h"

namespace petri::test {

TEST_P(InfiniteConformance, RandomRulesAcrossTileCorners) {
  std::mt19937_64 random(9);
  for (int trial = 0; trial < 12; ++trial) {
    const Rule rule = random_rule(random);
    const Rect area =
        Rect::centred(40, 30).moved({Coord(random() % 9) * 64 - 256, Coord(random() % 9) * -64});
    ASSERT_TRUE(
        agrees({rule, {}}, random_cells(rule, area, 0.4, random()), {1, 1 + random() % 50}, random() % 2));
  }
}

TEST_P(InfiniteConformance, SoupsInEveryColouringAndTiling) {
  for (const Colouring colouring : {Colouring::none, Colouring::majority, Colouring::immigration}) {
    for (const Rule rule : {life_rule(colouring), octagon_rule(colouring)}) {
      ASSERT_TRUE(
          agrees({rule, {}}, Soup{Rect::centred(70, 60), 0.4, 5, rule.two_colours()}, {7, 250, 1, 100}));
    }
  }
}

TEST_P(InfiniteConformance, GrowthAtLightSpeed) {
  EXPECT_TRUE(agrees({parse_rule("Seeds"), {}}, picture({"oo", "", "o..o"}, {20, 20}), {200}));
  EXPECT_TRUE(agrees({parse_rule("B12/S0Majority"), {}}, picture({"AB"}, {-30, 31}), {3, 140}, 1));
}

TEST_P(InfiniteConformance, GlidersFlyInAllDirections) {
  Cells fleet = glider({10, 10});
  fleet.overlay(picture({".o.", "o..", "ooo"}, {-13, 10}));
  fleet.overlay(picture({"ooo", "..o", ".o."}, {10, -13}));
  fleet.overlay(picture({"ooo", "o..", ".o."}, {-13, -13}));
  EXPECT_TRUE(agrees({}, fleet, {2500, 1, 502}));
}

TEST_P(InfiniteConformance, CellsFarApart) {
  constexpr Coord far = Coord{1} << 40;
  Cells cells = glider({-far, -far});
  cells.overlay(acorn({far, 7}));
  cells.overlay(glider({1'000'000'000'000, -3}));
  EXPECT_TRUE(agrees({}, cells, {0, 130}));
}

TEST_P(InfiniteConformance, SleepersWakeForGlidersAndEdits) {
  const Universe universe{life_rule(Colouring::majority), {}};
  Cells cells = glider({0, 0});
  cells.overlay(picture({"BBB"}, {300, 301}));
  cells.overlay(picture({"AB", "BA"}, {-700, 0}));
  cells.overlay(picture({"BBB"}, {-1, -900}));
  const auto engine = make(universe);
  ReferenceEngine reference(universe);
  for (Engine* each : {engine.get(), static_cast<Engine*>(&reference)}) each->load(cells);
  for (const Generation count : {500, 1, 2, 3, 5, 800, 67}) {
    for (Engine* each : {engine.get(), static_cast<Engine*>(&reference)}) {
      each->advance(count);
      if (count == 5) each->write({-700, 2, 3, 1}, picture({"A.B"}, {-700, 2}));
      if (count == 800) each->write({-1, -901, 1, 3}, {});
    }
    ASSERT_TRUE(same_state(*engine, reference));
  }
}

TEST_P(InfiniteConformance, EditsReadsAndViewsTouchOnlyTheirArea) {
  const Universe universe{life_rule(Colouring::immigration), {}};
  const auto engine = make(universe);
  ReferenceEngine reference(universe);
  std::mt19937_64 random(3);
  const auto between = [&](Coord least, Coord most) { return least + Coord(random() % (most - least + 1)); };
  const Point base{1'000'000'000'000, -4096};
  for (const int shift : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11}) {
    const Rect area =
        Rect{between(-200, 100), between(-100, 50), between(1, 260), between(1, 90)}.moved(base);
    const Cells cells = Soup{area.grown(3), 0.4, random(), true}.cells();
    engine->write(area, cells);
    reference.write(area, cells);
    engine->advance(shift % 4);
    reference.advance(shift % 4);
    ASSERT_TRUE(same_state(*engine, reference));
    ASSERT_TRUE(same_cells(engine->read(area.moved({9, 9})), reference.read(area.moved({9, 9}))));
    const View view{{(area.x >> shift) - 20, (area.y >> shift) - 20}, shift, 190, 111};
    ASSERT_TRUE(engine->sample(view) == reference.sample(view)) << "at shift " << shift;
  }
  const View everything{{-8, -8}, 42, 16, 16};
  EXPECT_TRUE(engine->sample(everything) == reference.sample(everything));
}

TEST_P(InfiniteConformance, AgreesWithGollyForThousandsOfGenerations) {
  EXPECT_TRUE(agrees_with_golly({}, acorn(), 5206));
  for (const char* name : {"B36/S23", "LifeMajority", "Immigration"}) {
    const Rule rule = parse_rule(name);
    EXPECT_TRUE(
        agrees_with_golly({rule, {}}, Soup{Rect::centred(32, 32), 0.4, 4, rule.two_colours()}.cells(), 2001));
  }
}

TEST_P(InfiniteConformance, RandomRulesAgreeWithGolly) {
  std::mt19937_64 random(4);
  for (int trial = 0; trial < 8; ++trial) {
    const Rule rule = random_golly_rule(random);
    ASSERT_TRUE(agrees_with_golly({rule, {}}, random_cells(rule, {-70, 50, 24, 20}, 0.4, random()), 41));
  }
}

TEST_P(InfiniteConformance, EveryFamily) {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < family_count * GetParam().rules_per_family; ++trial) {
    const Rule rule = random_rule_of(static_cast<Family>(trial % family_count), random);
    if (rule.range_sum() && !GetParam().has_long_ranges) continue;
    const Cells cells = random_cells(rule, {-70, 50, 30, 24}, 0.5, random());
    const Generation count = rule.range() > 1 ? 9 : 24 + random() % 20;
    EXPECT_TRUE(agrees({rule, {}}, cells, {1, count, 3}, random() % 2)) << rule.rule_file();
    if (golly_runs(rule)) {
      EXPECT_TRUE(agrees_with_golly({rule, {}}, cells, count)) << rule.rule_file();
    }
  }
}

TEST_P(InfiniteConformance, ConstructorsAndWolframRulesAgreeWithGolly) {
  for (const char* name : {"JvN29", "Nobili32", "Hutton32", "W110"}) {
    const Rule rule = parse_rule(name);
    Cells cells = Soup{Rect::centred(90, 90), 0.9}.cells();
    for (std::mt19937_64 random(1); const Point cell : cells.points())
      cells.set(cell, random() % rule.states());
    EXPECT_TRUE(agrees_with_golly({rule, {}}, cells, 12));
  }
}

TEST_P(InfiniteConformance, Generations) {
  for (const char* name : {"345/2/4", "/2/3", "23/3/256"}) {
    const Rule rule = parse_rule(name);
    const Cells cells = random_cells(rule, Rect::centred(40, 30), 0.4, 1);
    EXPECT_TRUE(agrees({rule, {}}, cells, {0, 1, 60}));
    EXPECT_TRUE(agrees_with_golly({rule, {}}, cells, 130));
  }
}

TEST_P(InfiniteConformance, AnEmptyBoardStaysEmpty) {
  EXPECT_TRUE(agrees({}, Cells{}, {0, 100}));
  EXPECT_TRUE(agrees({}, Cells{{5, 5}}, {1, 100}));
}

TEST_P(InfiniteConformance, StopsWholeAtTheMemoryBudget) {
  // Far-flung seeds each claim memory of their own, which reaches a small budget in few generations.
  const Universe universe{parse_rule("Seeds"), {}};
  Cells seeds;
  for (Coord seed = 0; seed < 8; ++seed) seeds.overlay(Soup{{seed * 10'000, 0, 8, 8}, 0.3, 1}.cells());
  const auto engine = make(universe, {.max_memory = 1 << 20});
  engine->load(seeds);
  EXPECT_THROW(engine->advance(100'000), OverBudget);
  ASSERT_GT(engine->generation(), 0U);
  const Rect first_seed = Rect::centred(10'000, 10'000);
  EXPECT_TRUE(same_cells(engine->read(first_seed),
                         evolved(universe, seeds.cropped(first_seed), engine->generation())));
}

TEST_P(InfiniteConformance, NothingWrapsAround) {
  const auto engine = make({});
  engine->load(glider({coord_limit - 5000, 0}));
  EXPECT_THROW(engine->advance(30'000), InputError);
  EXPECT_EQ(engine->census().total(), 5U);

  engine->load(glider(), UINT64_MAX - 3);
  EXPECT_THROW(engine->advance(4), InputError);
}

}  // namespace petri::test
