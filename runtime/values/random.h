#pragma once

#include "runtime/values/kinds.h"

namespace parlance::values {

/// Streams are independent, so that planning a second time draws what it drew the first time.
enum class Purpose : std::uint8_t {
  kShared,    ///< random tasks and processors: the same on all processors
  kPlanning,  ///< RANDOM_* while planning
  kRunning,   ///< RANDOM_* in OUTPUTS, LOGS and BACKEND EXECUTES
  kTouching,  ///< random strides
  kPayload,   ///< seeds of verified messages
};

/// SplitMix64 with distributions of our own: those of <random> differ between standard libraries, and a log's seed
/// must repeat its run anywhere. Bad arguments throw Error.
class RandomStream {
 public:
  RandomStream(Int seed, Purpose purpose, Int processor);

  /// Every bit of the result depends on every bit of `x`.
  static std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EB;
    return x ^ (x >> 31);
  }

  std::uint64_t next() { return mix(key_ + ++draws_ * 0x9E3779B97F4A7C15); }

  /// Two streams with the same seed and purpose are in the same state if these are equal.
  [[nodiscard]] std::uint64_t draws() const { return draws_; }

  /// Uniform on 0..count-1.
  std::uint64_t below(std::uint64_t count);

  /// One of the tasks in low..high other than `excluded`, or -1 if there is none.
  Int task(Int num_tasks, Int low, Int high, Int excluded);

  Int uniform(Int low, Int high);
  Int gaussian(Int mean, Int deviation);
  Int poisson(Int mean);
  Int pareto(Int shape, Int low);
  Int pareto(Int shape, Int low, Int high);

  double real_uniform(double low, double high);
  double real_gaussian(double mean, double deviation);
  double real_poisson(double mean);
  double real_pareto(double shape, double low);
  double real_pareto(double shape, double low, double high);

 private:
  /// Uniform on (0, 1).
  double fraction();
  double poisson_by_rejection(double mean);

  std::uint64_t key_;
  std::uint64_t draws_ = 0;
};

/// The seed of a run for which the user has given none: never 0, and within 31 bits, as coNCePTuaL's were.
[[nodiscard]] Int fresh_seed();

}  // namespace parlance::values
