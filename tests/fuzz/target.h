#pragma once

// What the fuzzers share. docs/hardening.md says how to run them.

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace parlance::fuzz {

/// Each fuzzer defines this. An exception that leaves it is a finding.
void try_input(std::string_view input);

/// Anything false is a finding.
inline void require(bool holds, std::string_view claim, std::string_view evidence = {}) {
  if (!holds) {
    std::cerr << "It is not true that " << claim << "\n" << evidence << "\n";
    std::abort();
  }
}

}  // namespace parlance::fuzz
