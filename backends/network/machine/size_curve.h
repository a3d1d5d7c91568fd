#pragma once

// A figure that depends on the size of a message.

#include <algorithm>
#include <vector>

#include "runtime/values/kinds.h"

namespace parlance::network {

struct SizePoint {
  Int size = 0;
  Int value = 0;

  bool operator==(const SizePoint&) const = default;
};

/// By rising size. It has two points or more, or none if the figure is the same at all sizes.
using SizeCurve = std::vector<SizePoint>;

/// Between two points, on the line through what `time_of` makes of them. Beyond the ends it is given the nearest value.
template <typename TimeOf>
[[nodiscard]] Int time_at(const SizeCurve& curve, Int size, TimeOf time_of) {
  const auto above = std::ranges::upper_bound(curve, size, {}, &SizePoint::size);
  if (above == curve.begin() || above == curve.end()) {
    return time_of(SizePoint{size, (above == curve.begin() ? curve.front() : curve.back()).value});
  }
  const SizePoint& below = above[-1];
  const Int start = time_of(below);
  return start + static_cast<Int>(__int128{time_of(*above) - start} * (size - below.size) / (above->size - below.size));
}

/// For a curve of times.
[[nodiscard]] inline Int time_at(const SizeCurve& curve, Int size) {
  return time_at(curve, size, [](const SizePoint& point) { return point.value; });
}

}  // namespace parlance::network
