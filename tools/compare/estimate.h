#pragma once

// How large one quantity is on two sides, and how well their ratio is known.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace parlance::compare {

struct Sample {
  double value = 0;
  double count = 1;  ///< a whole number above 0
};

/// What one run logged of a quantity: at least one value.
using Samples = std::vector<Sample>;

/// Where an interval comes from.
enum class Basis : std::uint8_t {
  kNone,
  kSamples,           ///< of one run on each side, so it knows nothing of how runs differ
  kRepeatsOfOneSide,  ///< whose spread the other side is taken to share
  kRepeats,
};

struct Interval {
  double low = 0;
  double high = 0;
};

struct Estimate {
  double before = 0;
  double after = 0;
  double ratio = 1;                  ///< after over before; NaN if their signs differ
  std::optional<Interval> interval;  ///< holds the true ratio with 95% confidence
  Basis basis = Basis::kNone;

  /// There are repeats, and all of one side's runs lie beyond all of the other's.
  bool runs_are_apart = false;
};

/// Each side has at least one run. A run counts as the median of its samples, and a side as the geometric mean of its
/// runs; or the arithmetic one, with no interval, if some value is not above 0.
[[nodiscard]] Estimate estimate(std::span<const Samples> before, std::span<const Samples> after);

}  // namespace parlance::compare
