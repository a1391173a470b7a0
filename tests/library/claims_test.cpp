#include <gmock/gmock.h>

#include "engines/cpu/cpu_engine.h"
#include "formats/rule_folders.h"
#include "library/entry.h"
#include "support/samples.h"

namespace petri {

namespace {

using Kind = Claim::Kind;

std::unique_ptr<Engine> started(const LibraryPattern& pattern) {
  auto engine = make_cpu_engine({pattern.rule, {}}, {.threads = 1});
  engine->load(pattern.cells);
  return engine;
}

/// The pattern first comes back, anywhere, after exactly its period and at exactly its shift.
bool repeats(const LibraryPattern& pattern, const Claim& claim) {
  const auto engine = started(pattern);
  while (engine->generation() < claim.generations) {
    engine->advance(1);
    const Point shift = engine->bounds().corner() - pattern.bounds.corner();
    const bool same_shapes = !pattern.rule.octagonal() || has_even_parity(shift);
    if (same_shapes && engine->read(Rect::everything()) == pattern.cells.moved(shift)) {
      return engine->generation() == claim.generations && shift == claim.shift;
    }
  }
  return false;
}

/// The population grows, while the source and its fresh output repeat at the period and no sooner.
bool emits(const LibraryPattern& pattern, const Claim& claim) {
  const auto period = static_cast<Coord>(claim.generations);
  const Coord warm_up = ceil_div(claim.shift.x && claim.shift.y ? 2000 : 600, period);
  const auto engine = started(pattern);
  engine->advance(warm_up * period);
  const Rect source = pattern.bounds.grown(60).moved({claim.shift.x * warm_up, claim.shift.y * warm_up});
  const Cells before = engine->read(source);
  const std::uint64_t population = engine->census().total();
  for (Coord step = 1; step <= period; ++step) {
    engine->advance(1);
    const Point shift{claim.shift.x * step / period, claim.shift.y * step / period};
    if (engine->read(source.moved(shift)) == before.moved(shift)) {
      return step == period && engine->census().total() > population;
    }
  }
  return false;
}

/// The population and the amount of change repeat from the claimed generation on, and not from the one
/// before.
bool settles(const LibraryPattern& pattern, const Claim& claim) {
  constexpr std::size_t cycle = 12;  // A multiple of the periods of ordinary debris and ships.
  const auto engine = started(pattern);
  engine->advance(claim.generations - 1);
  std::vector<std::pair<std::uint64_t, std::uint64_t>> counts;
  while (counts.size() < 10 * cycle) {
    const Cells cells = engine->read(Rect::everything());
    engine->advance(1);
    counts.emplace_back(cells.population(),
                        difference(cells, engine->read(Rect::everything())).census().total());
  }
  return counts[0] != counts[cycle] &&
         std::equal(counts.begin() + 1 + cycle, counts.end(), counts.begin() + 1) &&
         (counts.back().first == 0) == (claim.kind == Kind::dies);
}

bool holds(const LibraryPattern& pattern, const Claim& claim) {
  if (claim.kind == Kind::gun || claim.kind == Kind::puffer) return emits(pattern, claim);
  if (claim.kind == Kind::settles || claim.kind == Kind::dies) return settles(pattern, claim);
  return repeats(pattern, claim);
}

TEST(BuiltInPatterns, EachDoesWhatTheLibrarySays) {
  for (const LibraryEntry& entry : built_in_patterns()) {
    ASSERT_TRUE(entry.claim) << entry.id;
    EXPECT_TRUE(holds(*entry.built_in, *entry.claim)) << entry.id;
    EXPECT_FALSE(entry.name.empty() || entry.note.empty()) << entry.id;
  }
}

TEST(BuiltInPatterns, AWrongClaimIsCaught) {
  const std::vector<LibraryEntry> entries = built_in_patterns();
  for (const auto& [name, claim] : {std::pair{"Blinker", "still"},
                                    {"Blinker", "oscillator 4"},
                                    {"Glider", "spaceship 4 1 1"},
                                    {"Pulsar", "gun 3"},
                                    {"Gosper glider gun", "gun 60"},
                                    {"Blinker puffer", "puffer 8 4 0"},
                                    {"Century", "settles 102"},
                                    {"Century", "settles 104"},
                                    {"Century", "dies 103"}}) {
    const auto entry = std::ranges::find(entries, name, &LibraryEntry::name);
    EXPECT_FALSE(holds(*entry->built_in, parse_claim(claim))) << name << ": " << claim;
  }
}

TEST(BuiltInPatterns, TheClassicsAreThere) {
  std::vector<std::string> names;
  for (const LibraryEntry& entry : built_in_patterns()) {
    if (entry.built_in->rule == life_rule()) names.push_back(entry.name);
    if (entry.name != "Gosper glider gun") continue;
    EXPECT_EQ(std::tuple(entry.category, entry.discoverer, entry.year, entry.built_in->cost),
              std::tuple("Guns", "Bill Gosper", 1970, 36u));
  }
  EXPECT_GE(names.size(), 60u);
  EXPECT_THAT(names,
              testing::IsSupersetOf({"Glider", "Lightweight spaceship", "Middleweight spaceship",
                                     "Heavyweight spaceship", "R-pentomino", "Acorn", "Gosper glider gun",
                                     "Switch engine", "Space rake", "Loafer", "Toaster"}));
}

TEST(BuiltInPatterns, EachFamilyHasSomeThatOnlyItsOwnRuleOffers) {
  const std::vector<LibraryEntry> entries = built_in_patterns();
  for (const char* name : {"tlife", "B2/S34H", "Star Wars", "LifeHistory", "Bugs", "WireWorld"}) {
    const Rule rule = parse_rule(name, find_rule);
    const auto only_here = [&](const LibraryEntry& entry) {
      return entry.made_for(rule) && !entry.suits(Rule());
    };
    EXPECT_GE(std::ranges::count_if(entries, only_here), 2) << name;
  }
}

TEST(Claims, ReadAsLifeUsersSayThem) {
  EXPECT_EQ(describe(parse_claim("spaceship 4 -1 1")), "Moves at c/4 diagonally, period 4");
  EXPECT_EQ(describe(parse_claim("spaceship 7 0 -2")), "Moves at 2c/7 orthogonally, period 7");
  EXPECT_EQ(describe(parse_claim("puffer 20 10 0")), "Leaves a trail at c/2 orthogonally, period 20");
  EXPECT_EQ(describe(parse_claim("settles 1103")), "Settles after 1,103 generations");
  for (const char* bad : {"", "flies 3", "gun", "gun 0", "spaceship 4 1", "still 1"}) {
    EXPECT_THROW(parse_claim(bad), InputError) << bad;
  }
}

}  // namespace
}  // namespace petri
