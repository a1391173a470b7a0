#pragma once

#include <array>
#include <string_view>

namespace petri {

/// What a puzzle teaches. `basics` is the tutorial, whose lessons each explain themselves.
enum class Idea { basics, overpopulation, spark, seed, takeover, induction_coil, eater, glider_shot };

/// In the order in which they are taught.
inline constexpr std::array all_ideas{Idea::basics,   Idea::overpopulation, Idea::spark, Idea::seed,
                                      Idea::takeover, Idea::induction_coil, Idea::eater, Idea::glider_shot};

struct IdeaText {
  std::string_view name;
  std::string_view summary;      // A line for the list of puzzles.
  std::string_view nudge;        // Shown while the player thinks.
  std::string_view explanation;  // Shown once the puzzle is solved.
};

const IdeaText& about(Idea idea);

}  // namespace petri
