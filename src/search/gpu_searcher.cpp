#include "search/gpu_searcher.h"

#include <cmath>

#include "analysis/islands.h"
#include "engines/chooser.h"
#include "engines/gpu/rule_glsl.h"
#include "gl/devices.h"
#include "gl/sync.h"
#include "system/stopwatch.h"

namespace petri {
namespace {

// These are as in shaders/search/soups.glsl.
constexpr std::size_t tiles_in_slot = std::size_t{24} * 24;
constexpr std::size_t cell_bytes_in_slot = tiles_in_slot * 3 * 24 * sizeof(std::uint32_t);
constexpr std::size_t state_bytes_in_slot = 16 + 32 * 32;
constexpr int passes_in_round = 64;
constexpr int passes_between_ships = 4;
constexpr std::size_t most_objects = 1024;

/// An object in one orientation and phase, as the shaders look it up.
struct Form {
  std::array<std::uint32_t, 4> bits{};  // Its cells, and the envelope of one that does not move.
  std::array<float, 4>
      reach{};  // Left, top, right and bottom, of a box that holds a ship as it moves steadily.
  std::array<float, 2> velocity{};
  std::uint32_t parity = 0;
  std::uint32_t object = 0;

  auto key() const { return std::pair(bits, parity); }
};

/// What the shaders count, before the list of soups that are left over.
struct Totals {
  std::uint32_t started = 0;
  std::uint32_t finished = 0;
  std::uint32_t left_over = 0;
  std::array<std::uint32_t, most_objects> counts{};
};

/// The cells as a byte for each row from `corner`, if they fit.
std::optional<std::uint64_t> packed_8x8(const Points& cells, Point corner) {
  std::uint64_t packed = 0;
  for (const Point cell : cells) {
    if (!Rect{corner.x, corner.y, 8, 8}.contains(cell)) return std::nullopt;
    packed |= std::uint64_t{1} << (8 * (cell.y - corner.y) + cell.x - corner.x);
  }
  return packed;
}

/// Each orientation of a cycle from each of its phases.
std::vector<Cycle> forms_of(const Cycle& cycle, const LocalRule& rule) {
  std::vector<Cycle> forms;
  for (const Orientation& orientation : rule.symmetries()) {
    for (Coord phase = 0; phase < cycle.period(); phase += rule.phase_step())
      forms.push_back(at_origin(orientation(cycle.from(phase)), rule.rule()));
  }
  return forms;
}

std::optional<Form> form_of(const Cycle& cycle, bool checkered) {
  std::map<Point, int> islands;
  for (const Points& phase : cycle.moves() ? std::vector<Points>() : cycle.phases) {
    for (const Point cell : phase) islands.try_emplace(cell);
  }
  Points envelope;
  for (const auto& [cell, island] : islands) envelope.push_back(cell);
  const Point corner = box_of(cycle.moves() ? cycle.phases.front() : envelope).corner();
  const auto cells = packed_8x8(cycle.phases.front(), corner);
  const auto packed_envelope = packed_8x8(envelope, corner);
  if (!cells || !packed_envelope || number_islands(islands, 1) > 1) return std::nullopt;

  const auto half = [](std::uint64_t bits, int which) {
    return static_cast<std::uint32_t>(bits >> 32 * which);
  };
  const auto period = static_cast<float>(cycle.period());
  Form form{{half(*cells, 0), half(*cells, 1), half(*packed_envelope, 0), half(*packed_envelope, 1)},
            {HUGE_VALF, HUGE_VALF, -HUGE_VALF, -HUGE_VALF},
            {static_cast<float>(cycle.shift.x) / period, static_cast<float>(cycle.shift.y) / period},
            checkered && !has_even_parity(corner) ? 1U : 0U};
  for (Coord phase = 0; phase < cycle.period(); ++phase) {
    for (const Point cell : moved(cycle.phases[phase], Point{} - corner)) {
      for (const int axis : {0, 1}) {
        const float place =
            static_cast<float>(axis == 0 ? cell.x : cell.y) - form.velocity[axis] * static_cast<float>(phase);
        form.reach[axis] = std::min(form.reach[axis], place);
        form.reach[axis + 2] = std::max(form.reach[axis + 2], place);
      }
    }
  }
  return form;
}

/// SHA-256 starts from the fractions of the square roots of the first 8 primes, and mixes in those of the
/// cube roots of the first 64.
std::vector<std::uint32_t> sha256_constants() {
  std::vector<std::uint32_t> constants(8 + 64);
  const auto fraction = [](double root) {
    return static_cast<std::uint32_t>((root - std::floor(root)) * 0x1p32);
  };
  std::vector<int> primes;
  for (int number = 2; primes.size() < 64; ++number) {
    if (std::ranges::any_of(primes, [number](int prime) { return number % prime == 0; })) continue;
    if (primes.size() < 8) constants[primes.size()] = fraction(std::sqrt(number));
    constants[8 + primes.size()] = fraction(std::cbrt(number));
    primes.push_back(number);
  }
  return constants;
}

int slots_within(std::size_t max_memory, std::uint64_t soups) {
  constexpr std::size_t bytes_in_slot =
      cell_bytes_in_slot + state_bytes_in_slot + 5 * tiles_in_slot * sizeof(std::uint32_t);
  GLint64 largest_buffer = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest_buffer);
  const std::size_t memory = std::min(max_memory, gl::free_memory().value_or(SIZE_MAX) / 2);
  const std::size_t slots =
      std::min({memory / bytes_in_slot, std::min<std::size_t>(largest_buffer, INT32_MAX) / cell_bytes_in_slot,
                std::max<std::size_t>(soups, 90)});
  if (slots == 0) throw OverBudget("there is no room for a soup on the graphics card; raise --max-memory");
  return static_cast<int>(slots);
}

}  // namespace

