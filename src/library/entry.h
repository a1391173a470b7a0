#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "library/claim.h"
#include "life/pattern.h"

namespace petri {

/// A pattern's cells, ready to stamp.
struct LibraryPattern {
  Cells cells;
  Rule rule;
  Description description;
  Rect bounds;
  std::uint64_t cost = 0;  // In pieces, one for each live cell.
  Generation generation = 0;
};

/// Throws OverBudget if the cells need more than `max_bytes`.
std::shared_ptr<const LibraryPattern> ready_to_stamp(const Pattern& pattern, std::size_t max_bytes);

struct LibraryEntry {
  std::string id;  // Unique and lasting: the path of the asset or of the user's file.
  std::string name;
  std::string category;

  // Only built-in patterns have these; a user's file is not read until it is looked at.
  std::string discoverer;  // Empty where nobody is known.
  int year = 0;            // 0 where it is not known.
  std::string note;
  std::optional<Claim> claim;
  std::shared_ptr<const LibraryPattern> built_in;

  /// Whether it is built in, and for this rule, with or without its colours or marks.
  bool made_for(const Rule& rule) const;
  /// Whether to list it under the rule. Patterns for Life-like rules are listed under every rule of their
  /// tiling, square or octagonal.
  bool suits(const Rule& rule) const;
};

/// The patterns under assets/patterns, by category and then by period or cost. Each is an RLE file in its
/// category's folder, with "#N name", "#O discoverer, year", "#C claim: ..." and a "#C" note.
std::vector<LibraryEntry> built_in_patterns();

}  // namespace petri
