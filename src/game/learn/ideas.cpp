#include "game/learn/ideas.h"

namespace petri {
namespace {

constexpr std::array<IdeaText, all_ideas.size()> idea_texts{{
    {"Tutorial", "Six short lessons, and then a first match"},
    {"Overpopulation", "Crowd a still life until it collapses",
     "A cell with four or more neighbours dies. Look for a piece that crowds the still life, or that causes "
     "a birth which does.",
     "A still life lasts only while each of its cells has two or three neighbours. One more cell upsets that "
     "balance, so in a match a single piece can cost your rival a whole still life."},
    {"Spark", "One short-lived cell stops a moving pattern",
     "A lone piece dies at once, but first it counts as a neighbour. Put it where the pattern is about to "
     "give birth, or next to a cell that it needs.",
     "A spark is a cell that dies at once, but changes what happens beside it. Oscillators and spaceships "
     "rebuild themselves in every period, so one birth too many or too few destroys them."},
    {"Seed", "Wake a still life, and it grows",
     "Your pieces are too few to grow by themselves. Disturb the still life so that it spreads and does not "
     "collapse.",
     "A seed is a still pattern that a small trigger turns into something else. In a match, waking your own "
     "still lifes gives more cells for a piece than building anew."},
    {"Takeover by majority", "Outvote your rival's cells, and they are yours",
     "Every cell, newborn or surviving, takes the colour of most of its neighbours. Put your pieces close "
     "together, so that they outvote orange.",
     "A takeover by majority counts twice: your rival loses the cells, and you gain them. Two pieces side by "
     "side are a majority among the three parents of a new cell."},
    {"Induction coil", "Hold a pattern still without touching it",
     "Cells are about to be born along the flat side. Build a still life across a gap of one cell, so that "
     "those places have more than three neighbours.",
     "An induction coil steadies a pattern without touching it. The empty cells between the two have too "
     "many neighbours to be born, so both parts stand still."},
    {"Eater", "Destroy what comes, and stay unharmed",
     "Press Run to see where orange goes. Put the fishhook in its way head first: the head is the corner of "
     "three cells. A block can eat a still life.",
     "An eater is a still life that destroys what touches it, and then repairs itself. It is a defence that "
     "keeps scoring, and that can be used again."},
    {"Glider shot", "Hit a target that you cannot reach",
     "You must keep to your own half. A glider flies one cell diagonally in four generations, so follow a "
     "diagonal back from the target. If the hit leaves debris, try the next diagonal.",
     "The diagonal on which a glider flies is its lane. The lane decides the collision: one lane destroys "
     "the target cleanly, and the next may set off an explosion."},
}};

}  // namespace

const IdeaText& about(Idea idea) {
  return idea_texts.at(static_cast<std::size_t>(idea));
}

}  // namespace petri
