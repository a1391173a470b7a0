#include "match/match_life.h"

#include <fmt/format.h>

#include "life/text.h"

namespace petri {
namespace {

sandbox::WorkerOptions for_match(sandbox::WorkerOptions options, const MatchSettings& settings) {
  constexpr Generation chart_points_per_round = 64;
  options.simulation.announces_fate = false;
  options.simulation.count_every = settings.generations_per_round / chart_points_per_round + 1;
  return options;
}

/// The plain judge, unless it would take over a second for a round and the fast one is not itself on trial.
const EngineKind& judge_for(const MatchSettings& settings, const EngineKind& subject) {
  constexpr double affordable_updates = 0x1p26;
  constexpr double small_board = 128 * 128;
  const double cells = settings.universe.board.area().area();
  const bool slow = cells > small_board && cells * settings.generations_per_round > affordable_updates;
  return slow && &subject != &fast_judge() ? fast_judge() : default_judge();
}

}  // namespace

MatchLife::MatchLife(const MatchStory& story, sandbox::WorkerOptions options)
    : story_(story), worker_(for_match(std::move(options), story.setup.settings)) {
  // This readies the engine while the players move. After a reveal, the session has a placement to add first.
  if (story.match.phase() == Match::Phase::placing) catch_up();
}

const std::vector<sandbox::PopulationSample>& MatchLife::populations() const {
  return populations_known_ ? status_->populations : story_.populations.samples();
}

void MatchLife::catch_up() {
  catch_up(nullptr);
}

void MatchLife::catch_up(const EngineKind* distrusted) {
  const Match& match = story_.match;
  const auto work = [distrusted, match, placements = story_.placements, log = story_.populations](
                        sandbox::Sandbox& box, const Task& task) {
    sandbox::Timeline& timeline = box.timeline();
    box.pause();
    box.pauses().at = match.result() ? match.generation() : match.round_end();
    if (distrusted) {
      box.compare_with(nullptr);
      timeline.chooser().distrust(*distrusted);
      timeline.set_engine(nullptr, task);
    }
    if (timeline.blank() || distrusted) {
      const sandbox::PopulationLog known = timeline.blank() ? log : box.populations();
      timeline.set_compared(!match.result(), task);
      timeline.follow({std::make_shared<const Pattern>(Pattern{match.settings().universe}), placements,
                       match.generation()},
                      task);
      box.populations() = known;
    } else {
      timeline.go_to(match.generation(), task);
      // The latest placement is the only one that the timeline can lack.
      if (timeline.change_generations().size() < placements.size()) timeline.append(*placements.back());
    }
    timeline.set_end(timeline.now());
    box.compare_with(match.result() ? nullptr : &judge_for(match.settings(), timeline.engine().kind()), task);
    // The judge starts from these cells, so it would not notice if they were wrong already.
    return timeline.engine().read(Rect::everything()) == match.cells() ? nullptr : &timeline.engine().kind();
  };
  ++jobs_waiting_;
  at_rest_ = concluding_ = false;
  outcome_.reset();
  worker_.ask("Starting the engine", work, [this](const EngineKind* wrong) {
    --jobs_waiting_;
    populations_known_ = true;
    if (wrong) catch_up(wrong);
  });
}

void MatchLife::post(sandbox::Command command) {
  worker_.post(std::move(command));
  at_rest_ = false;
}

void MatchLife::update(std::vector<std::string>& warnings) {
  worker_.deliver_replies();
  const bool settled = worker_.settled();
  status_ = worker_.status();
  for (Notice& notice : worker_.take_notices()) {
    if (notice.kind == Notice::warning || notice.kind == Notice::error)
      warnings.push_back(std::move(notice.text));
  }
  at_rest_ = settled && status() && !status_->running;
  if (!at_rest_ || story_.match.phase() != Match::Phase::running || concluding_) return;

  const std::optional<sandbox::ComparisonReport>& report = status_->comparison;
  if (report && report->differing_cells != 0) {
    warnings.push_back(
        fmt::format("The {} engine differed from the {} engine in {}, so another runs the round again.",
                    status_->engine->name, report->judge->name, counted(report->differing_cells, "cell")));
    catch_up(status_->engine);
    post(sandbox::command::Start{});
  } else if (status_->generation == story_.match.round_end()) {
    concluding_ = true;
    std::string note =
        fmt::format("Round {} ran on the {} engine", story_.match.round(), status_->engine->name);
    if (report)
      note += fmt::format(", and the {} engine confirmed {}", report->judge->name,
                          report->sampled ? "samples of it" : "every cell");
    worker_.ask(
        "Reading the board",
        [](sandbox::Sandbox& box, const Task&) { return box.timeline().engine().read(Rect::everything()); },
        [this, note](Cells cells) {
          if (concluding_) outcome_ = {std::move(cells), note + "."};
        });
  }
}

}  // namespace petri
