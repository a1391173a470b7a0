// Most engines are steady: a generation costs them about what the last one did, so their estimates and a
// stopwatch say which is best. An engine that memoises may be a million times faster or fifty times slower,
// and slow before it is fast, so it has to be tried. A trial moves the real board, so its generations count.
// The best steady engine is its rival. The trial ends once it has fallen further behind the rival than the
// run can afford, and the next one waits until the run has lasted twice as long.

#include "engines/auto_engine.h"

#include <map>

#include "system/job.h"

namespace petri {
namespace {

/// Memoising gains little over fewer generations than this, or on work that is over in a blink.
constexpr Generation shortest_trial = 256;
constexpr double shortest_trial_seconds = 0.05;
/// However short the run, a trial may fall this far behind.
constexpr double least_patience = 0.08;
/// Long enough that reading the clock costs nothing beside it.
constexpr double step_seconds = 0.001;

class AutoEngine final : public Engine {
 public:
  AutoEngine(EngineChooser chooser, std::unique_ptr<Engine> first, bool compared)
      : Engine(first->universe(), first->options(), first->generation()),
        chooser_(std::move(chooser)),
        engine_(std::move(first)),
        compared_(compared) {}

  const EngineKind& kind() const override { return engine_->kind(); }
  std::string device() const override { return engine_->device(); }
  Content snapshot() override { return engine_->snapshot(); }
  std::shared_ptr<const SavedBoard> save() override { return engine_->save(); }
  Census census() override { return engine_->census(); }
  Rect bounds() override { return engine_->bounds(); }
  double count_tiles(const Rect& area, double enough) override { return engine_->count_tiles(area, enough); }
  std::optional<TreeView> tree() override { return engine_->tree(); }
  DensityImage sample(const View& view) override { return engine_->sample(view); }
  gl::ViewDrawer* view_drawer() override { return engine_->view_drawer(); }
  std::size_t memory_used() const override { return engine_->memory_used(); }

 private:
  /// Some stepping on the present engine.
  struct Stretch {
    Generation generations = 0;
    double seconds = 0;
  };

  /// A steady engine's estimate for a generation when it last ran, and how many times longer it took.
  struct Correction {
    double estimate = 0;
    double ratio = 1;
  };

  /// What was learnt of one pattern says nothing of the next.
  void clear() override {
    elapsed_ = lost_ = behind_ = next_trial_ = next_review_ = 0;
    stepped_here_ = 0;
    recent_ = {};
  }
  void write_cells(const Rect& area, const Cells& cells) override { engine_->write(area, cells); }
  Cells read_cells(const Rect& area) override { return engine_->read(area); }

  bool restore_cells(const SavedBoard& saved) override {
    engine_->restore(saved, generation());
    return true;
  }

  /// The board stays where it is, unless that means slow work turning a tree into cells or cells into a tree.
  void fill(const Content& content, const Task& task) override {
    const auto load = [&](Engine& engine) { engine.load(content, generation(), task); };
    if (universe().board.bounded()) return load(*engine_);
    const std::vector<Candidate> ranking = rank(workload_of(universe(), content), 0);
    const auto present = std::ranges::find(ranking, &kind(), &Candidate::kind);
    const bool stays =
        present == ranking.end() || ranking[0].kind->memoises == kind().memoises ||
        (present->fits && present->cost.seconds_to_start < ranking[0].cost.seconds_to_start + 1);
    stays ? load(*engine_) : adopt(chooser_.first_that_works(ranking, universe(), load));
  }

  Generation step(Generation most, const std::stop_token& stop) override {
    while (engine_->generation() == generation() && !stop.stop_requested()) {
      if (!compared_ && review_is_due(most)) review(most, stop);
      const Stopwatch watch;
      try {
        rival_ ? step_on_trial(most, stop) : engine_->advance(most, stop, step_seconds);
      } catch (const MachineError& error) {
        // What was stepped before the failure is reported first. The failure then comes again.
        if (engine_->generation() == generation() && !replace_failed_engine(error, most)) throw;
        continue;
      } catch (const InputError&) {
        if (engine_->generation() == generation()) throw;
      }
      account_for({engine_->generation() - generation(), watch.seconds()});
    }
    return engine_->generation() - generation();
  }

