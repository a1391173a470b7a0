// Finding a fate has two stages. First the engine runs on, pausing ever more rarely to look for a proof:
// either the whole board repeats, or it is a Constellation whose parts never meet. Then the history is
// searched, by re-simulation from checkpoints, for the first generation that the proof describes. Cells are
// compared in full, never by hash.

#include "analysis/fate_search.h"

#include <cmath>

#include "analysis/constellation.h"
#include "life/history_rule.h"

namespace petri {
namespace {

/// Whether the second half of `censuses` only repeats what came at most half of them earlier.
bool is_periodic(const std::vector<Census>& censuses) {
  const auto half = static_cast<std::ptrdiff_t>(censuses.size() / 2);
  for (std::ptrdiff_t period = 1; period <= half; ++period) {
    if (std::equal(censuses.begin() + half, censuses.end(), censuses.begin() + half - period)) return true;
  }
  return false;
}

bool has_equal_halves(const std::vector<Census>& censuses) {
  const auto middle = censuses.begin() + static_cast<std::ptrdiff_t>(censuses.size() / 2);
  return std::equal(censuses.begin(), middle, middle, censuses.end());
}

bool has_repeats(std::vector<Census> censuses) {
  std::ranges::sort(censuses);
  return std::ranges::adjacent_find(censuses) != censuses.end();
}

/// The first generation in [low, high] for which `holds`, which is true at `high` and from then on.
template <class Holds>
Generation first_where(Generation low, Generation high, Holds holds) {
  while (low < high) {
    const Generation middle = low + (high - low) / 2;
    if (holds(middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  return high;
}

class FateSearch {
 public:
  FateSearch(Engine& engine, const Checkpoint& start, Generation most, const Task& task)
      : engine_(engine),
        universe_(engine.universe()),
        task_(task),
        start_(start),
        last_(now() + std::min(most, UINT64_MAX - now())) {}

  Fate run() {
    Fate fate = search();
    if (fate.kind == FateKind::unknown || fate.generation > last_) fate = {.generation = last_};
    go_to(fate.generation);
    fate.population = population_of(engine_.census(), universe_.rule);
    return fate;
  }

 private:
  /// A position to compare later ones with. A tree is only expanded once the censuses agree.
  struct Base {
    Checkpoint at;
    Census census;
    std::shared_ptr<const Cells> cells;
  };

  Generation now() const { return engine_.generation(); }
  Generation age() const { return now() - start_.generation; }
  std::size_t spare_memory() const { return engine_.options().max_memory / 4; }

  // The marks of a History rule have no part in a fate.
  Census census() { return has_marks_ ? unmarked(engine_.census()) : engine_.census(); }
  Cells read_all() { return unless_marked(engine_.read(universe_.board.area())); }
  Cells unless_marked(Cells cells) const { return has_marks_ ? unmarked(cells) : std::move(cells); }

  Fate search() {
    // Ships may need this long after the last generation to get clear of the debris.
    constexpr Generation patience = 2048;
    while (true) {
      const Generation began = now();
      const Generation longest = longest_period(began >= last_);
      std::vector<Census> censuses;
      if (const std::optional<Fate> fate = look_for_repeat(1, 2 * longest, censuses)) return *fate;
      const bool calm = universe_.board.infinite() && is_periodic(censuses);
      if (const std::optional<Fate> fate = calm ? look_for_parts(longest) : std::nullopt) return *fate;
      if (began >= last_ && (!calm || began - last_ >= patience)) return {};
      if (now() >= last_) continue;

      // Comparing at a stride finds a multiple of a period that is too long to step through singly.
      const Generation span = std::min(last_ - now(), std::max<Generation>(64, age() / 2));
      const Generation end = now() + span;
      const auto root = static_cast<Generation>(std::sqrt(static_cast<double>(span)));
      const Generation stride =
          std::bit_floor(std::max({Generation{16}, root, span / (hopeful_ ? 1024 : 64)}));
      // HashLife reuses most of its work when its steps are aligned.
      go_to(std::min(end, now() + (stride - age() % stride) % stride));
      censuses.clear();
      if (const std::optional<Fate> fate = look_for_repeat(stride, (end - now()) / stride, censuses))
        return *fate;
      hopeful_ = has_repeats(censuses);
      go_to(end);
    }
  }

  /// The longest period that is worth looking for generation by generation.
  Generation longest_period(bool last_chance) {
    const auto affordable = static_cast<Generation>((1 << 24) / weight_of(universe_.board, engine_.census()));
    const Generation wanted = (last_chance ? 256 : 32) + (hopeful_ ? age() / 32 : 0);
    return std::clamp<Generation>(std::min(wanted, affordable), 32, 2048);
  }

  std::optional<Fate> look_for_repeat(Generation stride, Generation count, std::vector<Census>& censuses) {
    Base base = base_here();
    for (Generation done = 0; done < count; ++done) {
      go_to(now() + stride);
      censuses.push_back(census());
      if (censuses.back().total() == 0) return death_by(now());
      // Nearby generations often have equal populations by chance, and comparing cells can be slow.
      if (stride == 1 && (censuses.size() < 16 || !has_equal_halves(censuses))) continue;
      if (const std::optional<Repeat> repeat = repeat_of(base, censuses.back()))
        return pinpoint(base, *repeat);
    }
    return std::nullopt;
  }

  std::optional<Fate> look_for_parts(Generation longest) {
    constexpr std::uint64_t most_cells = 1 << 25;
    if (census().total() > most_cells) return std::nullopt;
    const Generation origin = now();
    std::vector<Cells> frames{read_all()};
    // Few frames come first, because a ship's trail over many can touch what it has left behind.
    for (Generation span = 8; span < 2 * longest && span * frames[0].bytes() <= spare_memory(); span *= 2) {
      while (frames.size() <= span) {
        go_to(now() + 1);
        frames.push_back(read_all());
      }
      if (frames.back().empty()) return std::nullopt;
      const std::optional<Constellation> parts = Constellation::from_frames(frames, universe_);
      if (!parts) continue;
      const std::vector<Constellation::Encounter> encounters = parts->encounters();
      const auto next = std::ranges::find_if(encounters, [](const auto& when) { return when.last >= 0; });
      if (next != encounters.end()) {
        // Nothing can be learnt until they meet.
        const long double meeting = std::min<long double>(origin + next->first, last_);
        if (meeting > now()) go_to(static_cast<Generation>(meeting));
        return std::nullopt;
      }
      frames.clear();
      Fate fate = parts->fate();
      fate.generation = pinpoint(*parts, origin, encounters);
      return fate;
    }
    return std::nullopt;
  }

  Fate death_by(Generation dead) {
    return {.kind = FateKind::dies, .generation = first_where(start_.generation, dead, [&](Generation at) {
                                      return base_at(at).census.total() == 0;
                                    })};
  }

  /// The fate of a board that repeats `base`, perhaps after several periods.
  Fate pinpoint(Base& base, Repeat repeat) {
    const Generation origin = base.at.generation;
    Generation unfactored = repeat.period;
    for (Generation factor = 2; unfactored > 1; ++factor) {
      for (; unfactored % factor == 0; unfactored /= factor) {
        go_to(origin + repeat.period / factor);
        repeat = repeat_of(base, census()).value_or(repeat);
      }
    }
    Fate fate = fate_of(shortest_seen(repeat, universe_, [&](Generation phase) {
      go_to(origin + phase);
      return read_all();
    }));
    fate.generation = first_where(start_.generation, origin, [&](Generation at) {
      Base earlier = base_at(at);
      go_to(at + repeat.period);
      return repeat_of(earlier, census()).has_value();
    });
    return fate;
  }

  /// The first generation from which the board is just `parts`, as they are at `origin`. Between encounters
  /// a board that matches them keeps matching. During one it may not: a passing ship can raise a spark that
  /// leaves no trace, so there every generation is checked.
  Generation pinpoint(const Constellation& parts, Generation origin,
                      std::vector<Constellation::Encounter> encounters) {
    const auto matches = [&](Generation at) {
      go_to(at);
      return read_all() == parts.cells_before(origin - at);
    };
    const auto keep_and_match = [&](Generation at) {
      base_at(at);
      return matches(at);
    };
    const auto generation_at = [&](long double time) {
      return origin - static_cast<Generation>(std::min<long double>(-time, origin - start_.generation));
    };
    Generation matched = origin;
    while (true) {
      const Generation clear = encounters.empty() ? start_.generation : generation_at(encounters.back().last);
      if (!keep_and_match(clear)) return first_where(clear + 1, matched, keep_and_match);
      matched = clear;
      if (matched == start_.generation) return matched;
      const Generation met = generation_at(encounters.back().first);
      encounters.pop_back();
      for (Generation chunk = 64; matched > met; chunk *= 2) {
        const Generation from = matched - std::min(chunk, matched - met);
        std::optional<Generation> differed;
        for (Generation at = from; at < matched; ++at) {
          if (!matches(at)) differed = at;
        }
        if (differed) return *differed + 1;
        matched = from;
      }
    }
  }

  /// How the board, whose census is given, repeats `base` for ever.
  std::optional<Repeat> repeat_of(Base& base, const Census& present) {
    if (present != base.census) return std::nullopt;
    if (!base.cells) {
      constexpr std::uint64_t most_cells = 1 << 27;
      const Cells* kept = std::get_if<Cells>(base.at.content.get());
      if (!kept && present.total() > most_cells) return std::nullopt;
      base.cells = kept && !has_marks_
                       ? std::shared_ptr<const Cells>(base.at.content, kept)
                       : std::make_shared<const Cells>(unless_marked(cells_of(
                             *base.at.content, universe_.board.area(), engine_.options().max_memory)));
    }
    const std::optional<Repeat> repeat =
        find_repeat(*base.cells, read_all(), now() - base.at.generation, universe_);
    return repeat && must_continue(*repeat, universe_) ? repeat : std::nullopt;
  }

  Base base_at(Generation generation) {
    go_to(generation);
    return base_here();
  }

  /// Also keeps the position as a checkpoint, at the expense of the earliest ones.
  Base base_here() {
    if (!checkpoints_.contains(now())) {
      auto content = std::make_shared<const Content>(engine_.snapshot());
      kept_bytes_ += bytes_of(*content);
      while (kept_bytes_ > spare_memory() && !checkpoints_.empty()) {
        kept_bytes_ -= bytes_of(*checkpoints_.begin()->second);
        checkpoints_.erase(checkpoints_.begin());
      }
      checkpoints_.emplace(now(), std::move(content));
    }
    return {{checkpoints_.at(now()), now()}, census()};
  }

  void go_to(Generation target) {
    Checkpoint nearest = start_;
    if (const auto after = checkpoints_.upper_bound(target); after != checkpoints_.begin()) {
      nearest = {std::prev(after)->second, std::prev(after)->first};
    }
    // Loading is not interrupted, so that the board is always whole.
    if (now() > target || now() < nearest.generation) engine_.load(*nearest.content, nearest.generation);
    engine_.advance(target - now(), task_.stop);
    furthest_ = std::clamp(now(), furthest_, last_);
    task_.reach(static_cast<double>(furthest_ - start_.generation) /
                std::max(1.0, static_cast<double>(last_ - start_.generation)));
  }

  Engine& engine_;
  const Universe& universe_;
  bool has_marks_ = universe_.rule.as<HistoryRule>() != nullptr;
  const Task& task_;
  const Checkpoint& start_;
  Generation last_;
  Generation furthest_ = 0;
  bool hopeful_ = true;  // Whether the population has been repeating itself, which justifies a closer look.
  std::map<Generation, std::shared_ptr<const Content>> checkpoints_;
  std::size_t kept_bytes_ = 0;
};

}  // namespace

Checkpoint checkpoint_of(Engine& engine) {
  return {std::make_shared<const Content>(engine.snapshot()), engine.generation()};
}

Fate run_until_stable(Engine& engine, Generation most, const Task& task) {
  return run_until_stable(engine, checkpoint_of(engine), most, task);
}

Fate run_until_stable(Engine& engine, const Checkpoint& start, Generation most, const Task& task) {
  try {
    return FateSearch(engine, start, most, task).run();
  } catch (const Cancelled&) {
    return {.generation = engine.generation(),
            .population = population_of(engine.census(), engine.universe().rule)};
  }
}

double weight_of(const Board& board, const Census& census) {
  // A bounded board is stepped whole, however few of its cells are alive.
  const double area = board.bounded() ? board.area().area() : 0;
  return std::max({1.0, static_cast<double>(census.total()), area / 64});
}

}  // namespace petri
