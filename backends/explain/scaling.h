#pragma once

// What the times of a sweep say about how a program scales.

#include <optional>
#include <span>
#include <vector>

#include "backends/interpret/events.h"

namespace parlance::explain {

using interpret::Time;

enum class Problem : std::uint8_t {
  kFixed,  ///< the same work at every task count (Amdahl)
  kGrown,  ///< work in proportion to the tasks (Gustafson)
};

/// One run of a sweep.
struct Sample {
  Int tasks = 1;
  std::optional<Int> value;  ///< of the option that is swept
  Time time = 0;
};

/// What is undefined is absent.
struct Scaling {
  std::optional<double> speedup;
  std::optional<double> efficiency;
  double overhead = 0;  ///< in the unit of the samples' times
  std::optional<double> serial_fraction;
};

/// The base is taken to be fully efficient: one task would need its time once for each of its tasks.
[[nodiscard]] Scaling scaling_of(const Sample& sample, const Sample& base, Problem problem);

/// For each sample, the one with the same value and the fewest tasks.
[[nodiscard]] std::vector<Sample> bases_of(std::span<const Sample> samples);

/// The size of problem that a task count needs for some efficiency.
struct Isoefficiency {
  Int tasks = 1;
  std::optional<Int> value;  ///< the least of those swept that reaches it

  /// Where it is reached if times are linear between that value and the one below, which falls short.
  std::optional<double> interpolated;
};

/// By ascending task count. Every sample has a value.
[[nodiscard]] std::vector<Isoefficiency> isoefficiency_of(std::span<const Sample> samples, Problem problem,
                                                          double efficiency);

}  // namespace parlance::explain
