#include "search/search.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "analysis/identify.h"
#include "engines/chooser.h"
#include "gl_support/gl_test.h"
#include "search/gpu_searcher.h"
#include "search/search_file.h"
#include "search/soup_searcher.h"
#include "support/samples.h"
#include "support/shell.h"

namespace petri {
namespace {

SearchResult searched(const SearchPlan& plan, const SearchOptions& options) {
  SearchResult result;
  search(plan, options, result);
  return result;
}

using ObjectCounts = std::map<std::string, std::uint64_t>;

ObjectCounts counts_of(const SearchResult& result) {
  ObjectCounts counts;
  for (const auto& [apgcode, find] : result.finds) counts[apgcode] = find.count;
  return counts;
}

/// Holds each soup's objects to those of a general engine, which lifts no ships and lets nothing sleep in
/// boxes.
void expect_same_as_identify(const SearchPlan& plan, const std::vector<std::uint64_t>& soups) {
  SoupSearcher searcher(plan);
  const auto engine = make_steady_engine({plan.rule}, {.threads = 1});
  for (const std::uint64_t soup : soups) {
    const Tally tally = searcher.search({&soup, 1}, {});
    engine->load(to_cells(SoupMaker(plan)(soup)));
    const Identity identity = identify(*engine, plan.most);
    ObjectCounts expected;
    for (const auto& [object, places] : identity.objects) expected[object.apgcode] = places.size();
    ASSERT_EQ(counts_of(tally.result), expected)
        << to_string(plan.rule) << " " << plan.symmetry << " " << plan.seed(soup);
    for (const Lifespan lifespan : tally.lifespans) EXPECT_GE(lifespan.at_most, identity.fate.generation);
  }
}

std::vector<std::uint64_t> first_soups(std::size_t count) {
  std::vector<std::uint64_t> soups(count);
  std::iota(soups.begin(), soups.end(), 0);
  return soups;
}

TEST(SoupSearcher, AgreesWithAGeneralEngineOnLife) {
  expect_same_as_identify({{}, "test"}, first_soups(300));
  // A ship of each weight, a pulsar, gliders that fly close together, and a soup that outgrows the fast
  // board.
  expect_same_as_identify({{}, "benchseed"}, {45, 650, 1755, 592, 1015, 1088, 2582, 35620});
  for (const std::string& symmetry : symmetry_names())
    expect_same_as_identify({{}, "test", symmetry}, first_soups(8));
}

TEST(SoupSearcher, AgreesWithAGeneralEngineUnderOtherRules) {
  for (const char* rule : {"B38/S23", "tlife", "Just Friends", "Day & Night", "Octagon", "B2/S34H", "B3/S12V",
                           "B013468/S02", "AntiLife"})
    expect_same_as_identify({.rule = parse_rule(rule), .root = "test", .most = 4000}, first_soups(40));
}

TEST(SoupSearcher, NamesASwitchEngine) {
  const std::uint64_t soup = 194'768;
  const Tally tally = SoupSearcher({{}, "benchseed"}).search({&soup, 1}, {});
  EXPECT_THAT(tally.result.unsettled, testing::IsEmpty());
  const SearchResult::Find& engine = tally.result.finds.at("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326");
  EXPECT_EQ(engine.object.fate.period, 384);
  EXPECT_THAT(engine.samples, testing::ElementsAre(soup));
}

TEST(Search, TheResultDependsOnNeitherThreadsNorPauses) {
  const SearchPlan plan{{}, "test"};
  const SearchResult whole = searched(plan, {1500, 1});
  EXPECT_TRUE(searched(plan, {1500, 5}) == whole);

  const test::ScratchFolder folder;
  write_search(folder / "census", plan, searched(plan, {333, 2}));
  SavedSearch saved = read_search(folder / "census");
  EXPECT_TRUE(saved.plan == plan);
  search(plan, {1500, 3}, saved.result);
  EXPECT_TRUE(saved.result == whole);
}

TEST(Search, KeepsTheFirstSamplesTheLongestLivedAndAllThatDidNotSettle) {
  const SearchPlan plan{.root = "test", .most = 1500};
  const SearchResult result = searched(plan, {120, 2});
  const auto engine = make_steady_engine({}, {.threads = 1});
  SearchResult expected;
  std::vector<std::uint64_t> ponds;
  for (const std::uint64_t soup : first_soups(120)) {
    engine->load(to_cells(SoupMaker(plan)(soup)));
    const Identity identity = identify(*engine, plan.most);
    identity.fate.kind == FateKind::unknown ? expected.unsettled.push_back(soup)
                                            : expected.add_methuselah({soup, identity.fate});
    for (const auto& [object, places] : identity.objects) {
      if (object.apgcode == "xs8_6996" && ponds.size() < SearchResult::samples_kept) ponds.push_back(soup);
    }
  }
  EXPECT_THAT(expected.unsettled, testing::Not(testing::IsEmpty()));
  EXPECT_EQ(result.unsettled, expected.unsettled);
  EXPECT_TRUE(result.methuselahs == expected.methuselahs);
  EXPECT_EQ(result.finds.at("xs8_6996").samples, ponds);
}

TEST(Search, StopsOnceARuleIsSeenToExplode) {
  const SearchResult result = searched({parse_rule("B2/S"), "test"}, {1'000'000, 2});
  EXPECT_TRUE(result.explodes());
  EXPECT_EQ(result.unsettled, first_soups(SearchResult::trial_soups));
}

TEST(SearchFile, TheFirstVersionOpensWhole) {
  const SavedSearch saved = read_search(test::source_path("tests/search/samples/version-1.json"));
  EXPECT_TRUE(saved.plan == (SearchPlan{.root = "sample", .symmetry = "D2_+1", .most = 1000}));
  EXPECT_TRUE(saved.result == searched(saved.plan, {12}));
}

using GpuSearch = test::GlTest;

TEST_F(GpuSearch, GivesTheSameResultAsTheCpu) {
  const SearchPlan plan{.root = "test", .most = 1200};
  SearchResult result;
  const std::uint64_t on_cpu = search(plan, {.soups = 500, .gpu_memory = 8 << 20}, result);
  EXPECT_TRUE(result == searched(plan, {500}));
  EXPECT_LT(on_cpu, 420);
}

TEST_F(GpuSearch, CountsAsTheCpuDoesForAnySeedSymmetryAndRule) {
  const std::string long_root(70, 'x');
  for (const auto& [plan, first] : {std::pair{SearchPlan{{}, long_root, "D4_x1"}, std::uint64_t{999'900}},
                                    {{{}, "test", "1x256"}, 12'345'000'007},
                                    {{parse_rule("tlife"), "test", "C2_2"}, 100},
                                    {{parse_rule("Octagon"), "test"}, 100},
                                    {{parse_rule("B2/S34H"), "test"}, 100},
                                    {{parse_rule("B013468/S02"), "test"}, 100}}) {
    SCOPED_TRACE(fmt::format("{} {}", to_string(plan.rule), plan.symmetry));
    SearchResult so_far = searched(plan, {300});
    so_far.methuselahs.assign(SearchResult::methuselahs_kept, {.fate = {.generation = 2048}});
    const GpuSearcher::Outcome outcome = GpuSearcher(plan, 8 << 20, 40).search(first, 40, so_far, {});
    std::vector<std::uint64_t> counted;
    for (std::uint64_t soup = first; soup < first + 40; ++soup) {
      if (!std::ranges::binary_search(outcome.left_over, soup)) counted.push_back(soup);
    }
    EXPECT_GE(counted.size(), 10);
    EXPECT_EQ(outcome.counted.soups, counted.size());
    EXPECT_EQ(counts_of(outcome.counted), counts_of(SoupSearcher(plan).search(counted, {}).result));
  }
}

}  // namespace
}  // namespace petri
