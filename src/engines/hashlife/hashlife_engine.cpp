#include "engines/hashlife/hashlife_engine.h"

#include <fmt/format.h>

#include "base/advice.h"
#include "base/text.h"
#include "engines/hashlife/editing.h"
#include "engines/hashlife/stream_stepper.h"
#include "engines/hashlife/tree_queries.h"

namespace petri {
namespace hashlife {
namespace {

constexpr Generation first_stride = 64;
constexpr Generation longest_stride = Generation{1} << 60;
/// Cells that are being read out are not part of the board, so they may take this much even under a small
/// budget.
constexpr std::size_t least_for_copies = std::size_t{1} << 30;

EngineOptions within_address_space(EngineOptions options) {
  options.max_memory = std::min(options.max_memory, Pages::largest_budget);
  return options;
}

/// Both the hashlife and the streamlife engine, which differ only in how they run a stride.
class HashLifeEngine final : public Engine {
 public:
  HashLifeEngine(const EngineKind& kind, const Universe& universe, const EngineOptions& options)
      : Engine(universe, within_address_space(options)),
        store_(this->options().max_memory - query_budget(),
               universe.rule.tree() && !ShipFinder::suits(universe.rule)),
        stepper_(store_, universe.rule, options.threads) {
    become(kind);
  }

  void become(const EngineKind& kind) {
    if (&kind == &streamlife_kind && !streams_ && ShipFinder::suits(universe().rule))
      streams_.emplace(store_, stepper_, universe().rule);
    kind_ = &kind;
  }

  const EngineKind& kind() const override { return *kind_; }
  std::string device() const override { return "CPU, " + counted(stepper_.threads(), "thread"); }

  Content snapshot() override { return quadtree_of(store_, root_); }
  Census census() override { return queries_.census(root_); }
  Rect bounds() override { return queries_.bounds(root_); }
  double count_tiles(const Rect& area, double enough) override {
    return queries_.count_tiles(root_, area, enough);
  }
  std::optional<TreeView> tree() override {
    return TreeView{root_.id, root_.level, root_.area().corner(),
                    [this](Id id) { return store_.children(id); },
                    [this](Id id) { return tile_of(store_, id); }};
  }
  DensityImage sample(const View& view) override { return queries_.sample(root_, view); }
  std::size_t memory_used() const override { return store_.bytes() + queries_.bytes(); }

 private:
  bool follows_streams() const { return kind_ == &streamlife_kind && streams_; }
  std::size_t query_budget() const { return options().max_memory / 8; }
  std::size_t copy_budget() const { return std::max(options().max_memory, least_for_copies); }

  // The stored results are kept. They hold for any pattern, and make rewinding and running again quick.
  void clear() override {
    set_root({});
    stepped_ = 0;
    stride_limit_ = longest_stride;
  }

  void fill(const Content& content, const Task& task) override {
    if (!std::holds_alternative<Quadtree>(content)) return Engine::fill(content, task);
    ContentSource source(content);
    edit([&] { return root_of(store_, source, universe().rule, task); });
  }

  void write_cells(const Rect& area, const Cells& cells) override {
    edit([&] { return with_cells(store_, root_, area, cells); });
  }

  Cells read_cells(const Rect& area) override {
    const double most_tiles =
        static_cast<double>(copy_budget()) / static_cast<double>(Tile::bytes_with(universe().rule.planes()));
    if (queries_.count_tiles(root_, area, most_tiles) <= most_tiles) return queries_.cells(root_, area);
    throw OverBudget(fmt::format(
        "expanding these cells needs more than {} MiB; take a smaller part, or save a macrocell (.mc) file",
        with_commas(copy_budget() >> 20)));
  }

  /// Runs one stride. Strides start short and double, so that an interrupt loses at most about half of the
  /// progress. A stride that does not fit the memory budget is halved.
  Generation step(Generation most, const std::stop_token& stop) override {
    if (root_.id == 0) return most;
    const bool odd = stepper_.parity_matters() && generation() % 2 == 1;
    Generation count =
        odd ? 1 : std::min({most, std::max(first_stride, std::bit_floor(stepped_)), stride_limit_});
    for (bool emptied = false;;) {
      const std::size_t before = store_.bytes();
      try {
        // Layers gain nothing in one generation, and without them the last try needs the least memory.
        const Root next = follows_streams() && count > 1 ? streams_->advance(root_, count, stop)
                                                         : stepper_.advance(root_, count, odd, stop);
        if (next.level > Root::highest_level) {
          if (count == 1) throw beyond_coordinate_limit();
          count /= 2;
          continue;
        }
        const bool cheap = store_.bytes() - before <
                           (store_.max_bytes() - std::min(bytes_after_collection_, store_.max_bytes())) / 4;
        if (cheap && count == stride_limit_) stride_limit_ = std::min(2 * count, longest_stride);
        set_root(next);
        stepped_ += count;
        return count;
      } catch (const Cancelled&) {
        return 0;
      } catch (const PoolFull&) {
        const bool had_room = before - std::min(before, bytes_after_collection_) <= store_.bytes() - before;
        const bool last_try = count == 1;
        collect(!last_try);
        if (emptied) throw over_budget(fmt::format("generation {}", with_commas(generation() + 1)));
        emptied = last_try;
        if (had_room && !last_try) stride_limit_ = count = std::bit_floor(count - 1);
      }
    }
  }