GpuSearcher::GpuSearcher(const SearchPlan& plan, std::size_t max_memory, std::uint64_t soups)
    : plan_(plan),
      rule_(plan.rule),
      scratch_(make_steady_engine({plan.rule}, {.threads = 1})),
      slots_(slots_within(max_memory, soups)),
      batch_size_(std::uint64_t{4} * slots_) {
  const std::string prelude = gl::define("SLOTS", slots_) + gl::define("CHECKERED", plan.rule.checkered()) +
                              gl::define("MOST_OBJECTS", most_objects) +
                              gl::define_each("EACH_WINDOW_ROW", "r", 21);
  const std::string circuit =
      gpu::rule_glsl(plan.rule.circuit(GateSize::three_inputs), gpu::Summing::across_first, 1);
  step_ = gl::Program::compute("search/step_soups.comp", prelude + "#define RULE_CIRCUIT " + circuit + "\n");
  ships_ = gl::Program::compute("search/remove_ships.comp", prelude);
  finish_ = gl::Program::compute("search/finish_soups.comp", prelude);
  cells_.reserve(slots_ * cell_bytes_in_slot);
  stamps_.reserve(slots_ * tiles_in_slot * sizeof(std::uint32_t));
  lists_.reserve(3 * sizeof(std::array<std::uint32_t, 4>) +
                 4 * slots_ * tiles_in_slot * sizeof(std::uint32_t));
  slot_states_.reserve(slots_ * state_bytes_in_slot);
}

std::vector<const Object*> GpuSearcher::upload_forms(const SearchResult& so_far) {
  constexpr Generation longest_ship = 64;
  std::vector<const Object*> objects;
  std::vector<Form> forms(1);  // No cells have this first one, and it keeps the buffer from being empty.
  for (const SearchResult::Find* find : so_far.commonest_first()) {
    const auto& [apgcode, cells, fate] = find->object;
    const bool fits = fate.kind == FateKind::moves ? fate.period <= longest_ship : 4 % fate.period == 0;
    if (find->samples.size() < SearchResult::samples_kept || !apgcode.starts_with('x') || !fits ||
        cells.size() > 64)
      continue;
    const std::optional<Cycle> cycle = find_cycle(*scratch_, cells, fate.period);
    for (const Cycle& each : cycle ? forms_of(*cycle, rule_) : std::vector<Cycle>()) {
      if (const std::optional<Form> form = form_of(each, plan_.rule.checkered()))
        forms.emplace_back(*form).object = objects.size();
    }
    objects.push_back(&find->object);
    if (objects.size() == most_objects) break;
  }
  std::ranges::sort(forms, {}, &Form::key);
  forms.erase(std::ranges::unique(forms, {}, &Form::key).begin(), forms.end());
  forms_.upload(forms.data(), std::span(forms).size_bytes());
  for (const gl::Program* program : {&ships_, &finish_})
    program->set("form_count", static_cast<int>(forms.size()));
  return objects;
}

