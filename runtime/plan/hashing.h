#pragma once

#include <cstdint>

#include "runtime/plan/task_set.h"

namespace parlance::plan {

/// Of a few numbers in order, and the same on every processor.
template <typename... Numbers>
[[nodiscard]] constexpr std::uint64_t hash_of(Numbers... numbers) {
  std::uint64_t hash = 0;
  for (const std::uint64_t number : {static_cast<std::uint64_t>(numbers)...}) {
    // The output function of SplitMix64.
    hash += number + 0x9E37'79B9'7F4A'7C15;
    hash = (hash ^ (hash >> 30)) * 0xBF58'476D'1CE4'E5B9;
    hash = (hash ^ (hash >> 27)) * 0x94D0'49BB'1331'11EB;
    hash ^= hash >> 31;
  }
  return hash;
}

[[nodiscard]] inline std::uint64_t hash_of(const TaskSet& set) {
  std::uint64_t hash = 0;
  for (const TaskSet::Interval& interval : set.intervals()) {
    hash = hash_of(hash, interval.begin, interval.end);
  }
  return hash;
}

}  // namespace parlance::plan
