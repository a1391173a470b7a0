#pragma once

#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

namespace petri::cli {

/// One measurement. Whatever does not apply stays zero or empty.
struct BenchRow {
  std::string engine;
  std::string work;
  double seconds = 0;
  double rate = 0;                                      // Cell updates a second.
  std::vector<std::pair<std::string, double>> ratios;   // How many times faster than each other thing.
  std::vector<std::pair<std::string, double>> figures;  // Such as population and memory.
  std::string note;
};

struct BenchRun {
  std::function<void(const BenchRow&)> report;
  std::stop_token stop;
  std::string device;  // Empty for the preferred one.
};

struct BenchGroup {
  std::string_view name;
  void (*measure)(const BenchRun&);
  bool on_request = false;  // It runs only if --only names it.
};

std::span<const BenchGroup> bench_groups();

}  // namespace petri::cli
