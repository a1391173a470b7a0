#pragma once

// Include this in one file of an engine's tests, then instantiate BoundedConformance.

#include "engines/conformance/conformance.h"
#include "engines/reference/reference_engine.h"
#include "support/samples.h"

namespace petri::test {

TEST_P(BoundedConformance, RandomRulesOnAwkwardSizes) {
  constexpr std::array<Coord, 12> sides{1, 2, 3, 31, 32, 33, 64, 127, 128, 129, 200, 257};
  std::mt19937_64 random(7);
  for (int trial = 0; trial < 16; ++trial) {
    const Rule rule = random_rule(random);
    Board board{trial % 2 ? Edges::torus : Edges::plane, sides[random() % sides.size()],
                sides[random() % sides.size()]};
    if (rule.octagonal() && board.edges == Edges::torus) {
      board = Board::torus(board.width + board.width % 2, board.height + board.height % 2);
    }
    ASSERT_TRUE(agrees({rule, board}, random_cells(rule, board.area(), 0.4, random()), {1, 1 + random() % 20},
                       random() % 2));
  }
}

TEST_P(BoundedConformance, LifeOnEverySmallSize) {
  for (const Edges edges : {Edges::torus, Edges::plane}) {
    for (const Coord width : {1, 2, 31, 33, 127, 128, 129}) {
      for (const Coord height : {1, 2, 33}) {
        const Board board{edges, width, height};
        ASSERT_TRUE(agrees({life_rule(), board}, Soup{board.area(), 0.4, 3}, {1, 19}));
      }
    }
  }
}

TEST_P(BoundedConformance, EveryColouringAndTiling) {
  for (const Colouring colouring : {Colouring::none, Colouring::majority, Colouring::immigration}) {
    for (const Rule rule : {life_rule(colouring), octagon_rule(colouring)}) {
      for (const Board& board : {Board::torus(134, 70), Board::plane(131, 67)}) {
        ASSERT_TRUE(agrees({rule, board}, Soup{board.area(), 0.4, 5, rule.two_colours()}, {21}));
      }
    }
  }
}

TEST_P(BoundedConformance, TiedBirthsFollowTheWrappedColumn) {
  for (const Coord width : {1, 3, 33, 130, 131}) {
    const Board board = Board::torus(width, 24);
    ASSERT_TRUE(
        agrees({parse_rule("B246/S23Majority"), board}, Soup{board.area(), 0.3, 2, true}, {17, 16}, 5));
  }
}

TEST_P(BoundedConformance, ShortStepsAddUp) {
  const std::vector<Generation> counts{1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 4, 2, 3, 4, 1, 8, 1};
  for (const Board& board : {Board::torus(227, 9), Board::torus(5, 9), Board::plane(227, 9)}) {
    ASSERT_TRUE(agrees({parse_rule("B246/S23Majority"), board}, Soup{board.area(), 0.3, 2, true}, counts));
  }
}

TEST_P(BoundedConformance, LargeBoards) {
  for (const Board& board : {Board::torus(1000, 1000), Board::plane(1000, 129), Board::torus(9001, 40)}) {
    ASSERT_TRUE(agrees({life_rule(), board}, Soup{board.area(), 0.4, 11}, {19}));
  }
}

TEST_P(BoundedConformance, GliderCirclesTheTorus) {
  const auto engine = make({life_rule(), Board::torus(150, 75)});
  engine->load(glider());
  engine->advance(4 * 150);
  EXPECT_TRUE(same_cells(engine->read(Rect::everything()), glider()));
}

TEST_P(BoundedConformance, EditsReadsAndViewsTouchOnlyTheirArea) {
  const Universe universe{life_rule(Colouring::majority), Board::torus(301, 150)};
  const auto engine = make(universe);
  ReferenceEngine reference(universe);
  std::mt19937_64 random(3);
  const auto between = [&](Coord least, Coord most) { return least + Coord(random() % (most - least + 1)); };
  for (int edit = 0; edit < 12; ++edit) {
    const Rect area{between(-200, 100), between(-100, 50), between(1, 260), between(1, 90)};
    const Cells cells = Soup{area.grown(3), 0.4, random(), true}.cells();
    engine->write(area, cells);
    reference.write(area, cells);
    engine->advance(edit % 3);
    reference.advance(edit % 3);
    ASSERT_TRUE(same_state(*engine, reference));
    ASSERT_TRUE(same_cells(engine->read(area.moved({9, 9})), reference.read(area.moved({9, 9}))));
    const View view{{between(-170, -10) >> edit, between(-90, -10) >> edit}, edit, 190, 111};
    ASSERT_TRUE(engine->sample(view) == reference.sample(view)) << "at shift " << edit;
  }
}

TEST_P(BoundedConformance, AgreesWithGolly) {
  for (const char* rule : {"B3/S23:T100,60", "B36/S23:P65,33", "LifeMajority:T65,33", "Immigration:P40,40"}) {
    const Universe universe = parse_universe(rule);
    const Cells soup = Soup{universe.board.area(), 0.4, 1, universe.rule.two_colours()}.cells();
    EXPECT_TRUE(agrees_with_golly(universe, soup, 150));
  }
}

TEST_P(BoundedConformance, RandomRulesAgreeWithGolly) {
  std::mt19937_64 random(5);
  for (int trial = 0; trial < 8; ++trial) {
    const Universe universe{random_golly_rule(random),
                            {trial % 2 ? Edges::torus : Edges::plane, Coord(20 + random() % 60), 31}};
    ASSERT_TRUE(
        agrees_with_golly(universe, random_cells(universe.rule, {-9, -15, 12, 20}, 0.4, random()), 41));
  }
}

TEST_P(BoundedConformance, EveryFamily) {
  std::mt19937_64 random(3);
  for (int trial = 0; trial < family_count * GetParam().rules_per_family; ++trial) {
    const Rule rule = random_rule_of(static_cast<Family>(trial % family_count), random);
    const auto side = [&] {
      return static_cast<Coord>(rule.checkered() ? 22 + random() % 60 * 2 : 21 + random() % 120);
    };
    const Universe universe{rule, {random() % 2 ? Edges::torus : Edges::plane, side(), side()}};
    const Cells cells = random_cells(rule, universe.board.area(), 0.5, random());
    const Generation count = rule.range() > 1 ? 5 : 10 + random() % 20;
    EXPECT_TRUE(agrees(universe, cells, {1, count, 3}, random() % 2)) << rule.rule_file();
    if (golly_runs(rule)) {
      EXPECT_TRUE(agrees_with_golly(universe, cells, count)) << rule.rule_file();
    }
  }
}

TEST_P(BoundedConformance, EveryKindOfBoardAgreesWithGolly) {
  for (const char* suffix : {"T0,21", "T30,0", "P0,20", "P31,0", "T30+5,21", "T31,20-2", "K30*,21", "K31,20*",
                             "K30*+1,21", "K31,20*+1", "C31,20", "S21"}) {
    const Universe universe{parse_rule("B34/S34"), parse_board(suffix)};
    const Cells cells = Soup{Rect::centred(70, 70).intersected(universe.board.area()), 0.4}.cells();
    EXPECT_TRUE(agrees_with_golly(universe, cells, 30));
    EXPECT_TRUE(agrees(universe, cells, {0, 1, 9}));
  }
}

TEST_P(BoundedConformance, ManyStatesAreKeptCountedAndShown) {
  for (const char* name : {"345/2/4:T131,70", "/2/3:P131,70", "23/3/256:T131,70"}) {
    const Universe universe = parse_universe(name);
    const Cells cells = random_cells(universe.rule, universe.board.area(), 0.3, 1);
    EXPECT_TRUE(agrees(universe, cells, {0, 1, 20}));
    const auto engine = make(universe);
    engine->load(cells);
    for (const int shift : {0, 1, 3, 5, 8}) {
      const View view{{-70 >> shift, -40 >> shift}, shift, 140, 80};
      EXPECT_TRUE(engine->sample(view) == sample(cells, view)) << name << " at shift " << shift;
    }
  }
}

TEST_P(BoundedConformance, RefusesWhatDoesNotFit) {
  const auto engine = make({life_rule(), Board::plane(8, 8)});
  engine->load(glider());
  EXPECT_THROW(engine->load(glider({2, 2})), InputError);
  EXPECT_TRUE(same_cells(engine->read(Rect::everything()), glider()));

  const Board huge = Board::torus(1'000'000, 1'000'000);
  EXPECT_THROW(make({life_rule(), huge}, {.max_memory = 1 << 20})->load(Soup{huge.area()}), OverBudget);
}

TEST_P(BoundedConformance, ASavedBoardComesBackOnAnyEngine) {
  const Universe universe = parse_universe("345/2/4:T150,70");
  const auto engine = make(universe);
  ReferenceEngine reference(universe);
  engine->load(random_cells(universe.rule, universe.board.area(), 0.4, 1));
  engine->advance(3);
  const Cells cells = engine->read(Rect::everything());
  const std::shared_ptr<const SavedBoard> saved = engine->save();
  if (!saved) return;
  engine->advance(5);
  for (Engine* each : {engine.get(), static_cast<Engine*>(&reference)}) {
    each->restore(*saved, 3);
    EXPECT_TRUE(same_cells(each->read(Rect::everything()), cells));
    each->advance(1);
  }
  EXPECT_TRUE(same_state(*engine, reference));
}

}  // namespace petri::test