/// The seed as SHA-256 pads it, with zeros for its last digits, which the shader fills in.
void GpuSearcher::upload_seed(std::uint64_t first) {
  std::string seed = plan_.seed(first);
  const std::size_t length = seed.size();
  const std::size_t digits = std::min<std::size_t>(std::to_string(first).size(), 6);
  seed.replace(length - digits, digits, digits, '0');
  seed += '\x80';
  seed.resize((seed.size() + 8 + 63) / 64 * 64);

  std::vector<std::uint32_t> words = sha256_constants();
  for (std::size_t at = 0; at < seed.size(); ++at) {
    if (at % 4 == 0) words.push_back(0);
    words.back() = words.back() << 8 | static_cast<std::uint8_t>(seed[at]);
  }
  words.back() = 8 * length;
  const SoupLayout layout(plan_.symmetry, seed);
  finish_.set("seed_length", static_cast<int>(length));
  finish_.set("first_place", static_cast<int>(words.size()));
  finish_.set("place_count", static_cast<int>(layout.places.size()));
  // A long soup lies across the middle, and the shift is even, so octagons stay octagons.
  const Coord left = std::max<Coord>(layout.places.back().cell.x - 16, 0) / 4 * 2;
  constexpr Coord middle = 12 * 24;
  for (const auto& [cell, bit] : layout.places)
    words.push_back(bit << 20 | (middle + cell.y) << 10 | (middle + cell.x - left));
  recipe_.upload(words.data(), std::span(words).size_bytes());
}

void GpuSearcher::run_round() {
  const auto publish = [] { gl::barrier(gl::NextUse::storage, gl::NextUse::indirect_dispatch); };
  const auto for_each_slot = [&](const gl::Program& program) {
    program.set("next_pass", pass_);
    program.use();
    glDispatchCompute(slots_, 1, 1);
    publish();
  };
  for_each_slot(finish_);
  for (int done = 1; done <= passes_in_round; ++done) {
    step_.set("next_pass", pass_ + 1);
    step_.use();
    glDispatchComputeIndirect(pass_++ % 3 * static_cast<GLintptr>(sizeof(std::array<std::uint32_t, 4>)));
    publish();
    if (done % passes_between_ships == 0) for_each_slot(ships_);
  }
}

GpuSearcher::Outcome GpuSearcher::search(std::uint64_t first, std::uint64_t most, const SearchResult& so_far,
                                         const std::stop_token& stop) {
  // A batch's seeds have the same length, and differ only in their last six digits.
  constexpr std::uint64_t million = 1'000'000;
  std::uint64_t end = first < million ? 10 : (first / million + 1) * million;
  while (end <= first) end *= 10;
  const std::uint64_t count = std::min({most, end - first, std::max<std::uint64_t>(batch_size_, 90)});

  const Stopwatch watch;
  const std::vector<const Object*> objects = upload_forms(so_far);
  upload_seed(first);
  // A batch waits for its last soup, so one that never sleeps must not run for long.
  constexpr Generation longest_run = 12'288;
  finish_.set("most_generations",
              static_cast<int>(std::min({plan_.most, so_far.lifespan_to_beat(), longest_run})));
  finish_.set("first_soup", static_cast<int>(first % million));
  finish_.set("soup_count", static_cast<int>(count));
  totals_.reserve(sizeof(Totals) + count * sizeof(std::uint32_t));
  totals_.clear();
  // Every slot is idle and empty, so the passes can be counted anew. A stamp of 0 must lie in the past.
  pass_ = passes_in_round;
  constexpr std::array<std::uint32_t, 12> empty_lists{1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0};
  lists_.upload(empty_lists.data(), sizeof empty_lists);
  for (GLuint binding = 0;
       const gl::Buffer* buffer : {&cells_, &stamps_, &lists_, &slot_states_, &forms_, &totals_, &recipe_})
    buffer->bind_storage(binding++);
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, lists_.id());

  Totals totals;
  while (totals.finished < count) {
    if (stop.stop_requested()) throw Cancelled();
    run_round();
    gl::barrier(gl::NextUse::buffer_transfer);
    gl::finish();
    totals_.download(&totals, sizeof totals);
  }
  constexpr std::size_t words_in_totals = sizeof(Totals) / sizeof(std::uint32_t);
  std::vector<std::uint32_t> words(words_in_totals + totals.left_over);
  totals_.download(words.data(), std::span(words).size_bytes());

  Outcome outcome{{.soups = count - totals.left_over}};
  for (const std::uint32_t soup : std::span(words).subspan(words_in_totals))
    outcome.left_over.push_back(first + soup);
  std::ranges::sort(outcome.left_over);
  for (std::size_t at = 0; at < objects.size(); ++at) {
    if (totals.counts[at] != 0)
      outcome.counted.finds[objects[at]->apgcode] = {*objects[at], totals.counts[at]};
  }
  // Long batches keep the card full, and short ones keep the result fresh.
  if (count == batch_size_ && watch.seconds() < 2) batch_size_ *= 2;
  return outcome;
}

}  // namespace petri
