#pragma once

#include <gtest/gtest.h>

#include <random>

#include "life/engine.h"

namespace petri::test {

/// An engine under test. Each engine's tests instantiate the suites below with their own subjects:
///   INSTANTIATE_TEST_SUITE_P(Cpu, BoundedConformance, testing::Values(Subject{...}), subject_name);
struct Subject {
  std::string name;
  std::function<std::unique_ptr<Engine>(const Universe&, const EngineOptions&)> make;
  /// Makes whatever must exist while a test runs, such as an OpenGL context.
  std::function<std::shared_ptr<void>()> set_up;
  int rules_per_family = 6;  // Fewer for an engine that compiles each.
  bool has_long_ranges = true;
};

void PrintTo(const Subject& subject, std::ostream* out);
std::string subject_name(const testing::TestParamInfo<Subject>& info);

/// Whether bgolly 3.3 has the rule's family and notation.
bool golly_runs(const Rule& rule);

/// A random_rule() that it runs.
Rule random_golly_rule(std::mt19937_64& random);

class Conformance : public testing::TestWithParam<Subject> {
 protected:
  static std::unique_ptr<Engine> make(const Universe& universe, const EngineOptions& options = {});

  /// Steps the subject and the reference by each count in turn, comparing all that they report.
  static testing::AssertionResult agrees(const Universe& universe, const Content& start,
                                         const std::vector<Generation>& counts, Generation from = 0);
  static testing::AssertionResult same_state(Engine& subject, Engine& reference);
  /// Compares the cells, and where they are, with bgolly's.
  static testing::AssertionResult agrees_with_golly(const Universe& universe, const Cells& start,
                                                    Generation count);

 private:
  std::shared_ptr<void> surroundings_ = GetParam().set_up ? GetParam().set_up() : nullptr;
};

class BoundedConformance : public Conformance {};
class InfiniteConformance : public Conformance {};

}  // namespace petri::test
