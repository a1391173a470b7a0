#include <petri/petri.h>

#include <iostream>

int main() {
  const petri::api::Identity acorn = petri::api::Pattern("bo$3bo$2o2b3o!").identify();
  std::cout << acorn.description << '\n';
  for (const auto& find : acorn.objects) std::cout << find.count << ' ' << find.name << '\n';
}
