#include "formats/viewer_script.h"

#include <gmock/gmock.h>

#include "formats/pattern_file.h"

namespace petri {
namespace {

ViewerScript script_in(const std::string& comments) {
  return viewer_script_of(read_pattern("x = 1, y = 1\no!\n" + comments).pattern.description);
}

TEST(ViewerScripts, GiveTheFirstView) {
  EXPECT_EQ(script_in("#C [[ THEME 6 Z 4 X -10.5 ]]\n#C [[ Y 3\n#C step 8 GPS 20 ]]"),
            (ViewerScript{4, -10.5, 3, 8, 20}));
  EXPECT_EQ(script_in("[[ ZOOM -4 ]]").zoom, 0.25);
}

TEST(ViewerScripts, PassOverProseLabelsWaypointsAndNonsense) {
  for (const char* text : {"#C ZOOM 4", "#C [[ ]] X 3", "#C [[ LABEL 1 2 3 \"go X 4 cells\" ]]",
                           "#C [[ T 100 ZOOM 2 ]]", "#C [[ ZOOM 0 STEP -1 X nan Y 1e99 GPS ]]"})
    EXPECT_EQ(script_in(text), ViewerScript{}) << text;
}

TEST(ViewerScripts, SurviveSaving) {
  const Pattern pattern = read_pattern("#C [[ ZOOM 4 ]]\nx = 1, y = 1\no!\n#C [[ STEP 2 \"a b\" ]]").pattern;
  EXPECT_THAT(read_pattern(to_rle(pattern)).pattern.description.comments,
              testing::ElementsAre("[[ ZOOM 4 ]]", "[[ STEP 2 \"a b\" ]]"));
}

}  // namespace
}  // namespace petri
