// generate SEED COUNT DEPTH PATTERN [--additions]: prints that many fillings of the pattern, each ended by a NUL.

#include <iostream>

#include "tests/properties/generator/generator.h"

int main(int argc, char** argv) {
  if (argc != 5 && argc != 6) {
    return 2;
  }
  parlance::test::Generator generator(std::stoull(argv[1]));
  generator.uses_additions = argc == 6;
  for (int left = std::stoi(argv[2]); left > 0; --left) {
    std::cout << generator.fill(argv[4], std::stoi(argv[3])) << '\0';
  }
  return std::cout.flush() ? 0 : 1;
}
