#include "sandbox/editing/look_ahead.h"

#include <fmt/ranges.h>

#include "analysis/identify.h"
#include "base/text.h"
#include "engines/chooser.h"

namespace petri::sandbox {
namespace {

std::unique_ptr<Engine> engine_with(const Pattern& pattern) {
  std::unique_ptr<Engine> engine = make_engine(pattern.universe, {.threads = 1, .max_memory = 64 << 20});
  engine->load(pattern.content, pattern.generation);
  return engine;
}

std::unique_ptr<Engine> stamped(const LookAhead::Question& question) {
  std::unique_ptr<Engine> engine = engine_with(*question.board);
  if (!question.stamp) return engine;
  const Cells cells = in_step_with(*engine, question.stamp->moved(question.offset), question.parity);
  apply_edit(*engine, pasting(*engine, cells, question.mode));
  return engine;
}

std::string fate_words(Engine& engine, Generation generations, const Task& task) {
  constexpr std::size_t most_kinds = 4;
  const Generation most = std::max<Generation>(generations, 4096);
  const Pattern plain = without_colours({engine.universe(), engine.generation(), engine.snapshot()},
                                        engine.options().max_memory);
  const Identity identity = identify(*engine_with(plain), most, task);
  if (identity.fate.kind == FateKind::unknown)
    return fmt::format("Not settled within {}.", counted(most, "generation"));
  std::vector<std::string> kinds;
  for (const auto& [object, places] : identity.objects) {
    if (kinds.size() == most_kinds) {
      kinds.emplace_back("and more");
      break;
    }
    kinds.push_back(
        fmt::format("{} × {}", with_commas(places.size()), words_for(object, plain.universe.rule)));
  }
  return fmt::format("{}{}{}", describe(identity.fate), kinds.empty() ? "" : "\n", fmt::join(kinds, ", "));
}

}  // namespace

void LookAhead::ask(const Question& question) {
  constexpr double longest_stale_work = 0.1;
  if (std::exchange(question_, question) != question) {
    if (std::exchange(has_cells_, false)) job_.cancel();
    stale_ = true;
    answer_.fate.clear();
  }
  // Let quick work finish. If every move of the pointer cancelled it, no picture would ever be shown.
  if (stale_ && job_.busy() && job_.seconds() > longest_stale_work) job_.cancel();
  if (std::optional<Answer> answer = job_.take()) {
    if (!has_cells_) answer_.cells = std::move(answer->cells);
    if (!stale_) answer_.fate = std::move(answer->fate);
    has_cells_ = !stale_;
  }
  if (job_.busy() || !answer_.fate.empty()) return;
  stale_ = false;
  job_.start([question, has_cells = has_cells_](const Task& task) -> Answer {
    try {
      const std::unique_ptr<Engine> engine = stamped(question);
      if (has_cells) return {nullptr, fate_words(*engine, question.generations, task)};
      engine->advance(question.generations, task.stop);
      Cells cells = engine->read(Rect::everything());
      // Marks and boundary cells are no part of what the pattern becomes.
      if (const Rule& rule = engine->universe().rule; rule.has_marks()) cells = base_rule_cells(cells, rule);
      return {std::make_shared<const Cells>(std::move(cells))};
    } catch (const InputError&) {
      return {nullptr, "The pattern does not fit there."};
    } catch (const OverBudget&) {
      return {nullptr, "It grows too large to look ahead."};
    }
  });
}

void LookAhead::forget() {
  job_.cancel();
  question_ = {};
  answer_ = {};
}

}  // namespace petri::sandbox
