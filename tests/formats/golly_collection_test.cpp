#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "engines/hashlife/hashlife_engine.h"
#include "formats/pattern_file.h"
#include "life/text.h"
#include "support/golly_patterns.h"
#include "support/samples.h"
#include "support/shell.h"

namespace petri::test {
namespace {

namespace fs = std::filesystem;

bool matches(const std::string& text, const char* expression) {
  return testing::Value(text, testing::MatchesRegex(expression));
}

/// The feature that Petri must name in refusing the file, or nothing. It is found without Petri's parsers.
std::string unsupported_feature(const fs::path& path) {
  if (path.extension() == ".zip") return "zip";
  if (path.extension() == ".mcl") return "MCell";
  const std::string rule = folded(
      run_shell(fmt::format(R"(gzip -dcf {} | tr '\r' '\n' | sed -nE '/^(x.*rule *=|#R )/{{s///p;q}}')",
                            shell_word(path)))
          .output);
  const std::vector<std::pair<const char*, const char*>> features{{"b0.*", "B0"},

                                                                  {"r[0-9]+,.*", "Larger than Life"},
                                                                  {"w[0-9]+", "one-dimensional"},
                                                                  {".*:t0,.*", "tube"},
                                                                  {".*:t.*[+].*", "shifted torus"},
                                                                  {".*:k.*", "Klein bottle"},
                                                                  {".*:c.*", "cross-surface"},
                                                                  {".*:s.*", "sphere"},
                                                                  {"([bs0-9/]*|lifehistory)(:.*)?", ""},
                                                                  {"b[0-9].*[/_]s.*", "non-totalistic"}};
  for (const auto& [expression, feature] : features) {
    if (matches(rule, expression)) return feature;
  }
  return "table rules";
}

/// Equal cells give equal text, and nothing is expanded.
std::string as_macrocell(const Content& content) {
  const auto engine = make_hashlife_engine(parse_universe("/2/256"), {.max_memory = 1 << 26});
  engine->load(content);
  std::ostringstream text;
  write_pattern(text, {*engine, Description{}}, Format::macrocell);
  return text.str();
}

/// Compares rule, board, generation, and every cell with its position, after a few generations.
void expect_same_as_golly(const fs::path& path) {
  constexpr Generation count = 4;
  const ScratchFolder folder;
  const OpenedPattern opened = read_pattern_file(path);
  const auto& [universe, generation, content, description] = opened.pattern;
  const bool marked = !opened.notices.empty();
  const Outcome outcome =
      run_shell(fmt::format("bgolly -a {} -s /usr/share/golly/Rules/ -i {} -m {} -o {} {}",
                            marked                       ? "RuleLoader"
                            : universe.rule.states() > 2 ? "Generations"
                                                         : "HashLife",
                            count, generation + count, shell_word(folder / "out.mc"), shell_word(path)));
  const Pattern golly = read_pattern_file(folder / "out.mc").pattern;
  EXPECT_EQ(golly.universe, universe);
  ASSERT_EQ(golly.generation, generation + count);

  Content later;
  if (universe.board.bounded()) {
    later = evolved(universe, cells_of(content, Rect::everything(), SIZE_MAX), count);
  } else {
    const auto engine = make_hashlife_engine(universe);
    engine->load(content);
    engine->advance(count);
    later = engine->snapshot();
    EXPECT_THAT(outcome.output, testing::HasSubstr(fmt::format("{}: {}\n", with_commas(golly.generation),
                                                               with_commas(engine->census().total()))));
  }
  EXPECT_TRUE(as_macrocell(later) == as_macrocell(golly.content));
}

TEST(GollyCollection, EveryPatternAgreesWithGollyOrIsRefusedByName) {
  int agreed = 0;
  int refused = 0;
  for (const fs::path& path : fs::recursive_directory_iterator(golly_patterns())) {
    if (!fs::is_regular_file(path) || path.extension() == ".lua" || path.extension() == ".py") continue;
    SCOPED_TRACE(path.string());
    const std::string feature = unsupported_feature(path);
    if (feature.empty()) {
      EXPECT_NO_THROW(expect_same_as_golly(path));
      ++agreed;
    } else {
      // The cause comes after the quoted path, which may hold the same words.
      EXPECT_THAT([&] { read_pattern_file(path); },
                  testing::ThrowsMessage<InputError>(testing::ContainsRegex("\"[,:] .*" + feature)));
      ++refused;
    }
  }
  RecordProperty("agreed", agreed);
  RecordProperty("refused", refused);
  EXPECT_GT(agreed, 150);
  EXPECT_GT(refused, 150);
}

}  // namespace
}  // namespace petri::test