  /// One step of a memoising engine can take any time, so it is stopped where it would exhaust the patience.
  void step_on_trial(Generation most, const std::stop_token& stop) {
    constexpr Generation first_stride = 64;
    constexpr double a_day = 86'400;
    const Generation stride = std::min(most, std::max(first_stride, std::bit_floor(stepped_here_)));
    const double allowed = std::max(patience(most) - behind_, least_patience) + rival_seconds(stride);
    Job<> job;
    job.start([&, stride](const Task& task) { engine_->advance(stride, task.stop); });
    const std::stop_callback relay(stop, [&] { job.cancel(); });
    if (!job.wait(std::min(allowed, a_day))) job.cancel();
    job.wait();
    job.take();
  }

  void account_for(Stretch stretch) {
    elapsed_ += stretch.seconds;
    stepped_here_ += stretch.generations;
    recent_ = {recent_.generations + stretch.generations, recent_.seconds + stretch.seconds};
    if (rival_) behind_ = std::max(behind_ + stretch.seconds - rival_seconds(stretch.generations), 0.0);
  }

  double rival_seconds(Generation count) const {
    return static_cast<double>(count) * rival_->cost.seconds_per_generation;
  }

  /// How much time a trial may lose if a steady engine needs `remaining` more seconds. All trials together
  /// get a fifth of the run, but less than the time so far, in case the pattern settles and the rest is
  /// quick.
  double affordable_loss(double remaining) const {
    const double useful = elapsed_ - lost_ - behind_;
    return std::min(0.2 * (useful + remaining), 0.15 + 0.6 * useful) - lost_;
  }

  double patience(Generation most) const {
    return std::max(std::min(affordable_loss(rival_seconds(most)), 0.25 + rival_seconds(most)),
                    least_patience) +
           rival_->cost.seconds_to_start;
  }

  /// On trial a pattern can grow vastly in no time, so the rival is looked at after each doubling too.
  bool review_is_due(Generation most) const {
    return elapsed_ >= next_review_ ||
           (rival_ && (behind_ > patience(most) || recent_.generations > stepped_here_ / 3));
  }

  void review(Generation most, const std::stop_token& stop) {
    const Stopwatch watch;
    // A run of unknown length is taken to go on for as long again as it has lasted.
    const Generation ahead = std::max(most, stepped_here_);
    const std::vector<Candidate> ranking = rank(workload_of(universe(), *engine_), ahead);
    // Counting the board must stay a small share of the run.
    next_review_ = elapsed_ + std::clamp(elapsed_ / 4, 0.005, 1.0) + 50 * watch.seconds();
    if (kind().memoises) {
      review_trial(ranking, most, stop);
    } else if (recent_.generations > 0) {
      review_steady(ranking, most, ahead, stop);
    }
    recent_ = {};
  }

  void review_trial(const std::vector<Candidate>& ranking, Generation most, const std::stop_token& stop) {
    rival_ = best_other(ranking, false);
    if (!rival_) return;
    rival_->cost.seconds_per_generation = corrected_estimate(*rival_);
    if (behind_ <= patience(most)) return;
    const double useful = elapsed_ - lost_ - behind_;
    if (!move_to(*rival_->kind, stop)) return;
    lost_ = elapsed_ - useful;
    next_trial_ = 2 * elapsed_;
  }

  void review_steady(const std::vector<Candidate>& ranking, Generation most, Generation ahead,
                     const std::stop_token& stop) {
    const auto present = std::ranges::find(ranking, &kind(), &Candidate::kind);
    if (present == ranking.end()) return;
    const double estimate = present->cost.seconds_per_generation;
    const double measured = recent_.seconds / static_cast<double>(recent_.generations);
    // A pause of the whole machine must not make a short run look long.
    const double ratio = std::min(measured / estimate, 30.0);
    corrections_[&kind()] = {estimate, ratio};
    const double remaining = static_cast<double>(most) * estimate * ratio;

    const bool due = elapsed_ >= next_trial_ || most / 64 > count_at_last_trial_;
    if (const auto memoising = best_other(ranking, true);
        memoising && due && most >= shortest_trial && remaining >= shortest_trial_seconds &&
        affordable_loss(remaining) >= 3 * memoising->cost.seconds_to_start) {
      const Stopwatch watch;
      if (!move_to(*memoising->kind, stop)) return;
      count_at_last_trial_ = most;
      rival_ = *present;
      rival_->cost.seconds_per_generation *= ratio;
      behind_ = watch.seconds();
      return;
    }

    // Whatever slows one engine on the CPU would slow the others, but a card may simply be a weak one.
    const double each = kind().uses_opengl ? estimate * ratio : std::min(measured, estimate);
    if (std::optional<Candidate> other = best_other(ranking, false)) {
      other->cost.seconds_per_generation =
          std::max(corrected_estimate(*other), other->cost.seconds_per_generation);
      if (1.5 * other->cost.seconds(ahead) < static_cast<double>(ahead) * each) move_to(*other->kind, stop);
    }
  }

