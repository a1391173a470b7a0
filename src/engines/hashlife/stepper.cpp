#include "engines/hashlife/stepper.h"

#include "life/error.h"

namespace petri::hashlife {
namespace {

constexpr int kernel_level = leaf_level + 1;
/// Squares that are worked out together. Their nodes must stay in the cache until they are read.
constexpr std::size_t batch = 64;

constexpr Generation full_step(int level) {
  return Generation{1} << (level - 2);
}

enum Straddler : int { north, west, centre, east, south };

/// The half-size squares that straddle a square's quadrants, in that order.
std::array<Quadrants, 5> straddling(const Store& store, const Quadrants& square) {
  const Quadrants& nw = store.children(square[0]);
  const Quadrants& ne = store.children(square[1]);
  const Quadrants& sw = store.children(square[2]);
  const Quadrants& se = store.children(square[3]);
  return {{{nw[1], ne[0], nw[3], ne[2]},
           {nw[2], nw[3], sw[0], sw[1]},
           {nw[3], ne[2], sw[1], se[0]},
           {ne[2], ne[3], se[0], se[1]},
           {sw[1], se[0], sw[3], se[2]}}};
}

/// The four squares that the results of the quadrants and of the straddling parts make.
std::array<Quadrants, 4> overlapping(const Id* quadrants, const Id* between) {
  return {{{quadrants[0], between[north], between[west], between[centre]},
           {between[north], quadrants[1], between[centre], between[east]},
           {between[west], between[centre], quadrants[2], between[south]},
           {between[centre], between[east], between[south], quadrants[3]}}};
}

}  // namespace

Stepper::Stepper(Store& store, const Rule& rule)
    : store_(store), kernel_(rule), parity_matters_(rule.has_tied_births() || rule.alternates()) {}

Root Stepper::advance(Root root, Generation count, bool from_odd_generation, const std::stop_token& stop) {
  odd_ = from_odd_generation;
  stop_ = stop;
  // Cells in the central quarter, spreading at light speed, must stay within the central half.
  do {
    root = padded(store_, root);
  } while (full_step(root.level) < count);
  root = padded(store_, root);
  Quadrants square = store_.children(root.id);
  Id result = 0;
  step({&square, 1}, root.level, count, &result);
  return trimmed(store_, {result, root.level - 1});
}

/// The squares' central halves after any count up to a full step. It overwrites `squares`.
void Stepper::step(std::span<Quadrants> squares, int level, Generation count, Id* results) {
  const bool early = count < full_step(level);
  if (early && level == kernel_level) return run_kernel(squares, count, results);
  if (count == 0) {
    for (Quadrants& square : squares) square = straddling(store_, square)[centre];
    return store_.join(squares, results);
  }
  store_.join(squares, results);
  if (early) {
    for (std::size_t at = 0; at < squares.size(); ++at)
      squares[at] = Store::early_key(results[at], count, odd_);
    store_.join(squares, results);
  }
  recall({results, squares.size()}, level, count);
}

/// Replaces each node by its result, working out those that are not known.
void Stepper::recall(std::span<Id> nodes, int level, Generation count) {
  for (std::size_t next = 0; next < nodes.size();) {
    std::array<Id, batch> missing;
    std::size_t size = 0;
    for (; next < nodes.size() && size < batch; ++next) {
      if (store_.result(nodes[next]) != Store::unknown) continue;
      store_.result(nodes[next]) = Store::pending;  // So that its copies stay out of the batch.
      missing[size++] = nodes[next];
    }
    if (size != 0) remember({missing.data(), size}, level, count);
  }
  for (Id& id : nodes) id = store_.result(id);
}

/// Fills in the pending results of a batch of nodes, or leaves them all unknown.
void Stepper::remember(std::span<const Id> nodes, int level, Generation count) {
  std::array<Quadrants, batch> squares;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    squares[at] = store_.children(count < full_step(level) ? store_.early_square(nodes[at]) : nodes[at]);
  }
  std::array<Id, batch> results;
  try {
    work_out({squares.data(), nodes.size()}, level, count, results.data());
  } catch (...) {
    for (const Id node : nodes) store_.result(node) = Store::unknown;
    throw;
  }
  for (std::size_t at = 0; at < nodes.size(); ++at) store_.result(nodes[at]) = results[at];
}

/// The first stage is a full step or takes no time, and the second takes the rest.
void Stepper::work_out(std::span<const Quadrants> squares, int level, Generation count, Id* results) {
  if (level == kernel_level) return run_kernel(squares, count, results);
  if (stop_.stop_requested()) throw Cancelled();
  const std::size_t size = squares.size();
  const Generation first_stage = count > full_step(level - 1) ? full_step(level - 1) : 0;
  std::array<Quadrants, 9 * batch> parts;
  std::array<Id, 9 * batch> halfway;

  // Each square's four quadrants follow the five parts that straddle them.
  for (std::size_t at = 0; at < size; ++at)
    std::ranges::copy(straddling(store_, squares[at]), &parts[5 * at]);
  for (std::size_t at = 0; at < size; ++at) std::ranges::copy(squares[at], &halfway[5 * size + 4 * at]);
  if (first_stage != 0) {
    store_.join({parts.data(), 5 * size}, halfway.data());
    recall({halfway.data(), 9 * size}, level - 1, first_stage);
  } else {
    for (std::size_t at = 5 * size; at < 9 * size; ++at) parts[at] = store_.children(halfway[at]);
    step({parts.data(), 9 * size}, level - 1, 0, halfway.data());
  }

  for (std::size_t at = 0; at < size; ++at) {
    std::ranges::copy(overlapping(&halfway[5 * size + 4 * at], &halfway[5 * at]), &parts[4 * at]);
  }
  step({parts.data(), 4 * size}, level - 1, count - first_stage, halfway.data());
  for (std::size_t at = 0; at < size; ++at) std::copy_n(&halfway[4 * at], 4, parts[at].begin());
  store_.join({parts.data(), size}, results);
}

void Stepper::run_kernel(std::span<const Quadrants> squares, Generation count, Id* results) {
  inputs_.resize(squares.size() * kernel_.planes());
  planes_.resize(inputs_.size());
  for (std::size_t at = 0; at < squares.size(); ++at) {
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
      Id leaf = squares[at][quadrant];
      for (std::size_t input = at; input < inputs_.size(); input += squares.size()) {
        inputs_[input][quadrant] = &store_.lowest_plane(leaf);
        __builtin_prefetch(inputs_[input][quadrant]);
        leaf = store_.higher_planes(leaf);
      }
    }
  }
  kernel_.step(inputs_, static_cast<int>(count), odd_, planes_);
  store_.add_leaves(planes_, {results, squares.size()});
}

}  // namespace petri::hashlife
