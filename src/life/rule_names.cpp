#include "life/rule_names.h"

#include <vector>

#include "life/text.h"

namespace petri {

std::span<const NamedRule> named_rules() {
  static const std::vector<NamedRule> rules{{"Conway's Life", "B3/S23"},
                                            {"Life", "B3/S23"},
                                            {"Conway", "B3/S23"},
                                            {"HighLife", "B36/S23"},
                                            {"Seeds", "B2/S"},
                                            {"Day & Night", "B3678/S34678"},
                                            {"Day and Night", "B3678/S34678"},
                                            {"Maze", "B3/S12345"},
                                            {"Mazectric", "B3/S1234"},
                                            {"Life without Death", "B3/S012345678"},
                                            {"Replicator", "B1357/S1357"},
                                            {"Diamoeba", "B35678/S5678"},
                                            {"2x2", "B36/S125"},
                                            {"34 Life", "B34/S34"},
                                            {"Morley", "B368/S245"},
                                            {"Move", "B368/S245"},
                                            {"Anneal", "B4678/S35678"},
                                            {"Coral", "B3/S45678"},
                                            {"Long Life", "B345/S5"},
                                            {"Serviettes", "B234/S"},
                                            {"DryLife", "B37/S23"},
                                            {"Pedestrian Life", "B38/S23"},
                                            {"AntiLife", "B0123478/S01234678"},
                                            {"Octagon", "B3/S23+B23/S14"},
                                            {"tlife", "B3/S2-i34q"},
                                            {"Just Friends", "B2-a/S12"},
                                            {"LeapLife", "B2n3/S23-q"},
                                            {"Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"},
                                            {"Brian's Brain", "/2/3"},
                                            {"Star Wars", "345/2/4"},
                                            {"Frogs", "12/34/3"},
                                            {"Fireworks", "2/13/21"},
                                            {"Spirals", "2/234/5"},
                                            {"Bloomerang", "234/34678/24"},
                                            {"Bugs", "R5,C0,M1,S34..58,B34..45,NM"},
                                            {"Bosco", "R5,C0,M1,S34..58,B34..45,NM"},
                                            {"Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"},
                                            {"Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"},
                                            {"Globe", "R8,C0,M0,S163..223,B74..252,NM"},
                                            {"Gnarl", "R1,C0,M1,S1..1,B1..1,NN"},
                                            {"Majorly", "R7,C0,M1,S113..225,B113..225,NM"},
                                            {"Modern Art", "R10,C255,M1,S2..3,B3..3,NM"},
                                            {"Waffle", "R7,C0,M1,S100..200,B75..170,NM"}};
  return rules;
}

std::string expand_rule_name(std::string_view text) {
  const auto plain = [](std::string_view name) {
    std::string letters = folded(name);
    // A word processor's apostrophe is three bytes that are not ASCII.
    std::erase_if(letters,
                  [](unsigned char letter) { return letter == '\'' || letter == '-' || letter >= 0x80; });
    return letters;
  };
  const std::string wanted = plain(text);
  for (const auto& [name, spelling] : named_rules()) {
    if (plain(name) == wanted) return std::string(spelling);
  }
  return std::string(text);
}

}  // namespace petri
