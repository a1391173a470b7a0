#include "search/soup_searcher.h"

#include "analysis/ash.h"
#include "analysis/growth.h"
#include "analysis/separation.h"
#include "engines/chooser.h"

namespace petri {
namespace {

/// Room for any soup that settles, yet so little that one that explodes is soon given up.
std::unique_ptr<Engine> soup_engine(const SearchPlan& plan) {
  const auto budget = static_cast<std::size_t>((16 << 20) + 128 * plan.soup.area.area());
  return make_steady_engine({plan.rule}, {.threads = 1, .max_memory = budget});
}

}  // namespace

SoupSearcher::SoupSearcher(const SearchPlan& plan)
    : plan_(plan),
      rule_(plan.rule),
      make_soup_(plan),
      engine_(soup_engine(plan)),
      scratch_(soup_engine(plan)) {}

Tally SoupSearcher::search(std::span<const std::uint64_t> soups, const std::stop_token& stop) {
  Tally tally{{.soups = soups.size()}};
  Finds counted;
  for (const std::uint64_t number : soups) {
    if (stop.stop_requested()) throw Cancelled();
    const Points soup = make_soup_(number);
    const SoupBoard::End end = board_.run(soup, plan_.most);
    bool exploded = end == SoupBoard::End::exploded;
    std::optional<Fate> fate;
    try {
      if (end == SoupBoard::End::settled && collect_from_board()) {
        fate = {.kind = FateKind::settles, .generation = board_.generation()};
      } else if (!exploded) {
        fate = collect_from_engine(soup, stop);
      }
    } catch (const OverBudget&) {
      exploded = true;
    }
    if (!fate) {
      tally.result.unsettled.push_back(number);
      tally.result.exploded_in_trial += exploded && number < SearchResult::trial_soups ? 1 : 0;
      continue;
    }
    if (fate->kind != FateKind::grows) tally.lifespans.push_back({number, fate->generation});
    for (Find* const find : found_) {
      if (find->count++ == 0) counted.push_back(find);
      std::vector<std::uint64_t>& samples = find->samples;
      if (samples.empty() || (samples.size() < SearchResult::samples_kept && samples.back() != number))
        samples.push_back(number);
    }
  }
  for (Find* const find : counted) {
    tally.result.finds[find->object.apgcode] = {find->object, std::exchange(find->count, 0),
                                                std::exchange(find->samples, {})};
  }
  return tally;
}

bool SoupSearcher::collect_from_board() {
  found_.clear();
  for (const Flight& flight : board_.flights()) collect(flight.ship->cells);
  return board_.for_each_group([this](const Cutting& cells) { collect(cells); });
}

std::optional<Fate> SoupSearcher::collect_from_engine(const Points& soup, const std::stop_token& stop) {
  found_.clear();
  engine_->load(to_cells(soup));
  const Checkpoint start = checkpoint_of(*engine_);
  // Something that grows costs ever more, so it is looked for well before the limit.
  constexpr Generation early_look = 1 << 15;
  Fate fate;
  for (const Generation until : {std::min(plan_.most, early_look), plan_.most}) {
    if (fate.kind != FateKind::unknown || fate.generation == plan_.most) break;
    if (engine_->generation() > until) return std::nullopt;
    fate = run_until_stable(*engine_, start, until - engine_->generation(), {stop});
    if (stop.stop_requested()) throw Cancelled();
    if (fate.kind == FateKind::unknown && collect_growth(stop)) return Fate{FateKind::grows};
  }
  if (fate.kind == FateKind::unknown) return std::nullopt;
  const Ash ash = settled_ash(*engine_, fate, *scratch_, rule_, stop);
  for (const Cycle& cycle : ash.objects) found_.push_back(find_for(cycle));
  return ash.rest.empty() ? std::optional(fate) : std::nullopt;
}

/// Succeeds if all that does not repeat grows steadily when it is alone.
bool SoupSearcher::collect_growth(const std::stop_token& stop) {
  constexpr Generation span = 1280;
  constexpr Generation trial = 8 * span;
  if (engine_->generation() < 4 * span) return false;
  const Ash ash = take_apart(*engine_, span, span, *scratch_, rule_, stop);
  std::vector<Object> growing;
  for (const Points& cells : ash.rest) {
    scratch_->load(to_cells(cells));
    const Checkpoint start = checkpoint_of(*scratch_);
    scratch_->advance(trial, stop);
    const std::optional<Growth> growth = find_growth(*scratch_, start, {stop});
    if (stop.stop_requested()) throw Cancelled();
    if (!growth) return false;
    growing.push_back({growth->code, at_origin(cells, rule_.rule()), growth->fate});
  }
  if (growing.empty()) return false;
  for (Object& object : growing) found_.push_back(find_for(std::move(object)));
  for (const Cycle& cycle : ash.objects) found_.push_back(find_for(cycle));
  return true;
}

void SoupSearcher::collect(const Cutting& cells) {
  const Finds* finds = known_groups_.find(cells);
  if (!finds) {
    const std::optional<Cycle> cycle =
        find_cycle(*scratch_, cells.points(), std::max(board_.period(), Ship::longest_period));
    if (!cycle) throw std::logic_error("a group of cells that was alone on a settled board does not repeat");
    Finds parts;
    for (const Cycle& object : separate(*cycle, rule_)) parts.push_back(find_for(object));
    finds = &known_groups_.add(cells, std::move(parts));
  }
  for (Find* const find : *finds) found_.push_back(find);
}

SoupSearcher::Find* SoupSearcher::find_for(const Cycle& object) {
  Find*& known = known_objects_[at_origin(object.phases.front(), plan_.rule)];
  if (!known) known = find_for(object_of(object, rule_));
  return known;
}

SoupSearcher::Find* SoupSearcher::find_for(Object object) {
  Find& find = finds_[object.apgcode];
  // Many patterns share a "yl" or an "ov" code. A tally keeps the first of its own.
  if (find.count == 0) find.object = std::move(object);
  return &find;
}

void SoupSearcher::add_methuselahs(std::vector<Lifespan> lifespans, SearchResult& result) {
  std::ranges::sort(lifespans, std::greater{}, &Lifespan::at_most);
  for (const auto [soup, at_most] : lifespans) {
    if (at_most < result.lifespan_to_beat()) break;
    // Looking for a fate is slower than stepping, so it starts near the end if it can.
    for (Generation back = 512;; back *= 4) {
      const Generation start = at_most - std::min(back, at_most);
      engine_->load(to_cells(make_soup_(soup)));
      engine_->advance(start);
      const Fate fate = run_until_stable(*engine_, plan_.most - start);
      if (start != 0 && fate.generation == start) continue;
      if (fate.kind != FateKind::unknown) result.add_methuselah({soup, fate});
      break;
    }
  }
}

}  // namespace petri
