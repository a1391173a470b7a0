#include <gmock/gmock.h>

#include "analysis/islands.h"
#include "analysis/timing.h"
#include "engines/cpu/cpu_engine.h"
#include "formats/rule_folders.h"
#include "library/entry.h"
#include "life/transform.h"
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

Cells after(const Cells& cells, Generation generations) {
  return advanced(cells, {}, 0, static_cast<std::int64_t>(generations));
}

Cells without(Cells cells, const Cells& part) {
  cells.erase(part);
  return cells;
}

/// Whether the cells are the library's pattern of that name, turned any way, in one of its first phases.
bool is_a(const std::string& name, const Cells& cells, Generation phases) {
  static const std::vector<LibraryEntry> entries = built_in_patterns();
  const auto entry = std::ranges::find(entries, name, &LibraryEntry::name);
  if (entry == entries.end()) return false;
  for (Generation phase = 0; phase < phases; ++phase) {
    Cells wanted = after(entry->built_in->cells, phase);
    for (int turn = 0; turn < 8; ++turn) {
      wanted = turned(wanted, turn == 4 ? Turn::flip_x : Turn::clockwise);
      if (wanted.moved(cells.bounds().corner() - wanted.bounds().corner()) == cells) return true;
    }
  }
  return false;
}

/// All of the touching groups that are such a pattern.
Cells every(const std::string& name, const Cells& cells, Generation phases) {
  std::map<Point, int> numbers;
  for (const Point cell : cells.points()) numbers[cell] = 0;
  std::vector<Cells> groups(number_islands(numbers, 1));
  for (const auto& [cell, number] : numbers) groups[number].set(cell, live_state);
  Cells found;
  for (const Cells& group : groups) {
    if (is_a(name, group, phases)) found.overlay(group);
  }
  return found;
}

Point heading(const Cells& glider) {
  return after(glider, 4).bounds().corner() - glider.bounds().corner();
}

bool eats(const Cells& cells, const Claim& claim) {
  const Cells eater = without(cells, every("Glider", cells, 4));
  return eater.population() + 5 == cells.population() && after(cells, claim.generations) == eater &&
         after(cells, claim.generations - 1) != eater && after(eater, 1) == eater;
}

bool reflects(const Cells& cells, const Claim& claim) {
  const Cells in = every("Glider", cells, 4);
  const Cells reflector = without(cells, in);
  const Cells later = after(cells, 840);  // A multiple of every reflector's period.
  const Cells out = without(later, reflector);
  return in.population() == 5 &&
         repeats({reflector, {}, {}, reflector.bounds()}, {.generations = claim.generations}) &&
         without(later, out) == reflector && is_a("Glider", out, 4) && heading(out) == claim.shift &&
         heading(in) != claim.shift;
}

/// Once the new Herschel is taken away, all that is left is the conduit and perhaps a glider.
bool conducts(const Cells& cells, const Claim& claim) {
  const Cells in = every("Herschel", cells, 1);
  const Cells conduit = without(cells, in);
  const Cells then = after(cells, claim.generations);
  const Cells out = every("Herschel", then, 1);
  const Cells rest = after(without(then, out), 200);
  return in.population() == 7 && out.population() == 7 && out != in &&
         without(rest, every("Glider", rest, 4)) == conduit;
}

/// The gliders can come from afar: advanced() refuses to rewind those that would have met.
bool synthesises(const Cells& cells, const Claim& claim) {
  return every("Glider", cells, 4) == cells && std::cmp_equal(cells.population(), 5 * claim.gliders) &&
         is_a(claim.product, after(advanced(cells, {}, 0, -200), 500), 15);
}

bool holds(const LibraryPattern& pattern, const Claim& claim) {
  if (claim.kind == Kind::eats) return eats(pattern.cells, claim);
  if (claim.kind == Kind::reflects) return reflects(pattern.cells, claim);
  if (claim.kind == Kind::conduit) return conducts(pattern.cells, claim);
  if (claim.kind == Kind::synthesis) return synthesises(pattern.cells, claim);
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
                                    {"Century", "dies 103"},
                                    {"Eater 1 at work", "eats 21"},
                                    {"Snark", "reflects 1 1 1"},
                                    {"p6 bumper", "reflects 12 1 1"},
                                    {"R64", "conduit 65"},
                                    {"Block from 2 gliders", "synthesis 2 Beehive"}}) {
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
