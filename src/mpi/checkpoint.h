#pragma once

// A whole board in one file, which each rank reads and writes its own rows of. docs/mpi.md has the format.

#include <filesystem>

#include "mpi/band.h"

namespace petri::mpi {

/// Tells one starting pattern from another, however it is split. The ranks' shares are added up.
std::uint64_t fingerprint_share(const Content& content, const Rect& rows);

class CheckpointFile {
 public:
  /// How the run began.
  struct Start {
    Pattern pattern;  // Without its cells.
    std::uint64_t fingerprint = 0;
  };

  explicit CheckpointFile(std::filesystem::path path) : path_(std::move(path)) {}
  const std::filesystem::path& path() const { return path_; }

  /// These throw InputError, which names the file.
  Start read_start();
  /// After read_start.
  void read_rows(Engine& engine, const Rect& rows, const Task& task) const;

  /// For every rank at once. The earlier file stays until the new one is whole. Throws MachineError in all.
  void write(const World& world, const Start& start, Band& band) const;

 private:
  std::filesystem::path path_;
  std::size_t header_bytes_ = 0;
  Generation generation_ = 0;
};

}  // namespace petri::mpi
