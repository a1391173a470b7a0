#include "search/gpu_searcher.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/advice.h"
#include "engines/gpu/rule_glsl.h"
#include "engines/gpu/step_kernel.h"
#include "gl/devices.h"
#include "search/soup_searcher.h"

namespace petri {
namespace {

// These are as in shaders/search/soups.glsl.
constexpr std::size_t tiles_in_slot = std::size_t{24} * 24;
constexpr std::size_t cell_bytes_in_slot = tiles_in_slot * 3 * 24 * sizeof(std::uint32_t);
constexpr std::size_t stamp_bytes_in_slot = tiles_in_slot * sizeof(std::uint32_t);
/// Each of the two lists may hold every tile of a soup that has just ended, and the few of the next soup.
constexpr std::size_t list_bytes_in_slot = 2 * (tiles_in_slot + 64) * sizeof(std::uint32_t);
constexpr std::size_t state_bytes_in_slot = 16 + 32 * 32;
constexpr std::array<std::uint32_t, 12> empty_list_headers{1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0};
constexpr int passes_in_round = 64;
constexpr int passes_between_ships = 4;
constexpr Generation generations_in_round = Generation{4} * passes_in_round;
/// A batch ends only with its last soup, so a soup that never settles is left over after this many rounds.
constexpr int most_rounds = 48;
constexpr int rounds_in_pass_cycle = 2 * most_rounds;

/// As in shaders/search/finish_soups.comp.
struct BatchTally {
  std::uint32_t finished;
  std::array<std::uint32_t, GpuForms::most_objects> counts;
  std::array<std::uint32_t, GpuSearcher::largest_batch / 32> left_over;
};

struct Tallies {
  std::uint32_t next_ticket;
  std::array<BatchTally, GpuSearcher::most_batches> batches;
};

MachineError faulty_driver() {
  return MachineError("the graphics driver counts soups wrongly; update the driver, or use --engine cpu");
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

/// The search takes a quarter of the card's free memory, because AMD's figure includes the much slower system
/// memory that the card can borrow. A driver that gives no figure mostly has no memory of its own.
std::size_t slots_within(std::size_t max_memory) {
  constexpr std::size_t assumed_free_memory = gibibytes(4);
  const std::size_t slots =
      std::min(max_memory, gl::free_memory().value_or(assumed_free_memory) / 4) /
      (cell_bytes_in_slot + stamp_bytes_in_slot + list_bytes_in_slot + state_bytes_in_slot);
  if (slots == 0)
    throw OverBudget(fmt::format("there is no room for a soup on the graphics card; {}", advice_for_memory));
  return slots;
}

/// The limit of 2 GiB also keeps a pass within the 65,535 groups that a dispatch may have.
std::size_t slots_in_bank() {
  GLint64 largest_buffer = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &largest_buffer);
  return std::min<std::size_t>(largest_buffer, INT32_MAX) / cell_bytes_in_slot;
}

}  // namespace

GpuSearcher::GpuSearcher(const SearchPlan& plan, std::size_t max_memory, const std::stop_token& stop)
    : plan_(plan), forms_(plan.rule), most_slots_(slots_within(max_memory)) {
  const std::string prelude =
      gl::define("PASS_CYCLE", std::int64_t{rounds_in_pass_cycle} * passes_in_round) +
      gl::define("CHECKERED", plan.rule.checkered()) + gl::define("MOST_OBJECTS", GpuForms::most_objects) +
      gl::define("MOST_BATCHES", most_batches) + gl::define("LARGEST_BATCH", largest_batch) +
      gl::define_each("EACH_WINDOW_ROW", "r", 21);
  const GateSet gates = gpu::KernelTarget::of_device().gates;
  const std::string circuit =
      gpu::rule_glsl(WordCircuit(plan.rule.circuit(gate_size_for(gates)), gates, Summing::across_first, 1));
  const auto compile = [&](std::string_view file, const std::string& definitions) {
    if (stop.stop_requested()) throw Cancelled();
    return gl::Program::compute(file, definitions);
  };
  step_ = compile("search/step_soups.comp", prelude + "#define RULE_CIRCUIT " + circuit + "\n");
  ships_ = compile("search/remove_ships.comp", prelude);
  finish_ = compile("search/finish_soups.comp", prelude);
  tallies_.reserve(sizeof(Tallies));
  for (Readback& readback : readbacks_) readback.tallies.reserve(sizeof(Tallies));
  upload_recipe();
  upload_forms();
}

/// The recipe is all that finish_soups.comp needs to turn a soup's number into cells.
void GpuSearcher::upload_recipe() {
  constexpr std::size_t longest_number = 20;
  constexpr std::size_t least_padding = 9;
  const std::string root = plan_.root.value_or("");
  std::string blocks = root;
  blocks.resize((root.size() + longest_number + least_padding + 63) / 64 * 64);
  std::vector<std::uint32_t> words = sha256_constants();
  for (std::size_t at = 0; at < blocks.size(); ++at) {
    if (at % 4 == 0) words.push_back(0);
    words.back() = words.back() << 8 | static_cast<std::uint8_t>(blocks[at]);
  }
  const SoupLayout layout(plan_.symmetry, root);
  finish_.set("root_length", static_cast<int>(root.size()));
  finish_.set("first_place", static_cast<int>(words.size()));
  finish_.set("place_count", static_cast<int>(layout.places.size()));
  // Centre a wide soup on the board. The shift is even, so that octagons stay octagons.
  const Coord left = std::max<Coord>(layout.places.back().cell.x - 16, 0) / 4 * 2;
  constexpr Coord middle = 12 * 24;
  for (const auto& [cell, bit] : layout.places)
    words.push_back(bit << 20 | (middle + cell.y) << 10 | (middle + cell.x - left));
  recipe_.upload(words.data(), std::span(words).size_bytes());
}

/// Given soups have no recipe in common, so each has its own list of places in the recipe's buffer. The
/// shader then sets only bit 0 of the hash, so a place with bit 1 is left empty.
void GpuSearcher::upload_given_soups(std::size_t batch) {
  constexpr std::size_t places_in_soup = 40;
  constexpr Coord middle = Coord{12} * 24;
  std::vector<std::uint32_t> places(batches_[batch].count * places_in_soup, 1 << 20);
  for (std::size_t soup = 0; soup < batches_[batch].count; ++soup) {
    const Points cells = (*plan_.given)(batches_[batch].first + soup);
    if (cells.size() > places_in_soup || !Rect::centred(449, 449).contains(box_of(cells)))
      throw std::logic_error("a given soup is too large for the graphics card");
    for (std::size_t at = 0; at < cells.size(); ++at)
      places[soup * places_in_soup + at] = (middle + cells[at].y) << 10 | (middle + cells[at].x);
  }
  constexpr std::size_t bytes_for_batch = largest_given_batch * places_in_soup * sizeof(std::uint32_t);
  recipe_.upload(places.data(), std::span(places).size_bytes(), batch * bytes_for_batch);
  finish_.set("given_batch_size", static_cast<int>(largest_given_batch));
  finish_.set("place_count", static_cast<int>(places_in_soup));
}

void GpuSearcher::upload_forms() {
  form_table_.upload(forms_.forms().data(), std::span(forms_.forms()).size_bytes());
  for (const gl::Program* program : {&ships_, &finish_})
    program->set("form_count", static_cast<int>(forms_.forms().size()));
}

void GpuSearcher::check(const std::stop_token& stop) {
  constexpr std::uint64_t soups_in_batch = 32;
  constexpr Generation lifespan_checked = 2048;
  std::vector<std::uint64_t> soups(2 * soups_in_batch);
  std::iota(soups.begin(), soups.end(), 0);
  SearchPlan short_plan = plan_;
  short_plan.most = std::min(plan_.most, lifespan_checked);
  SoupSearcher cpu(short_plan);
  // The card is told that every object of these soups is common, so that it counts as many soups as it can.
  SearchResult pretended = cpu.search(soups, stop).result;
  for (auto& [apgcode, find] : pretended.finds) find.samples.resize(SearchResult::samples_kept);
  pretended.methuselahs.assign(SearchResult::methuselahs_kept, {.fate = {.generation = short_plan.most}});
  learn(pretended);

  // The second batch runs in the slots that the first has cleared.
  for (const std::uint64_t first : {std::uint64_t{0}, soups_in_batch}) {
    add_batch(first, soups_in_batch);
    std::vector<Outcome> outcomes;
    for (; outcomes.empty(); outcomes = advance()) Task{stop}.reach(0);
    std::vector<std::uint64_t> counted;
    std::ranges::set_difference(std::span(soups).subspan(first, soups_in_batch), outcomes[0].left_over,
                                std::back_inserter(counted));
    const auto count_of = [](const auto& entry) { return std::pair(entry.first, entry.second.count); };
    if (!std::ranges::equal(outcomes[0].counted.finds, SoupSearcher(plan_).search(counted, stop).result.finds,
                            {}, count_of, count_of))
      throw faulty_driver();
  }
  forms_ = GpuForms(plan_.rule);
  upload_forms();
}

void GpuSearcher::learn(const SearchResult& so_far) {
  if (forms_.add_common_objects(so_far)) upload_forms();
  finish_.set("most_generations", static_cast<int>(std::min({plan_.most, so_far.lifespan_to_beat(),
                                                             most_rounds * generations_in_round})));
}

std::uint64_t GpuSearcher::unfinished_soups() const {
  std::uint64_t soups = 0;
  for (const Batch& batch : batches_) soups += batch.count;
  return soups;
}

void GpuSearcher::add_batch(std::uint64_t first, std::uint64_t count) {
  const auto place =
      static_cast<std::size_t>(std::ranges::find(batches_, 0U, &Batch::count) - batches_.begin());
  batches_.at(place) = {first, end_of_tickets_, static_cast<std::uint32_t>(count), 0, round_};
  end_of_tickets_ += count;
  if (plan_.given) upload_given_soups(place);
  glClearNamedBufferSubData(tallies_.id(), GL_R32UI,
                            static_cast<GLintptr>(offsetof(Tallies, batches) + place * sizeof(BatchTally)),
                            sizeof(BatchTally), GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
  // A long soup keeps its batch unfinished while many short ones pass through the other slots. So the slots
  // stay full only if there are many more unfinished soups than slots.
  constexpr std::uint64_t soups_per_slot = 16;
  constexpr std::uint64_t slots_for_a_small_card = 1024;
  const std::uint64_t soups = unfinished_soups();
  make_slots(std::max(soups / soups_per_slot, std::min(soups, slots_for_a_small_card)));
}

void GpuSearcher::make_slots(std::size_t wanted) {
  // A buffer is copied when it grows. Growing at least twofold keeps that rare, and the old copy small.
  wanted = 2 * std::bit_ceil(wanted) > most_slots_ ? most_slots_ : std::bit_ceil(wanted);
  while (slots_ < wanted) {
    const std::size_t full_bank = slots_in_bank();
    if (banks_.empty() || banks_.back().slots == full_bank)
      banks_.emplace_back().lists.upload(empty_list_headers.data(), sizeof empty_list_headers);
    Bank& bank = banks_.back();
    const std::size_t added = std::min(wanted - slots_, full_bank - bank.slots);
    slots_ += added;
    bank.slots += added;
    bank.cells.reserve(bank.slots * cell_bytes_in_slot);
    bank.stamps.reserve(bank.slots * stamp_bytes_in_slot);
    bank.lists.reserve(sizeof empty_list_headers + bank.slots * list_bytes_in_slot);
    bank.slot_states.reserve(bank.slots * state_bytes_in_slot);
  }
}

std::vector<GpuSearcher::Outcome> GpuSearcher::advance() {
  // The oldest readback is reused. While the host waits for it, two later rounds are already queued.
  Readback& readback = readbacks_[round_ % readbacks_.size()];
  std::vector<Outcome> outcomes = readback.fence ? read_tallies(readback) : std::vector<Outcome>();
  if (busy()) queue_round(readback);
  return outcomes;
}

std::vector<GpuSearcher::Outcome> GpuSearcher::read_tallies(Readback& readback) {
  readback.fence.wait();
  const auto& tallies = *static_cast<const Tallies*>(readback.tallies.mapping());
  std::vector<Outcome> outcomes;
  for (std::size_t place = 0; place < most_batches; ++place) {
    Batch& batch = batches_[place];
    const BatchTally& tally = tallies.batches[place];
    if (batch.count == 0 || round_ < batch.first_round + readbacks_.size()) continue;
    if (tally.finished > batch.finished) rounds_without_progress_ = 0;
    batch.finished = tally.finished;
    if (batch.finished < batch.count) continue;

    Outcome& outcome = outcomes.emplace_back(Outcome{batch.first});
    for (std::uint32_t soup = 0; soup < batch.count; ++soup) {
      if ((tally.left_over[soup / 32] >> soup % 32 & 1) != 0) outcome.left_over.push_back(batch.first + soup);
    }
    outcome.counted.soups = batch.count - outcome.left_over.size();
    for (std::size_t at = 0; at < forms_.objects().size(); ++at) {
      const Object& object = forms_.objects()[at];
      if (tally.counts[at] != 0) outcome.counted.finds[object.apgcode] = {object, tally.counts[at]};
    }
    batch = {};
  }
  // Every soup ends within most_rounds, so a card that reports none for longer is not running the shaders.
  if (++rounds_without_progress_ > most_rounds + 8) throw faulty_driver();
  return outcomes;
}

void GpuSearcher::queue_round(Readback& readback) {
  std::array<std::array<std::uint32_t, 4>, most_batches> batches{};
  std::ranges::transform(batches_, batches.begin(), [](const Batch& batch) {
    return std::array{static_cast<std::uint32_t>(batch.first), static_cast<std::uint32_t>(batch.first >> 32),
                      batch.first_ticket, batch.count};
  });
  glProgramUniform4uiv(finish_.id(), finish_.uniform("batches"), most_batches, batches[0].data());
  glProgramUniform1ui(finish_.id(), finish_.uniform("end_of_tickets"), end_of_tickets_);
  form_table_.bind_storage(4);
  tallies_.bind_storage(5);
  recipe_.bind_storage(6);

  // `passes_done` includes the pass that step_soups is about to make.
  const auto run_in_each_bank = [this](const gl::Program& program, int passes_done) {
    program.set("next_pass", passes_done % (rounds_in_pass_cycle * passes_in_round) + 1);
    program.use();
    for (const Bank& bank : banks_) {
      const std::array buffers{bank.cells.id(), bank.stamps.id(), bank.lists.id(), bank.slot_states.id()};
      glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, buffers.size(), buffers.data());
      if (&program == &step_) {
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, bank.lists.id());
        glDispatchComputeIndirect(passes_done % 3 * static_cast<GLintptr>(sizeof empty_list_headers / 3));
      } else {
        glDispatchCompute(bank.slots, 1, 1);
      }
    }
    gl::barrier(gl::NextUse::storage, gl::NextUse::indirect_dispatch);
  };
  const int first_pass = static_cast<int>(round_ % rounds_in_pass_cycle) * passes_in_round;
  run_in_each_bank(finish_, first_pass);
  for (int done = 1; done <= passes_in_round; ++done) {
    run_in_each_bank(step_, first_pass + done);
    if (done % passes_between_ships == 0) run_in_each_bank(ships_, first_pass + done);
  }
  // This barrier also covers the clearing of a tally and the growing of a bank, which come between rounds.
  gl::barrier(gl::NextUse::buffer_transfer);
  glCopyNamedBufferSubData(tallies_.id(), readback.tallies.id(), 0, 0, sizeof(Tallies));
  readback.fence.set();
  ++round_;
}

}  // namespace petri
