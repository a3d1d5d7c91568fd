#pragma once

#include <algorithm>

#include "backends/diagram/scene.h"

namespace parlance::diagram {

/// At most 1. A PDF page ends at 14,400 points, and TeX's lengths at 16,383 with their margins.
[[nodiscard]] inline double scale_for_paper(const Scene& scene) {
  constexpr double kLongestSide = 14'000;
  return kLongestSide / std::max({kLongestSide, scene.size.x, scene.size.y});
}

}  // namespace parlance::diagram
