#include "analysis/identify.h"

#include <gmock/gmock.h>

#include "engines/chooser.h"
#include "formats/pattern_file.h"
#include "library/entry.h"
#include "life/transform.h"
#include "support/samples.h"

namespace petri {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

Identity identified(const Universe& universe, const Content& content, Generation most = 4000) {
  const auto engine = make_steady_engine(universe, {.threads = 1});
  engine->load(content);
  return identify(*engine, most);
}

Cells cells_in(std::string_view text) {
  return std::get<Cells>(read_pattern(text).pattern.content);
}

/// Such as "2 xs4_33".
std::vector<std::string> objects_of(const Identity& identity) {
  std::vector<std::string> lines;
  lines.reserve(identity.objects.size());
  for (const auto& [object, places] : identity.objects)
    lines.push_back(std::to_string(places.size()) + " " + object.apgcode);
  return lines;
}

constexpr const char* pulsar_code = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

TEST(Identify, EveryPhaseAndTurnHasTheCanonicalCode) {
  for (const std::string code : {"xs7_178c", "xp2_318c", pulsar_code, "xp15_4r4z4r4", "xq4_153",
                                 "xq4_27deee6", "xq7_3nw17862z6952", "xp30_w33z8kqrqk8zzzx33"}) {
    Cells cells = cells_in(code);
    for (const Turn turn : {Turn::clockwise, Turn::flip_x, Turn::clockwise}) {
      cells = turned(test::evolved({}, cells, 1), turn).moved({-70, 9});
      const Identity identity = identified({}, cells);
      EXPECT_EQ(identity.apgcode, code);
      EXPECT_TRUE(identity.is_one_object()) << code;
    }
  }
}

TEST(Identify, EveryNamedCodeIsCanonical) {
  for (const auto& [code, name] : object_names()) {
    if (code.starts_with('x')) {
      EXPECT_EQ(identified({}, cells_in(code)).apgcode, code) << name;
    }
  }
}

TEST(Identify, MeasuresAShip) {
  const Identity ship = identified({}, cells_in("xq4_6frc"));
  EXPECT_EQ(name_of(ship.apgcode, {}), "lightweight spaceship");
  EXPECT_EQ(speed_of(ship.fate.displacement, ship.fate.period), "c/2 orthogonally");
  EXPECT_EQ(ship.populations, (std::pair<Population, Population>(9, 12)));
  EXPECT_EQ(ship.heat, 11);
  EXPECT_EQ(ship.box.area(), 20);
}

TEST(Identify, PiecesThatEvolveTheSameApartAreCountedApart) {
  EXPECT_THAT(objects_of(identified({}, test::picture({"oo.oo", "oo.oo"}))), ElementsAre("2 xs4_33"));
  Cells pulsar = cells_in(pulsar_code);
  pulsar.overlay(test::picture({"o", "o", "o"}, {16, 5}));
  const Identity both = identified({}, pulsar);
  EXPECT_EQ(both.fate.period, 6);
  EXPECT_THAT(objects_of(both), UnorderedElementsAre("1 xp2_7", std::string("1 ") + pulsar_code));
}

TEST(Identify, PiecesThatNeedEachOtherAreOneObject) {
  for (const std::string code : {"xs6_39c", "xs12_raar", "xs10_32qr", "xs18_rhe0ehr"})
    EXPECT_THAT(objects_of(identified({}, cells_in(code))), ElementsAre("1 " + code));
  // The table needs the block below it, but not the one that is beside that.
  const Cells table = test::picture({"o..o.", "oooo.", ".....", "oo...", "oo...", ".....", "oo...", "oo..."});
  EXPECT_THAT(objects_of(identified({}, table)), UnorderedElementsAre("1 xs10_32qr", "1 xs4_33"));
}

TEST(Identify, EachObjectOfAshLiesWhereItIsSaidTo) {
  const Cells start = test::picture({".oo", "oo.", ".o."});
  const Identity ash = identified({}, start);
  EXPECT_THAT(objects_of(ash), UnorderedElementsAre("8 xs4_33", "6 xq4_153", "4 xp2_7", "4 xs6_696",
                                                    "1 xs5_253", "1 xs6_356", "1 xs7_2596"));
  const Cells end = test::evolved({}, start, 1103);
  for (const auto& [object, places] : ash.objects) {
    for (const Rect& place : places) EXPECT_EQ(identified({}, end.cropped(place)).apgcode, object.apgcode);
  }
}

TEST(Identify, AnObjectMayCrossTheEdgeOfATorus) {
  const Board torus = Board::torus(20, 20);
  EXPECT_THAT(objects_of(identified({{}, torus}, landed(cells_in("xs6_696").moved({8, 9}), torus))),
              ElementsAre("1 xs6_696"));
}

TEST(Identify, TheLibrarysPatternsHaveTheirPeriodsAndTheirCodesOpenAgain) {
  for (const LibraryEntry& entry : built_in_patterns()) {
    const Claim::Kind kind = entry.claim->kind;
    if (kind >= Claim::Kind::settles || entry.built_in->rule.states() > 2) continue;
    const Rule& rule = entry.built_in->rule;
    const bool grows = kind == Claim::Kind::gun || kind == Claim::Kind::puffer;
    const Identity identity =
        identified({rule}, entry.built_in->cells, entry.claim->generations == 140 ? 12'000 : 2500);
    EXPECT_EQ(identity.fate.kind == FateKind::grows, grows) << entry.id;
    EXPECT_EQ(identity.fate.period, entry.claim->generations) << entry.id;
    if (entry.claim->generations == 288) {
      EXPECT_EQ(name_of(identity.apgcode, rule), "block-laying switch engine");
    }
    if (grows || !LocalRule::takes(rule)) continue;
    EXPECT_EQ(identified({rule}, cells_in(identity.apgcode)).apgcode, identity.apgcode) << entry.id;
  }
}

TEST(Identify, AGunThatIsHitLaterIsNotSaidToGrow) {
  Cells cells = cells_in(
      "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!");
  EXPECT_EQ(identified({}, cells, 3000).fate.kind, FateKind::grows);
  cells.overlay(test::glider({-730, -730}));
  EXPECT_EQ(identified({}, cells, 3000).fate.kind, FateKind::unknown);
}

TEST(LocalRule, FindsTheSymmetriesOfEachGrid) {
  for (const auto& [rule, count] :
       {std::pair{"Life", 8}, {"tlife", 8}, {"Octagon", 8}, {"B2/S34H", 12}, {"W110", 1}, {"W90", 2}})
    EXPECT_EQ(LocalRule(parse_rule(rule)).symmetries().size(), count) << rule;
  EXPECT_THROW(LocalRule(parse_rule("Star Wars")), InputError);
}

}  // namespace
}  // namespace petri
