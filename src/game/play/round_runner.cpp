#include "game/play/round_runner.h"

#include <fmt/format.h>

#include "base/text.h"

namespace petri {
namespace {

sandbox::WorkerOptions for_match(sandbox::WorkerOptions options, const MatchSettings& settings) {
  constexpr Generation chart_points_per_round = 64;
  options.simulation.announces_fate = false;
  options.simulation.compares_card = false;
  options.simulation.count_every = settings.generations_per_round / chart_points_per_round + 1;
  return options;
}

/// The reference engine checks a round, unless it would take over a second. Then the cpu engine checks it,
/// provided that the cpu engine is not the engine being checked.
const EngineKind& judge_for(const MatchSettings& settings, const EngineKind& subject) {
  constexpr double affordable_updates = 0x1p26;
  constexpr double small_board = 128 * 128;
  const double cells = settings.universe.board.area().area();
  const bool slow = cells > small_board && cells * settings.generations_per_round > affordable_updates;
  return slow && &subject != &cpu_kind ? cpu_kind : reference_kind;
}

/// Brings the sandbox to the match's generation, with all its placements, on a `new_engine` if one is given.
/// `chart` is given until the sandbox has the match's chart. Returns the engine's kind if its cells then
/// differ from the match's, and otherwise null.
const EngineKind* catch_up_with(sandbox::Sandbox& box, const Match& match,
                                const std::vector<sandbox::SharedChange>& placements,
                                const std::optional<sandbox::PopulationLog>& chart,
                                const std::optional<RoundRunner::NewEngine>& new_engine, const Task& task) {
  sandbox::Timeline& timeline = box.timeline();
  box.pause();
  box.pauses().at = match.result() ? match.generation() : match.round_end();
  if (timeline.blank() || new_engine) {
    box.compare_with(nullptr);
    const sandbox::PopulationLog known = chart.value_or(box.populations());
    const sandbox::SavedWork work{std::make_shared<const Pattern>(Pattern{match.settings().universe}),
                                  placements, match.generation()};
    if (new_engine && new_engine->distrusted) timeline.chooser().distrust(*new_engine->distrusted);
    new_engine ? timeline.follow_on_new_engine(new_engine->named, work, task) : timeline.follow(work, task);
    box.populations() = known;
  } else {
    timeline.go_to(match.generation(), task);
    // The timeline already has every placement, except perhaps the latest.
    if (timeline.change_generations().size() < placements.size()) timeline.append(*placements.back());
  }
  timeline.set_end(timeline.now());
  box.compare_with(match.result() ? nullptr : &judge_for(match.settings(), timeline.engine().kind()), task);
  // The judge starts from the engine's cells, so an error in those must be caught here.
  return timeline.engine().read(Rect::everything()) == match.cells() ? nullptr : &timeline.engine().kind();
}

Cells read_board(sandbox::Sandbox& box) {
  return box.timeline().engine().read(Rect::everything());
}

using CatchUp =
    sandbox::CommandFor<"Starting the engine", &catch_up_with, Match, std::vector<sandbox::SharedChange>,
                        std::optional<sandbox::PopulationLog>, std::optional<RoundRunner::NewEngine>>;
using ReadBoard = sandbox::CommandFor<"Reading the board", &read_board>;

}  // namespace

RoundRunner::RoundRunner(const Match& match, sandbox::PopulationLog earlier_populations,
                         sandbox::WorkerOptions options)
    : match_(match),
      earlier_populations_(std::move(earlier_populations)),
      worker_(for_match(std::move(options), match.settings())) {}

const std::vector<sandbox::PopulationSample>& RoundRunner::populations() const {
  return sandbox_has_populations_ ? status_->populations : earlier_populations_.samples();
}

void RoundRunner::catch_up() {
  const std::vector<Round>& rounds = match_.rounds();
  for (std::size_t index = placements_.size(); index < rounds.size() && rounds[index].revealed(); ++index) {
    const Generation start = index * match_.settings().generations_per_round;
    placements_.push_back(std::make_shared<const sandbox::Change>(
        sandbox::Change{.what = sandbox::Edit{.added = rounds[index].reveal().placed}, .at = start}));
  }
  wants_to_run_ = false;
  fell_back_ = failed_;
  send_catch_up(failed_ ? std::optional(NewEngine{.named = &cpu_kind}) : std::nullopt);
}

void RoundRunner::send_catch_up(std::optional<NewEngine> new_engine) {
  ++jobs_waiting_;
  at_rest_ = reading_board_ = failed_ = false;
  evolved_.reset();
  const auto chart = sandbox_has_populations_ ? std::nullopt : std::optional(earlier_populations_);
  worker_.ask(
      CatchUp{match_, placements_, chart, new_engine},
      [this](const EngineKind* wrong) {
        --jobs_waiting_;
        sandbox_has_populations_ = true;
        if (wrong) send_catch_up(NewEngine{.distrusted = wrong});
      },
      [this](Notice failure) {
        --jobs_waiting_;
        note_failure(std::move(failure));
      });
  if (wants_to_run_ && match_.phase() == Match::Phase::running) worker_.post(sandbox::command::Start{});
}

void RoundRunner::note_failure(Notice failure) {
  if (failure.kind != Notice::error) return;  // The command was cancelled, because the match is closing.
  if (failure.text.ends_with('.')) failure.text.pop_back();
  if (!std::exchange(fell_back_, true)) {
    warnings_.push_back(fmt::format("The engine failed, so the cpu engine takes over: {}.", failure.text));
    send_catch_up(NewEngine{.named = &cpu_kind});
  } else if (jobs_waiting_ == 0) {
    warnings_.push_back(fmt::format("The match cannot go on for now: {}.", failure.text));
    failed_ = true;
  }
}

void RoundRunner::post(sandbox::Command command) {
  if (failed_) catch_up();
  wants_to_run_ = command.run.target<sandbox::command::Start>() != nullptr;
  worker_.post(std::move(command));
  at_rest_ = false;
}

std::optional<Cells> RoundRunner::update(MatchLog& log) {
  // The notices are taken first, so that the replies that came before them are all delivered.
  std::vector<Notice> notices = worker_.take_notices();
  worker_.deliver_replies();
  const bool settled = worker_.settled();
  status_ = worker_.status();
  for (Notice& notice : notices) {
    // An engine that fails while it runs only pauses, and says so in a notice.
    if (notice.kind == Notice::error && status() && !fell_back_) {
      note_failure(std::move(notice));
    } else if (notice.kind == Notice::warning || notice.kind == Notice::error) {
      log.warn(std::move(notice.text));
    }
  }
  for (std::string& warning : std::exchange(warnings_, {})) log.warn(std::move(warning));
  at_rest_ = settled && status() && !status_->running;
  if (at_rest_ && !reading_board_ && match_.phase() == Match::Phase::running) conclude_round(log);
  return std::exchange(evolved_, std::nullopt);
}

void RoundRunner::conclude_round(MatchLog& log) {
  const std::optional<sandbox::ComparisonReport>& report = status_->comparison;
  if (report && report->differing_cells != 0) {
    log.warn(fmt::format("The {} engine differed from the {} engine in {}, so another runs the round again.",
                         status_->engine->name, report->judge->name,
                         counted(report->differing_cells, "cell")));
    wants_to_run_ = true;
    send_catch_up(NewEngine{.distrusted = status_->engine});
  } else if (status_->generation == match_.round_end()) {
    reading_board_ = true;
    std::string note = fmt::format("Round {} ran on the {} engine", match_.round(), status_->engine->name);
    if (report)
      note += fmt::format(", and the {} engine confirmed {}", report->judge->name,
                          report->sampled ? "samples of it" : "every cell");
    worker_.ask(
        ReadBoard{},
        [this, note](Cells cells) {
          if (!reading_board_) return;
          evolved_ = std::move(cells);
          check_note_ = note + ".";
        },
        [this](Notice failure) { note_failure(std::move(failure)); });
  }
}

}  // namespace petri
