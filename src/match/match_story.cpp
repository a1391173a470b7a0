#include "match/match_story.h"

namespace petri {

void MatchStory::add_placement(Cells placed, Generation at) {
  placements.push_back(std::make_shared<const sandbox::Change>(
      sandbox::Change{.what = sandbox::Edit{.added = std::move(placed)}, .at = at}));
}

MatchStory story_of(const Record& record, Engine& engine, const Task& task) {
  MatchStory story(record.setup);
  story.draft = record.draft;
  story.match = replay(record, engine, task, [&](Engine& running) {
    story.populations.note(running.generation(), running.census());
  });
  Generation start = 0;
  for (const Round& round : story.match.rounds()) {
    const auto& [first, second] = round.moves;
    // A round that has yet to run is revealed again when the match resumes.
    if (first && second && (round.score || story.match.result()))
      story.add_placement(merge_moves(*first, *second).placed, start);
    start += record.setup.settings.generations_per_round;
  }
  return story;
}

}  // namespace petri