  template <class Edit>
  void edit(const Edit& make_root) {
    for (bool emptied = false;; emptied = true) {
      try {
        return set_root(make_root());
      } catch (const PoolFull&) {
        collect(false);
        if (emptied) throw over_budget("the pattern");
      }
    }
  }

  void set_root(Root root) {
    root_ = root;
    if (queries_.bytes() > query_budget()) queries_.forget();
  }

  void collect(bool keep_results) {
    queries_.forget();
    if (streams_) streams_->forget();
    root_.id = store_.collect(root_.id, keep_results);
    if (keep_results && store_.bytes() > store_.max_bytes() / 2) root_.id = store_.collect(root_.id, false);
    bytes_after_collection_ = store_.bytes();
  }

  OverBudget over_budget(std::string_view what) const {
    return OverBudget(fmt::format(
        "{} needs more than the memory budget of {} MiB on the {} engine; {} or use another engine", what,
        with_commas(options().max_memory >> 20), kind_->name, advice_for_memory));
  }

  const EngineKind* kind_ = nullptr;
  Store store_;
  Stepper stepper_;
  std::optional<StreamStepper> streams_;
  TreeQueries queries_{store_};
  Root root_;
  Generation stepped_ = 0;                    // Since the last load.
  Generation stride_limit_ = longest_stride;  // The longest stride that is thought to fit the budget.
  std::size_t bytes_after_collection_ = 0;
};

std::optional<std::string> refusal_of(const EngineKind& kind, const Universe& universe) {
  if (universe.rule.range_sum())
    return fmt::format("the {} engine does not run Larger than Life rules; use another engine", kind.name);
  if (universe.board.infinite()) return std::nullopt;
  return fmt::format("the {} engine runs only the infinite board, not {}; use that board or another engine",
                     kind.name, to_string(universe.board));
}

std::unique_ptr<Engine> engine_of(const EngineKind& kind, const Universe& universe,
                                  const EngineOptions& options) {
  if (const auto refusal = refusal_of(kind, universe)) throw InputError(*refusal);
  return std::make_unique<HashLifeEngine>(kind, universe, options);
}

Cost cost_of(const Workload& work) {
  // Until it has run, all that is known of a pattern's regularity is how small its tree is.
  if (work.tree_bytes > 0)
    return Cost{2 * work.tree_bytes, work.tree_bytes / 1e8, 2e-6 + work.tree_bytes / 1e9};
  return Cost{work.bits() / 2, work.bits() / 5e8, 2e-6 + work.bits() / 1e9 + work.updates() / 2e10};
}

}  // namespace
}  // namespace hashlife

std::optional<std::string> hashlife_refusal(const Universe& universe) {
  return hashlife::refusal_of(hashlife_kind, universe);
}

std::unique_ptr<Engine> make_hashlife_engine(const Universe& universe, const EngineOptions& options) {
  return hashlife::engine_of(hashlife_kind, universe, options);
}

std::unique_ptr<Engine> make_streamlife_engine(const Universe& universe, const EngineOptions& options) {
  return hashlife::engine_of(streamlife_kind, universe, options);
}

void change_hashlife_kind(Engine& engine, const EngineKind& kind) {
  dynamic_cast<hashlife::HashLifeEngine&>(engine).become(kind);
}

const EngineKind hashlife_kind{.name = "hashlife",
                               .summary = "huge, regular patterns",
                               .memoises = true,
                               .stores_tree = true,
                               .refusal = hashlife_refusal,
                               .cost = hashlife::cost_of,
                               .make = make_hashlife_engine};

const EngineKind streamlife_kind{
    .name = "streamlife",
    .summary = "opposed glider streams",
    .memoises = true,
    .stores_tree = true,
    .refusal = [](const Universe& universe) { return hashlife::refusal_of(streamlife_kind, universe); },
    .cost = hashlife::cost_of,
    .make = make_streamlife_engine};

}  // namespace petri