  /// A small pattern's time may be mostly overhead or a pause, so little of that ratio applies to its growth.
  double corrected_estimate(const Candidate& steady) {
    const auto [earlier, ratio] = corrections_[steady.kind];
    const double now = steady.cost.seconds_per_generation;
    return std::min(now, earlier) * ratio + std::max(now - earlier, 0.0) * std::min(ratio, 2.0);
  }

  std::vector<Candidate> rank(const Workload& work, Generation count) {
    return chooser_.rank(work, {.generations = count, .compared = compared_});
  }

  /// While the board moves, it is on both engines and in a copy between them.
  std::optional<Candidate> best_other(const std::vector<Candidate>& ranking, bool memoises) const {
    const double room = 1.5 * static_cast<double>(options().max_memory) - static_cast<double>(memory_used());
    for (const Candidate& each : ranking) {
      const double bytes = each.cost.bytes * (universe().board.bounded() ? 1 : 1.5);
      if (each.kind != &kind() && each.kind->memoises == memoises && each.fits && bytes <= room) return each;
    }
    return std::nullopt;
  }

  /// Returns whether it moved. An engine that fails to take the board is not asked again.
  bool move_to(const EngineKind& next, const std::stop_token& stop) {
    const Stopwatch watch;
    try {
      std::unique_ptr<Engine> engine = chooser_.make(next, universe());
      transfer(*engine_, *engine, {stop});
      adopt(std::move(engine));
    } catch (const Cancelled&) {
      return false;
    } catch (const MachineError& error) {
      chooser_.distrust(next);
      chooser_.report(next, kind(), error.what());
      rival_.reset();
      return false;
    }
    elapsed_ += watch.seconds();
    return true;
  }

  void adopt(std::unique_ptr<Engine> engine) {
    engine_ = std::move(engine);
    rival_.reset();
    recent_ = {};
    stepped_here_ = 0;
    behind_ = 0;
    if (kind().memoises) next_review_ = 0;  // It needs a rival before its first step.
  }

  /// Returns whether another engine has taken over.
  bool replace_failed_engine(const MachineError& error, Generation most) {
    const EngineKind& failed = kind();
    const std::optional<Candidate> next = best_other(rank(workload_of(universe(), *engine_), most), false);
    if (!next || !move_to(*next->kind, {})) return false;
    chooser_.distrust(failed);
    chooser_.report(failed, kind(), error.what());
    return true;
  }

  EngineChooser chooser_;
  std::unique_ptr<Engine> engine_;
  bool compared_;

  // Times are seconds spent stepping and moving.
  double elapsed_ = 0;
  double next_review_ = 0;
  Stretch recent_;               // Since the last review.
  Generation stepped_here_ = 0;  // On the present engine.
  std::map<const EngineKind*, Correction> corrections_;

  std::optional<Candidate> rival_;  // During a trial, the steady engine that the board would go back to.
  double behind_ = 0;               // How much sooner the rival would have got here.
  double lost_ = 0;                 // By earlier trials.
  double next_trial_ = 0;
  Generation count_at_last_trial_ = 0;  // A far longer run is worth a new trial at once.
};

}  // namespace

std::unique_ptr<Engine> make_auto_engine(EngineChooser chooser, std::unique_ptr<Engine> first,
                                         bool compared) {
  return std::make_unique<AutoEngine>(std::move(chooser), std::move(first), compared);
}

}  // namespace petri
